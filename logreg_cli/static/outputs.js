// Shows what runner.py's cells produce, and connects their views to it.

import { element } from "../../logreg_lib/live/dom.js";

const ASSETS = new URL("../../", import.meta.url);

const scripts = new Map();

// A view's module, once its style sheet has arrived too.
export function loadView(script) {
  if (!scripts.has(script)) {
    const href = new URL(script.replace(/\.js$/, ".css"), ASSETS);
    const styled = new Promise((done) => {
      const sheet = element("link", { rel: "stylesheet", href, onload: done, onerror: done });
      document.head.prepend(sheet); // First, so that the page's own rules win.
    });
    scripts.set(script, Promise.all([import(new URL(script, ASSETS)), styled]));
  }
  return scripts.get(script).then(([module]) => module.default);
}

export class Outputs {
  #views = new Map();
  #replaced = new Set();
  #saved = new Map(); // What each place held before Python first ran its cell.
  #queue = Promise.resolve();

  // `post(message, buffers)` reaches Runner.handle. `outputsOf(cell)` is a cell's .outputs element.
  constructor(post, outputsOf, pythonInPage) {
    Object.assign(this, { post, outputsOf, pythonInPage });
  }

  // Take a message from the runner, with its buffers as Uint8Arrays. Resolves once it is shown.
  receive(message, buffers = []) {
    this.#queue = this.#queue.then(() => this.#handle(message, buffers)).catch(reportError);
    return this.#queue;
  }

  // Stop every view, as when Python has gone. The saved pictures take their places.
  disconnect() {
    for (const view of this.#views.values()) view.cleanUp?.();
    this.#views.clear();
    for (const [place, saved] of this.#saved) {
      if (place.querySelector(".view")) place.replaceChildren(...saved);
    }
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
    if (message.type === "start" || message.kind === "clear") this.#replaced.delete(place);
    else if (message.type === "output") await this.#show(place, message, buffers[0]);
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
    this.#saved.set(place, this.#saved.get(place) ?? [...place.children]);
    place.replaceChildren();
  }

  async #show(place, output, bytes) {
    const module = output.kind === "view" && (await loadView(output.script));
    if (!output.updates) this.#clearOnce(place);
    if (module) return this.#mount(place, module, output, bytes);
    const last = place.lastElementChild;
    if (output.style?.startsWith("std") && last?.matches(`pre.${output.style}`)) return last.append(output.text);
    const node = output.html
      ? element("div", { innerHTML: output.html }).firstElementChild
      : element("pre", { className: output.style, translate: false, tabIndex: 0 }, output.text);
    if (output.display) node.dataset.display = output.display;
    if (!output.updates) return place.append(node);
    for (const old of document.querySelectorAll(`[data-display="${CSS.escape(output.display)}"]`)) {
      old.replaceWith(node.cloneNode(true));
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
