// The browser's half of an explorer. It passes events to Python and shows the frames that
// come back. One request is in flight at a time, and newer values replace older ones meanwhile.

import { button, element, keepKey } from "./dom.js";
import { formulaEditor } from "./formula.js";

const FRAME_MS = 20; // Moving frames that take longer than this are fetched less sharp.
const NARROW = 520; // CSS pixels, below which panels are stacked
const REST_MS = 350; // of quiet before the sharp picture is fetched
const PATIENCE_MS = 4000; // before the view says that Python is not answering
const PLAY_MS = 40; // between steps of a playing slider
const REACH = { mouse: 14, finger: 24 }; // CSS pixels within which a press picks a point up
const LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const POINT_KEYS = "n p a l Delete Backspace ArrowLeft ArrowRight ArrowUp ArrowDown".split(" ");

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Each builder returns the control's element and a function that shows Python's state in it.

function slider({ name, label, play }, link) {
  // Safari focuses a clicked slider only if it has a tabindex.
  const range = element("input", { type: "range", ariaLabel: label, tabIndex: 0 });
  const box = element("input", { type: "text", ariaLabel: `${label}, typed` });
  const send = () => link.send({ control: name, position: range.valueAsNumber });
  let typing = false;
  let longest = 0;
  range.oninput = send;
  box.oninput = () => (typing = true);
  box.onblur = () => (typing = false);
  // Each new number moves the caret, and every code editor on the page would look into that.
  box.onselectionchange = (event) => event.stopPropagation();
  box.onchange = () => {
    typing = false;
    link.send({ control: name, text: box.value });
  };
  const track = element("div", { className: "logreg-row" }, range);
  if (play) track.prepend(player(range, box, send, link));
  const reset = button("↺", () => link.send({ reset: name }), `Reset ${label}`);
  const head = element("div", { className: "logreg-row" }, element("span", {}, label), box, reset);
  const show = ({ position, stops, text }, settled) => {
    if (range.max != stops) range.max = stops;
    if (settled) range.value = position;
    if (!typing && box.value !== text) {
      box.value = text;
      if (document.activeElement === box) box.select(); // Or typing would add to a late number.
    }
    // The box widens for a long number and stays so, or it would twitch during a drag.
    longest = Math.max(longest, text.length);
    box.style.minWidth = `calc(${longest}ch + 10px)`;
    range.ariaValueText = text;
  };
  return [element("div", {}, head, track), show];
}

function player(range, box, send, link) {
  let timer = 0;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    node.textContent = "▶";
  };
  const advance = () => {
    if (range.value === range.max || !range.isConnected) return stop();
    if (link.busy()) return;
    range.stepUp();
    send();
  };
  const toggle = () => {
    if (timer) return stop();
    if (range.value === range.max) {
      range.value = 0;
      send();
    }
    timer = setInterval(advance, PLAY_MS);
    node.textContent = "❚❚";
  };
  const node = button("▶", toggle, `Play or pause ${range.ariaLabel}`);
  node.className = "logreg-play";
  range.addEventListener("input", stop);
  box.addEventListener("focus", stop);
  link.onTakeover(stop);
  return node;
}

function choice({ name, label }, link) {
  const select = element("select");
  select.onchange = () => link.send({ control: name, position: select.selectedIndex });
  const node = element("label", { className: "logreg-row" }, element("span", {}, label), select);
  const show = ({ position, options }, settled) => {
    if (JSON.stringify(options) !== JSON.stringify([...select.options].map((option) => option.textContent))) {
      select.replaceChildren(...options.map((text) => element("option", {}, text)));
    }
    if (settled) select.selectedIndex = position;
  };
  return [node, show];
}

function toggle({ name, label }, link) {
  const box = element("input", { type: "checkbox" });
  box.onchange = () => link.send({ control: name, position: Number(box.checked) });
  const node = element("label", { className: "logreg-row" }, box, element("span", {}, label));
  return [node, ({ position }, settled) => settled && (box.checked = Boolean(position))];
}

function points({ name }, link) {
  const [row, show] = choice({ name, label: "New points" }, link);
  const help =
    "Click to add a point. Drag one to move it, or click it to relabel it. " +
    "Or Tab to the picture: N and P choose a point, the arrows move it, L relabels it, " +
    "Delete removes it, and A adds one.";
  return [element("div", {}, row, element("small", {}, help)), show];
}

