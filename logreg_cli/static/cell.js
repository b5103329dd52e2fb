// A code cell on the page: its editor, its buttons, and what is stored of it.

import { button, element } from "../../logreg_lib/live/dom.js";
import { offerVersions } from "./answers.js";

export class CodeCell {
  #editor;
  #onRun;
  #leaving;
  #draft; // The stored version that typing replaces. Any other one is kept.

  constructor({ id, source, tags, packages, runsAlone, isLocked }, section, store, lesson) {
    Object.assign(this, { id, original: source, tags, packages, isLocked, section, store });
    this.place = (kind) => ({ lesson, kind, cell: id });
    this.feedsOthers = !packages.length && !runsAlone; // The pictures after it may depend on it.
    this.outputs = section.querySelector(".outputs");
    this.source = this.#stored()?.source ?? source;
    this.ran = null; // The source that this Python last ran.
    this.shown = source; // The source whose output is showing.
  }

  get edited() {
    return this.source !== this.original;
  }

  // What may run unasked: the learner's code only if it has run to its end before.
  get proven() {
    return (this.edited && this.store.history(this.place("proven")).at(-1)?.source) || this.original;
  }

  set proven(source) {
    const [earlier] = this.store.history(this.place("proven"));
    this.store.add(this.place("proven"), { source: source === this.original ? "" : source }, earlier);
  }

  // How a message speaks of it.
  get name() {
    return `“${this.source.trim().split("\n")[0].slice(0, 40)}”`;
  }

  // Add the buttons. For each package that loads on request, `sizes` has the bytes of its parts.
  makeLive(sizes, onRun, signal) {
    const box = (this.box = this.section.querySelector(".code"));
    if (!box || this.isLocked) return;
    const lacking = this.packages.filter((name) => !sizes[name]);
    this.note = element("span", { className: "note", role: "status" });
    if (lacking.length) {
      this.note.textContent = `This site lacks ${lacking.join(" and ")}, so the output below is saved.`;
      return box.append(element("div", { className: "tools" }, this.note));
    }
    this.#onRun = onRun;
    this.#leaving = signal;
    const parts = Object.values(Object.assign({}, ...this.packages.map((name) => sizes[name])));
    const megabytes = Math.ceil(parts.reduce((sum, bytes) => sum + bytes, 0) / 1e6);
    const label = parts.length ? `Load ${this.packages.join(" and ")} (${megabytes} MB), and run` : "Run";
    const run = element("button", { type: "button", className: "run", title: "Shift+Enter", onclick: onRun }, label);
    run.ariaLabel = `${label} ${this.name}`;
    if (/^check\(/m.test(this.original)) this.outputs.role = "status";
    this.reset = button("Reset code", () => this.#reset(), `Reset code ${this.name}`);
    this.earlier = element("select", { ariaLabel: "Earlier code", onchange: () => this.#replace(this.earlier.value) });
    box.append(element("div", { className: "tools" }, this.note, this.earlier, this.reset, run));
    box.querySelector(".highlight").onclick = () => this.focus();
    if (this.edited) {
      this.#showSource();
      box.closest("details")?.setAttribute("open", "");
    }
    this.store.watch(() => {
      const before = this.source;
      this.source = this.#stored()?.source ?? this.original;
      if (this.source !== before) this.#showSource();
      this.showState();
    });
  }

  async focus() {
    await this.loadEditor();
    this.#editor?.focus();
  }

  async loadEditor() {
    if (!this.#onRun) return;
    const { createEditor } = await import("./editor.js");
    if (this.#editor || this.#leaving.aborted) return;
    this.#editor = createEditor(this.name, this.source, this.#onRun, (source) => this.#edit(source), this.#leaving);
    this.box.querySelector(".highlight").replaceWith(this.#editor.dom);
  }

  // Keep the verdict of a check, but not that of the stub standing in for an answer.
  recordVerdict({ status, mistake }, { source, request }) {
    this.section.dataset.verdict = status;
    const isOwn = (request || source === this.source) && (source !== this.original || this.store.history(this.place("verdict")).length);
    if (isOwn) this.store.add(this.place("verdict"), { status, mistake, source });
  }

  showState() {
    if (!this.#onRun) return;
    const outdated = this.#stored()?.original && this.#stored().original !== this.original;
    const notes = [
      this.source !== (this.ran ?? this.proven) && "This edit has not run.",
      outdated && "The course has a newer version of this cell. Reset code shows it, and keeps yours.",
    ];
    const text = notes.filter(Boolean).join(" ");
    if (this.note.textContent !== text) this.note.textContent = text;
    this.section.classList.toggle("stale", this.source !== this.shown);
    this.reset.hidden = !this.edited;
    offerVersions(this.earlier, this.store.history(this.place("code")), this.source);
  }

  // The latest version, unless it is a return to the lesson's own.
  #stored() {
    const latest = this.store.history(this.place("code")).at(-1);
    return latest?.source === latest?.original ? null : latest;
  }

  #edit(source) {
    if (source === this.source) return;
    const original = source === this.original ? source : (this.#stored()?.original ?? this.original);
    this.source = source;
    const isLatest = this.store.history(this.place("code")).at(-1)?.at === this.#draft?.at;
    this.#draft = this.store.add(this.place("code"), { source, original }, isLatest && this.#draft);
  }

  #replace(source) {
    this.store.add(this.place("code"), { source, original: this.original });
  }

  #reset() {
    this.#replace(this.original);
    this.box.querySelector(".run").focus();
    if (this.ran !== null) this.#onRun();
  }

  #showSource() {
    if (this.#editor) this.#editor.setText(this.source);
    else this.box.querySelector("pre").textContent = this.source;
  }
}
