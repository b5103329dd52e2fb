// The quiet sign of what Python is doing, and the button that stops or restarts it.

import { element } from "../../logreg_lib/live/dom.js";

const PATIENCE_MS = 2500; // of work on one thing, before Stop is offered
// How the page looks in each state
const LOOKS = { starting: "loading", fetching: "busy", fetched: "busy", overdue: "busy", live: "live", off: "off" };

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
    this.#show("starting", "Starting Python…");
    this.root.dataset.finished = false;
    this.root.style.setProperty("--share", share);
  }

  get isOverdue() {
    return this.#state === "overdue";
  }

  working(cell) {
    this.#cell = cell;
    clearTimeout(this.#timer);
    this.root.dataset.finished = false;
    this.#timer = setTimeout(() => this.#show("overdue", `Running${cell ? ` ${cell.name}` : ""}… Escape stops it.`), PATIENCE_MS);
  }

  // With no name, the fetching is over.
  fetching(name) {
    if (this.#state === "starting") return;
    if (name) return this.#show("fetching", `Fetching ${name}…`);
    if (this.#state === "fetching") this.#show("fetched", "Loading…");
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
    this.#state = state;
    this.root.dataset.state = LOOKS[state];
    this.text.textContent = text;
    this.stop.hidden = !["busy", "off"].includes(LOOKS[state]);
    this.stop.textContent = state === "off" ? "Restart Python" : "Stop";
  }
}
