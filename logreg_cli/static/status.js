// The quiet sign of what Python is doing, and the button that stops it.

import { element } from "../outputs.js";

const PATIENCE_MS = 2500; // of work on one thing, before Stop is offered

export class Status {
  #timer;
  #state;

  constructor(onStop) {
    this.text = element("span", { role: "status" });
    this.stop = element("button", { type: "button", hidden: true, onclick: onStop }, "Stop");
    this.root = element("div", { className: "status" }, element("i"), this.text, this.stop);
    document.querySelector(".bar .download").before(this.root);
  }

  loading(share) {
    this.#show("loading", "Starting Python…");
    this.root.dataset.finished = false;
    this.root.style.setProperty("--share", share);
  }

  working() {
    clearTimeout(this.#timer);
    this.root.dataset.finished = false;
    this.#timer = setTimeout(() => this.#show("busy", "Running…"), PATIENCE_MS);
  }

  // With no name, the fetching is over.
  fetching(name) {
    if (this.#state === "loading") return;
    this.#show("busy", name ? `Fetching ${name}…` : "Running…");
  }

  live(finished) {
    this.#show("live", "Live");
    this.root.dataset.finished = finished;
  }

  off() {
    this.#show("off", "Not live");
  }

  #show(state, text) {
    clearTimeout(this.#timer);
    if (this.text.textContent === text) return;
    this.#state = this.root.dataset.state = state;
    this.text.textContent = text;
    this.stop.hidden = state !== "busy";
  }
}
