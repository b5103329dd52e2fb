// The quiet sign of what Python is doing, and the button that stops or restarts it.

import { element } from "../../logreg_lib/live/dom.js";

const PATIENCE_MS = 2500; // of work on one thing, before Stop is offered

export class Status {
  #timer;
  #state;
  #cell;

  constructor(onStop, signal) {
    this.text = element("span", { role: "status" });
    this.stop = element("button", { type: "button", hidden: true, onclick: onStop });
    this.failure = element("span", { className: "failure" });
    this.root = element("div", { className: "status" }, element("i"), this.text, this.failure, this.stop);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.isOverdue && onStop(), { capture: true, signal });
    document.querySelector(".bar .present").before(this.root);
  }

  loading(share) {
    this.#show("loading", "Starting Python…");
    this.root.dataset.finished = false;
    this.root.style.setProperty("--share", share);
  }

  get isOverdue() {
    return this.text.textContent.startsWith("Running");
  }

  working(cell) {
    this.#cell = cell;
    clearTimeout(this.#timer);
    this.root.dataset.finished = false;
    this.#timer = setTimeout(() => this.#show("busy", `Running${cell ? ` ${cell.name}` : ""}… Escape stops it.`), PATIENCE_MS);
  }

  // With no name, the fetching is over.
  fetching(name) {
    if (this.#state === "loading") return;
    if (name) return this.#show("busy", `Fetching ${name}…`);
    if (this.text.textContent.startsWith("Fetching")) this.#show("busy", "Loading…");
    this.working(this.#cell);
  }

  // The slides show the first cell that failed, since the room may never see that cell.
  live(finished, failed) {
    this.failure.textContent = failed ? `${failed.error}, in ${failed.name}` : "";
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
    this.stop.hidden = !["busy", "off"].includes(state);
    this.stop.textContent = state === "off" ? "Restart Python" : "Stop";
  }
}
