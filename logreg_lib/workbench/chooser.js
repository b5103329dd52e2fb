// The browser's half of lesson 10's form. It passes choices and files to Python, and shows the
// state that comes back. One request is in flight at a time.

import { button, element, keepKey } from "../live/dom.js";

const PIECE = 4_000_000; // bytes; Jupyter drops the connection on a message of over 10 MB
const PATIENCE_MS = 6000;
const LATE = "No answer yet. A large table takes a while. If Python has stopped, run the cell again.";
const ROWS = Array.from({ length: 60 }, (_, i) => [i + 1, `${i + 1} (row of names)`]);
const HEADERS = [["auto", "automatic"], [null, "no names"], ...ROWS];
const DECIMALS = [[null, "automatic"], [".", "point, as in 1.5"], [",", "comma, as in 1,5"]];
const ENCODINGS = [
  [null, "automatic"], ["cp1250", "Central European"], ["cp1251", "Cyrillic"], ["cp1253", "Greek"],
  ["cp1254", "Turkish"], ["cp1257", "Baltic"], ["cp1252", "Western"], ["mac_roman", "Western, old Mac"],
  ["cp932", "Japanese"], ["cp949", "Korean"], ["gb18030", "Chinese"], ["cp950", "Chinese, traditional"],
];
const SEPARATORS = [[null, "automatic"], [",", "comma"], [";", "semicolon"], ["\t", "tab"], ["|", "bar"], [" ", "spaces"]];

const group = (name, ...children) => element("div", { className: `logreg-${name}` }, ...children);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function field(text, control) {
  control.ariaLabel = text;
  return element("label", { className: "logreg-field" }, element("span", {}, text), control);
}

function checkbox(text, onchange, ariaLabel = text) {
  const box = element("input", { type: "checkbox", tabIndex: 0, ariaLabel, onchange });
  return [element("label", { className: "logreg-check" }, box, element("span", {}, text)), box];
}

// Options are [value, text] pairs. They are rebuilt only when they change, to keep the focus.
function menu(text, onchoice) {
  let options = [];
  const select = element("select", { onchange: () => onchoice(options[select.selectedIndex][0]) });
  const show = (offered, chosen) => {
    if (!same(options, offered)) {
      options = offered;
      select.replaceChildren(...options.map(([, name]) => element("option", {}, name)));
    }
    select.selectedIndex = options.findIndex(([value]) => value === chosen);
  };
  return { node: field(text, select), select, show };
}

function columnList(choose) {
  const list = element("div", { className: "logreg-columns", role: "group", ariaLabel: "Features" });
  let columns = [];
  let rows = [];
  const checked = (part) => rows.filter((row) => row[part].checked).map((row) => row.name);
  const build = ([name, text]) => {
    const [use, feature] = checkbox(text, () => {
      mark.hidden = !feature.checked;
      choose({ features: checked("feature") });
    });
    const onMark = () => choose({ categories: checked("marked") });
    const [mark, marked] = checkbox("categories", onMark, `${text} holds categories`);
    use.title = text;
    return { name, feature, marked, mark, node: group("column", use, mark) };
  };
  const show = (offered, { target, counts, trials, features, categories }) => {
    if (!same(columns, offered)) {
      columns = offered;
      rows = columns.map(build);
      list.replaceChildren(...rows.map((row) => row.node));
    }
    for (const { name, feature, marked, mark } of rows) {
      feature.checked = features.includes(name);
      feature.disabled = [target, counts, trials].includes(name);
      marked.checked = categories.includes(name);
      mark.hidden = !feature.checked && name !== target;
    }
  };
  return { node: list, show };
}

// Requests wait their turn. Choices that pile up meanwhile go as one.
function connect(model, { onBusy, onState, onVerdict }) {
  const id = Math.random().toString(36);
  const queue = [];
  const sendNext = () => model.send({ from: id, ...queue[0].request }, undefined, queue[0].buffers);
  const receive = (reply, buffers) => {
    if (!reply.state) return onVerdict(reply.verdict);
    if (reply.to === id) {
      queue.shift().resolve({ ...reply, buffers });
      if (queue.length) sendNext();
      else onBusy(false);
    }
    onState(reply.state, queue.length <= (reply.to === id ? 0 : 1));
  };
  const ask = (request, buffers = []) =>
    new Promise((resolve) => {
      const waiting = queue.length > 1 && queue.at(-1).request.choose;
      if (waiting && request.choose) return Object.assign(waiting, request.choose);
      if (queue.push({ request, buffers, resolve }) > 1) return;
      onBusy(true);
      sendNext();
    });
  model.on("msg:custom", receive);
  return { ask, close: () => model.off("msg:custom", receive) };
}

// The file that was opened, and the choices that Python last got through.
// They outlast a Python that had to be stopped.
const last = {};