function listenToPicture(canvas, pixels, link, keys) {
  const send = (phase, { clientX, clientY, pointerType }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const reach = ((pointerType === "touch" ? REACH.finger : REACH.mouse) * pixels) / width;
    link.send({ pointer: phase, x: (clientX - left) / width, y: (clientY - top) / height, reach });
  };
  // A finger may be about to scroll the page, so its press counts once it lifts or goes sideways.
  let undecided = null;
  canvas.classList.add("logreg-draggable");
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    undecided = event.pointerType === "touch" ? event : null;
    if (!undecided) send("down", event);
  };
  const ifHeld = (phase) => (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    if (undecided) {
      if (phase === "move" && Math.abs(event.clientX - undecided.clientX) < REACH.mouse) return;
      send("down", undecided);
      undecided = null;
    }
    send(phase, event);
  };
  canvas.onpointermove = ifHeld("move");
  canvas.onpointerup = ifHeld("up");
  if (!keys) return;
  canvas.tabIndex = 0;
  canvas.role = "application"; // A screen reader would keep the keys of an image for itself.
  canvas.onkeydown = (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!POINT_KEYS.includes(key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    link.send({ key });
  };
}

// Moving frames begin as sharp as the screen, up to twice the picture's own size.
function sharpness(screenScale) {
  let most = 2;
  let times = [];
  const scale = () => Math.min(most, Math.max(1, screenScale()));
  const note = (time) => {
    if (times.push(time) < 7) return;
    if (times.sort((a, b) => a - b)[3] > FRAME_MS) most = Math.max(1, scale() - 0.34);
    times = [];
  };
  return { scale, note };
}

function connect(model, edition, raw, { onRequest, onReply, onSilence, scale }) {
  const id = Math.random().toString(36);
  const takeoverListeners = [];
  const moving = sharpness(() => screen.scale);
  let events = [];
  let formula = null;
  let waiting = false;
  let requests = 0;
  let sentAt = 0;
  let screen = null; // as at the last rest: measuring it would hold up a move for a layout
  let timer = 0;

  const later = (action, delay) => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };
  const request = (sharp) => {
    waiting = true;
    requests++;
    sentAt = performance.now();
    onRequest();
    later(ping, PATIENCE_MS);
    if (sharp || !screen) screen = { scale: scale(), narrow: innerWidth < NARROW, local: LOCAL, raw };
    model.send({ from: id, edition, events, formula, sharp, ...screen, scale: sharp ? screen.scale : moving.scale() });
    [events, formula] = [[], null];
  };
  // Python answers in order, so a ping that comes back first means that the request was lost.
  const ping = () => {
    onSilence();
    later(ping, PATIENCE_MS);
    model.send({ ping: `${id} ${requests}` });
  };
  const rest = () => waiting || request(true);
  const send = (event) => {
    if (["reset", "preset", "pointer", "text"].some((kind) => kind in event)) {
      takeoverListeners.forEach((listener) => listener());
    }
    const last = events.at(-1) ?? {};
    const sameControl = event.control && event.control === last.control;
    if (sameControl || (event.pointer === "move" && last.pointer === "move")) events.pop();
    events.push(event);
    if (!waiting) request(false);
  };
  const edit = (text) => {
    formula = text;
    if (!waiting) request(false);
  };
  const receive = (reply, buffers) => {
    if (reply.stale) return send({});
    if (reply.ping) return waiting && reply.ping === `${id} ${requests}` && request(false);
    if (reply.to === id) {
      waiting = false;
      edition = reply.setup?.edition ?? edition;
      clearTimeout(timer);
      if (!reply.sharp && !("tried" in reply)) moving.note(performance.now() - sentAt);
      const isFinal = reply.sharp && !reply.setup && screen.scale === scale();
      // Ask first, so that Python draws the next frame while this one is being shown.
      if (events.length || formula !== null) request(false);
      else if (!isFinal && !reply.error) later(rest, REST_MS);
    } else if (reply.setup) return send({});
    onReply(reply, buffers[0], !waiting);
  };
  model.on("msg:custom", receive);
  return {
    send,
    edit,
    rest,
    busy: () => waiting,
    onTakeover: (listener) => takeoverListeners.push(listener),
    close() {
      clearTimeout(timer);
      model.off("msg:custom", receive);
    },
  };
}

