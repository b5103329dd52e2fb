// Decides which cell Python runs next. Python does one thing at a time, so the cells that the
// reader has reached go first, and the rest wait until no explorer is being used.

import { Outputs, loadView } from "./outputs.js";
import { prepareNextPython, startPython } from "./python.js";
import { Status } from "./status.js";

const QUIET_MS = 700; // without a message from a view, before a cell further down may run
const SCREENS_AHEAD = 1.5;

export class Session {
  #python;
  #unanswered = 0; // Messages that Python has not finished with.
  #due = new Set(); // Cells to run, always in the lesson's order.
  #requests = []; // The learner's runs: {cell, source, until}, and `ok` once it has run.
  #running; // {cell, source, request}
  #lastUse = 0;
  #timer;
  #editors;
  #withdraw; // Takes back the warning that Python is not running.

  constructor(settings, cells, warn, signal) {
    Object.assign(this, { settings, cells, warn });
    this.status = new Status(() => this.stop(), signal);
    const outputsOf = (id) => cells.find((cell) => cell.id === id).outputs;
    const fromView = (message, buffers) => this.#fromView(message, buffers);
    this.outputs = new Outputs(fromView, outputsOf, !settings.isLocal);
    this.#start();
    loadView("logreg_lib/live/view.js");
    for (const cell of cells) cell.makeLive(settings.sizes, () => this.run(cell), signal);
    addEventListener("scroll", () => this.#advance(), { passive: true, signal });
    signal.onabort = () => this.#end();
    if (!settings.isLocal) return;
    // A browser may keep a page that was left, to come back to. Its process need not wait for that.
    addEventListener("pagehide", () => this.#end(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#start(), { signal });
  }

  // Run a cell as it now reads, and then whatever may depend on it.
  run(cell) {
    const isStuckOnIt = this.status.isOverdue && [this.#running, this.#requests[0]].some((run) => run?.cell === cell);
    if (isStuckOnIt) this.stop();
    if (!this.#python) this.#start();
    const later = this.cells.slice(this.cells.indexOf(cell) + 1);
    const until = (cell.feedsOthers && later.find(({ tags }) => tags.includes("explorer"))) || cell;
    // A cell that needs a large package may use the names of an earlier one that does.
    for (const other of cell.packages.length ? this.cells : []) {
      if (other === cell) break;
      if (other.packages.length && other.ran === null) this.#request(other, other.proven, other);
    }
    this.#request(cell, cell.source, until);
    this.#advance();
  }

  // A Python that is stuck can only be ended. A new one runs the lesson again, without the
  // code that may be to blame.
  stop() {
    // What the learner has just run is not proven yet, and a slider goes back to its start.
    // So only a cell that was run unasked would get stuck again.
    const stuck = this.#running?.request || this.#requests[0]?.ok !== undefined ? undefined : this.#running?.cell;
    const upToIt = this.cells.slice(0, this.cells.indexOf(stuck) + 1);
    const suspect = upToIt.findLast((cell) => cell.proven !== cell.original && (cell === stuck || cell.feedsOthers));
    if (suspect) suspect.proven = suspect.original;
    this.#end();
    this.#start();
    if (!suspect) this.#due.delete(stuck);
    for (const cell of this.cells) cell.showState();
  }

  #request(cell, source, until) {
    this.#requests = this.#requests.filter((request) => request.cell !== cell || "ok" in request);
    this.#requests.push({ cell, source, until });
    cell.section.ariaBusy = true;
  }

  #start() {
    const python = startPython(this.settings, (...reply) => python === this.#python && this.#receive(...reply));
    this.#python = python;
    this.#withdraw?.();
    this.#due = new Set(this.cells.filter((cell) => !cell.packages.length));
    this.#unanswered = 1;
    this.status.loading(0);
  }

  #end() {
    clearTimeout(this.#timer);
    this.#python?.end();
    this.outputs.disconnect();
    this.#python = this.#running = undefined;
    this.#requests = [];
    this.#unanswered = 0;
    for (const cell of this.cells) {
      cell.ran = null;
      cell.section.ariaBusy = false;
    }
  }

  #fail(reason) {
    const where = this.#running ? ` It stopped in ${this.#running.cell.name}.` : "";
    this.#end();
    this.status.off();
    this.#withdraw = this.warn(`Python is not running, so this page shows saved results.${where} (${reason})`);
  }

  #post(message, buffers = []) {
    this.#unanswered++;
    this.#python.post(message, buffers);
  }

  #fromView(message, buffers) {
    if (!("ping" in message.message)) this.#lastUse = performance.now();
    const asBytes = (data) => new Uint8Array(data.buffer ?? data, data.byteOffset, data.byteLength);
    this.#post(message, buffers.map(asBytes));
    if (this.#unanswered === 1) this.status.working();
  }

  #receive(message, buffers) {
    const { type } = message;
    if (type === "loading") return this.status.loading(message.share);
    if (type === "fetching") return this.status.fetching(message.name);
    if (type === "failed") return this.#fail(message.reason);
    if (type === "verdict") this.#running?.cell.recordVerdict(message, this.#running);
    if (message.style === "error") this.#running.cell.error = message.text.split("\n").at(-1);
    const python = this.#python;
    this.outputs.receive(message, buffers).then(() => {
      if (python !== this.#python) return;
      if (type === "done") this.#finished(message.ok);
      if (type === "idle") {
        if (--this.#unanswered) this.status.working(this.#running?.cell);
        this.#advance();
      }
    });
  }

  #finished(ok) {
    const { cell, source, request } = this.#running;
    const changed = cell.ran !== source;
    this.#running = undefined;
    this.#due.delete(cell);
    cell.ran = cell.shown = source;
    cell.section.ariaBusy = false;
    cell.showState();
    if (request) request.ok = ok;
    if (request && ok && changed && cell.feedsOthers) {
      const later = this.cells.slice(this.cells.indexOf(cell) + 1);
      for (const other of later) {
        if (!other.packages.length && !other.tags.includes("exercise")) this.#due.add(other);
      }
    }
    if (cell.outputs.querySelector(".view")) {
      this.#lastUse = performance.now();
      this.status.live(false, this.#failed());
      this.#loadEditors();
    }
  }

  #loadEditors() {
    this.#editors ??= Promise.all(this.cells.map((cell) => cell.loadEditor())).catch(() =>
      this.warn("The editor could not be fetched. Check the connection, and reload the page."),
    );
  }