function render({ model, el }) {
  const status = element("span", { className: "logreg-status", role: "status" });
  const say = (text) => (status.textContent = text);
  const choose = async (choices) => say((await link.ask({ choose: choices })).error ?? "");

  async function open(file) {
    const { name, size } = file;
    for (let start = 0; start < Math.max(size, 1); start += PIECE) {
      say(`Reading ${name}…`);
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      const { error } = await link.ask({ upload: { name, size, start } }, [piece]);
      if (error) return say(error);
    }
    last.file = file;
    say("");
  }

  async function resume({ file, choices }) {
    if (file) await open(file);
    await choose(choices ?? {});
  }

  async function download({ detail: clicks }) {
    if (clicks > 1) return; // A double click is one press.
    const { file, about, error, buffers } = await link.ask({ download: true });
    if (error) return say(error);
    const href = URL.createObjectURL(new Blob([buffers[0]], { type: "text/csv" }));
    const anchor = root.appendChild(element("a", { href, download: file }));
    anchor.click();
    anchor.remove();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    say(`Downloaded ${file}, ${about}`);
  }

  const picker = element("input", { type: "file", hidden: true });
  picker.onchange = async () => {
    if (picker.files.length) await open(picker.files[0]).catch((error) => say(error.message));
    picker.value = ""; // so that the same file can be opened again, once corrected
  };
  const table = menu("Table", (table) => choose({ table }));
  let options = {}; // for reading the file
  const readWith = (option) => choose({ reading: (options = { ...options, ...option }) });
  const header = menu("Header", (header) => readWith({ header }));
  const decimal = menu("Decimal", (decimal) => readWith({ decimal }));
  const separator = menu("Separator", (separator) => readWith({ separator }));
  const encoding = menu("Encoding", (encoding) => readWith({ encoding }));
  const sheet = menu("Sheet", (sheet) => readWith({ sheet }));
  const target = menu("Predict", (target) => choose({ target }));
  const positive = menu("y = 1 for", (positive) => choose({ positive }));
  const counts = menu("Counts", (counts) => choose({ counts, trials: null }));
  const trials = menu("Trials", (trials) => choose({ trials, counts: null }));
  const onLump = () => choose({ others_are_zero: lump.checked });
  const [lumpRow, lump] = checkbox("every other value is 0", onLump);
  const columns = columnList(choose);
  let bases = [];
  const baseline = menu("Baseline", (base) => choose({ baselines: [...bases, base] }));
  const save = button("Download predictions", download);
  const reading = element("details", {}, element("summary", {}, "How to read the file"));
  reading.append(header.node, decimal.node, separator.node, encoding.node);
  const results = element("div", { className: "logreg-results", tabIndex: 0, role: "group", ariaLabel: "Results", ariaLive: "polite" });
  const [offered, given, verdict] = [group("answers"), group("answers"), group("verdict")];
  const features = group("features", element("span", { ariaHidden: true }, "Features"), columns.node);
  const sizes = group("sizes", counts.node, trials.node);
  const root = group(
    "form",
    group("source", table.node, button("Open your file…", () => picker.click()), picker, save, status),
    group("choices", sheet.node, target.node, positive.node, lumpRow, features, baseline.node, sizes, reading),
    group("findings", given, results, offered, verdict),
  );

  // The buttons are rebuilt only when they change, to keep the focus.
  function showAnswers(row, answers, toButton) {
    if (same(row.answers, answers)) return;
    row.answers = answers;
    row.replaceChildren(...answers.map(toButton));
  }

  function showChoices({ choices, ...state }) {
    const plain = (names) => names.map((name) => [name, name]);
    last.choices = choices;
    table.show(plain(state.tables), choices.table);
    options = { header: "auto", decimal: null, separator: null, sheet: null, encoding: null, ...choices.reading };
    header.show(HEADERS, options.header);
    decimal.show(DECIMALS, options.decimal);
    separator.show(SEPARATORS, options.separator);
    encoding.show(ENCODINGS, options.encoding);
    sheet.show([[null, "automatic"], ...plain(state.sheets)], options.sheet);
    sheet.node.hidden = state.sheets.length < 2 && !options.sheet;
    target.show(state.columns, choices.target);
    positive.show(plain(choices.labels), choices.positive);
    positive.node.hidden = choices.trials !== null;
    lump.checked = choices.others_are_zero;
    lumpRow.hidden = choices.labels.length < 3 && !lump.checked;
    columns.show(state.columns, choices);
    const others = [[null, "none"], ...state.columns.filter(([name]) => name !== choices.target)];
    counts.show(others, choices.counts);
    trials.show(others, choices.trials);
    bases = state.levels.map(([name, levels]) => [name, levels[0]]);
    const pairs = state.levels.flatMap(([name, levels]) => levels.map((level) => [name, level]));
    const text = (pair) => pair.join(" = ");
    baseline.show([[null, bases.map(text).join(", ")], ...pairs.map((pair) => [pair, text(pair)])], null);
    baseline.node.hidden = !pairs.length;
    showAnswers(given, choices.answers, (answer) => {
      const rest = choices.answers.filter((other) => other !== answer);
      return button(`Undo “${answer[0]}”`, () => choose({ answers: rest }));
    });
    if (!state.columns.length && !state.answers.length) reading.open = true;
  }

  let shownResults = "";
  function show(state, settled) {
    // Python has escaped the learner's text.
    if (shownResults !== state.results) results.innerHTML = shownResults = state.results;
    verdict.innerHTML = state.verdict;
    showAnswers(offered, state.answers, (answer) => button(answer[0], () => link.ask({ answer })));
    save.disabled = !state.ready;
    // If newer choices are on their way, the controls already show them.
    if (settled) showChoices(state);
  }

  let timer = 0;
  const link = connect(model, {
    onState: show,
    onVerdict: (html) => (verdict.innerHTML = html),
    onBusy(busy) {
      root.ariaBusy = busy;
      clearTimeout(timer);
      if (busy) timer = setTimeout(() => say(LATE), PATIENCE_MS);
      else if (status.textContent === LATE) say("");
    },
  });
  root.onkeydown = keepKey;
  el.append(root);
  const setup = model.get("setup");
  const earlier = setup.isNew ? { ...last } : {};
  show(setup, true);
  // Even with nothing to resume, since the setup is out of date in a later view of the same form.
  resume(earlier).catch((error) => say(error.message));
  // A learner who comes back from a spreadsheet may have saved the file there.
  const onReturn = () => link.ask({ choose: {} });
  addEventListener("focus", onReturn);
  return () => {
    removeEventListener("focus", onReturn);
    clearTimeout(timer);
    link.close();
  };
}

export default { render };