function render({ model, el }) {
  let setup = model.get("setup");
  const canvas = element("canvas", { role: "img" });
  const marker = element("div", { className: "logreg-marker", hidden: true });
  const notice = element("div", { className: "logreg-notice", role: "alert" });
  const frame = element("div", { className: "logreg-picture" }, canvas, marker, notice);
  const readout = element("div", { className: "logreg-readout" });
  const announcement = element("div", { className: "logreg-unseen", role: "status" });
  const panel = element("div", { className: "logreg-controls" });
  const root = element("div", { className: "logreg-explorer", onkeydown: keepKey }, panel, frame, readout, announcement);
  const context = canvas.getContext("2d", { alpha: false });

  // Where Python runs in the page, copying a moving frame's pixels is quicker than any JPEG.
  const raw = Boolean(model.get("python_in_page"));
  const pixels = ({ buffer, byteOffset, byteLength }, width) =>
    new ImageData(new Uint8ClampedArray(buffer, byteOffset, byteLength), width);
  let painting = Promise.resolve();
  const paint = (bytes, { sharp, width }) => {
    const decoded = createImageBitmap(raw && !sharp ? pixels(bytes, width) : new Blob([bytes]));
    painting = Promise.all([decoded, painting]).then(([image]) => {
      if (canvas.width !== image.width) canvas.width = image.width;
      if (canvas.height !== image.height) canvas.height = image.height;
      context.drawImage(image, 0, 0);
      image.close();
      canvas.dataset.sharp = sharp;
    });
  };

  let shows = {};
  const showState = (state, settled) => {
    for (const name in state.controls) shows[name]?.(state.controls[name], settled);
    setText(readout, state.readout);
    marker.hidden = !state.marker;
    if (state.marker) {
      [marker.style.left, marker.style.top] = state.marker.map((part) => `${100 * part}%`);
    }
  };
  let hint = "";
  let newest = null;
  let hasMoved = false;
  const showNotice = (text, isError) => {
    setText(notice, text);
    notice.classList.toggle("logreg-hint", !isError);
  };
  const link = connect(model, setup.edition, raw, {
    scale: () => (devicePixelRatio * (canvas.getBoundingClientRect().width || setup.size[0])) / setup.size[0],
    onRequest: () => (root.ariaBusy = true),
    onSilence: () => showNotice("Waiting for Python. If it was stopped, run the cells again."),
    async onReply(reply, bytes, last) {
      if (bytes.byteLength) paint(bytes, reply);
      newest = reply;
      await painting; // Text and picture change together, in one pass of the browser.
      if (reply.setup) showSetup(reply.setup);
      formula?.receive(reply);
      const settled = last && reply === newest && !link.busy();
      showState(reply, settled);
      if (!reply.sharp) hint = reply.hint ?? ""; // A hint stays until the next move.
      showNotice(reply.error ?? hint, reply.error);
      if (settled) root.ariaBusy = false;
      // A screen reader hears of a move once the learner pauses, and not of each frame.
      hasMoved ||= !reply.sharp;
      if (settled && reply.sharp && hasMoved) setText(announcement, `${reply.chosen} ${reply.readout}`);
    },
  });
  const formula = setup.original && formulaEditor(setup, link.edit);
  if (formula) {
    panel.append(formula.buttons);
    root.append(formula.node);
  }

  // The formula's editor and buttons stay in place, and so they keep the focus.
  let built = [];
  function showSetup(newSetup) {
    const { size, description, controls, presets, pointer, state } = (setup = newSetup);
    root.style.cssText = `--width: ${size[0]}; --height: ${size[1]}`;
    root.role = "group"; // Its name tells this Reset from that of the next explorer.
    root.ariaLabel = canvas.ariaLabel = description;
    for (const node of built) node.remove();
    shows = {};
    built = controls.map((control) => {
      const [node, show] = { slider, choice, toggle, points }[control.kind](control, link);
      shows[control.name] = show;
      return node;
    });
    const buttons = presets.map((title) => button(title, () => link.send({ preset: title })));
    buttons.push(button("Reset", () => link.send({ reset: null })));
    built.push(element("div", { className: "logreg-buttons" }, ...buttons));
    panel.prepend(...built);
    if (pointer) listenToPicture(canvas, size[0], link, controls.some(({ kind }) => kind === "points"));
    showState(state, true);
  }
  showSetup(setup);
  el.append(root);
  paint(model.get("first_picture"), { sharp: true });

  // Fetch the current picture once in view, and again when zoom or layout changes its pixels.
  const sizes = new ResizeObserver(() => canvas.offsetWidth && link.rest());
  sizes.observe(canvas);
  addEventListener("resize", link.rest);
  // At one width a readout may grow but never shrinks, so that the page below does not bounce.
  let readoutWidth = 0;
  const growth = new ResizeObserver(() => {
    if (readout.offsetWidth !== readoutWidth) readout.style.minHeight = "";
    readoutWidth = readout.offsetWidth;
    readout.style.minHeight = `${readout.offsetHeight}px`;
  });
  growth.observe(readout);
  return () => {
    sizes.disconnect();
    growth.disconnect();
    removeEventListener("resize", link.rest);
    link.close();
    root.remove();
  };
}

export default { render };