  #advance() {
    clearTimeout(this.#timer);
    if (!this.#python || this.#unanswered) return;
    const next = this.cells.find((cell) => this.#due.has(cell));
    const comesBefore = (cell) => next && this.cells.indexOf(next) < this.cells.indexOf(cell);

    const [request] = this.#requests;
    if (request && !("ok" in request)) {
      return comesBefore(request.cell) ? this.#send(next) : this.#send(request.cell, request);
    }
    if (request) {
      if (next === request.until || comesBefore(request.until)) return this.#send(next);
      // Only now, since a formula that loops forever does so when its explorer calls it.
      if (request.ok) request.cell.proven = request.source;
      this.#requests.shift();
      return this.#advance();
    }

    const wait = this.#lastUse + QUIET_MS - performance.now();
    if (next && (wait <= 0 || this.#isInSight(next))) return this.#send(next);
    if (wait > 0) this.#timer = setTimeout(() => this.#advance(), wait);
    else prepareNextPython(this.settings);
    if (!next) this.#loadEditors();
    this.status.live(!next, this.#failed());
  }

  #failed() {
    return this.cells.find((cell) => cell.error);
  }

  #isInSight(cell) {
    return cell.section.getBoundingClientRect().top < SCREENS_AHEAD * innerHeight;
  }

  #send(cell, request) {
    const source = request?.source ?? cell.proven;
    this.#running = { cell, source, request };
    cell.error = null;
    delete cell.section.dataset.verdict;
    this.#post({ type: "run", cell: cell.id, source, requested: Boolean(request) || source !== cell.original });
    this.status.working(cell);
  }
}
