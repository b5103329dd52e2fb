// Shows what runner.py's cells produce, and connects their views to it.

const PACKAGE = new URL("../../", import.meta.url);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const scripts = new Map();

// A view's module, once its style sheet has arrived too.
export function loadView(script) {
  if (!scripts.has(script)) {
    const href = new URL(script.replace(/\.js$/, ".css"), PACKAGE);
    const styled = new Promise((done) => {
      const sheet = element("link", { rel: "stylesheet", href, onload: done, onerror: done });
      document.head.prepend(sheet); // First, so that the page's own rules win.
    });
    scripts.set(script, Promise.all([import(new URL(script, PACKAGE)), styled]));
  }
  return scripts.get(script).then(([module]) => module.default);
}

export class Outputs {
  #views = new Map();
  #replaced = new Set();
  #queue = Promise.resolve();

  // `post(message, buffers)` reaches Runner.handle. `outputsOf(cell)` finds a cell's .outputs
  // element, or nothing if the page does not show that cell.
  constructor(post, outputsOf, { pythonInPage = false } = {}) {
    Object.assign(this, { post, outputsOf, pythonInPage });
  }

  // Take a message from the runner, with its buffers as Uint8Arrays. Resolves once it is shown.
  receive(message, buffers = []) {
    this.#queue = this.#queue.then(() => this.#handle(message, buffers)).catch(reportError);
    return this.#queue;
  }

  // Stop every view, as when Python has gone. They stay on the page until their cells run again.
  disconnect() {
    for (const view of this.#views.values()) view.cleanUp?.();
    this.#views.clear();
  }

  async #handle(message, buffers) {
    const view = this.#views.get(message.view);
    if (message.type === "view") {
      const data = buffers.map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
      for (const listener of [...(view?.listeners ?? [])]) listener(message.message, data);
    } else if (message.type === "close") {
      view?.cleanUp?.();
      this.#views.delete(message.view);
    }
    const place = message.cell && this.outputsOf(message.cell);
    if (!place) return;
    if (message.type === "start") this.#replaced.delete(place);
    if (message.type === "output") await this.#show(place, message, buffers[0]);
    if (message.type === "done") this.#clearOnce(place);
  }

  // The old outputs stay until there are new ones, so that the page does not jump.
  #clearOnce(place) {
    if (this.#replaced.has(place)) return;
    this.#replaced.add(place);
    for (const [id, view] of this.#views) {
      if (!place.contains(view.el)) continue;
      view.cleanUp?.();
      this.#views.delete(id);
    }
    for (const image of place.querySelectorAll("img")) URL.revokeObjectURL(image.src);
    place.replaceChildren();
  }

  async #show(place, output, bytes) {
    const module = output.kind === "view" && (await loadView(output.script));
    this.#clearOnce(place);
    if (output.kind === "text") {
      const last = place.lastElementChild;
      const continues = output.style.startsWith("std") && last?.matches(`pre.${output.style}`);
      if (continues) last.append(output.text);
      else place.append(element("pre", { className: output.style }, output.text));
    } else if (output.kind === "markup") {
      place.append(element("div", { className: "markup", innerHTML: output.html }));
    } else if (output.kind === "picture") {
      const src = URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
      place.append(element("img", { src, alt: output.description, width: output.width }));
    } else {
      await this.#mount(place, module, output, bytes);
    }
  }

  async #mount(place, module, { view: id, setup }, bytes) {
    const view = { el: element("div", { className: "view" }), listeners: new Set() };
    const picture = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const state = { setup, first_picture: picture, python_in_page: this.pythonInPage };
    const model = {
      get: (name) => state[name],
      send: (message, _, buffers = []) => {
        if (this.#views.get(id) === view) this.post({ type: "view", view: id, message }, buffers);
      },
      on: (_, listener) => view.listeners.add(listener),
      off: (_, listener) => view.listeners.delete(listener),
    };
    this.#views.set(id, view);
    place.append(view.el);
    view.cleanUp = await module.render({ model, el: view.el });
  }
}
