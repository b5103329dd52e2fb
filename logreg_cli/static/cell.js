// A code cell on the page: its editor, its buttons, and what is stored of it.

import { element } from "./outputs.js";

export class CodeCell {
  #editor;
  #onRun;

  constructor({ id, source, tags, packages, runsAlone }, section, store) {
    Object.assign(this, { id, original: source, tags, packages, section, store });
    this.feedsOthers = !packages.length && !runsAlone; // The pictures after it may depend on it.
    this.outputs = section.querySelector(".outputs");
    this.source = this.#stored()?.source ?? source;
    this.ran = null; // The source whose output is showing, once Python has run the cell.
  }

  get edited() {
    return this.source !== this.original;
  }

  // What may run unasked: the learner's code only if it has run to its end before.
  get proven() {
    return (this.edited ? this.#stored()?.proven : null) ?? this.original;
  }

  set proven(source) {
    this.#save({ proven: source === this.original ? null : source });
  }

  // How a message speaks of it.
  get name() {
    return `“${this.source.trim().split("\n")[0].slice(0, 40)}”`;
  }

  // Add the buttons. For each package that loads on request, `sizes` has the bytes of its parts.
  makeLive(sizes, onRun) {
    const box = (this.box = this.section.querySelector(".code"));
    if (!box) return;
    const lacking = this.packages.filter((name) => !sizes[name]);
    this.note = element("span", { className: "note", role: "status" });
    if (lacking.length) {
      this.note.textContent = `This site lacks ${lacking.join(" and ")}, so the output below is saved.`;
      return box.append(element("div", { className: "tools" }, this.note));
    }
    this.#onRun = onRun;
    const parts = Object.values(Object.assign({}, ...this.packages.map((name) => sizes[name])));
    const megabytes = Math.ceil(parts.reduce((sum, bytes) => sum + bytes, 0) / 1e6);
    const label = parts.length ? `Load ${this.packages.join(" and ")} (${megabytes} MB), and run` : "Run";
    const run = element("button", { type: "button", className: "run", title: "Shift+Enter", onclick: onRun }, label);
    this.reset = element("button", { type: "button", className: "reset", onclick: () => this.#reset() }, "Reset code");
    box.append(element("div", { className: "tools" }, this.note, this.reset, run));
    box.querySelector(".highlight").onclick = () => this.focus();
    if (this.edited) {
      box.querySelector("pre").textContent = this.source;
      box.closest("details")?.setAttribute("open", "");
    }
    this.store.watch("code", this.id, () => {
      this.source = this.#stored()?.source ?? this.original;
      this.#showSource();
    });
    this.showState();
  }

  async focus() {
    await this.loadEditor();
    this.#editor?.focus();
  }

  async loadEditor() {
    if (!this.#onRun) return;
    const { createEditor } = await import("./editor.js");
    if (this.#editor) return;
    this.#editor = createEditor(this.source, this.#onRun, (source) => this.#edit(source));
    this.box.querySelector(".highlight").replaceWith(this.#editor.dom);
  }

  // Keep the verdict of a check, but not that of the blank exercise standing in for an answer.
  recordVerdict(status, source) {
    if (source === this.source) this.store.set("solved", this.id, status === "Correct" ? true : null);
  }

  showState() {
    if (!this.#onRun) return;
    const outdated = this.edited && this.#stored()?.original !== this.original;
    const notes = [
      this.source !== (this.ran ?? this.proven) && "This edit has not run.",
      outdated && "The course has a newer version of this cell: Reset code shows it.",
    ];
    const text = notes.filter(Boolean).join(" ");
    if (this.note.textContent !== text) this.note.textContent = text;
    this.reset.hidden = !this.edited;
  }

  #stored() {
    const stored = this.store.get("code", this.id);
    return typeof stored?.source === "string" ? stored : null;
  }

  #save(changes) {
    const stored = { original: this.original, ...this.#stored(), source: this.source, ...changes };
    this.store.set("code", this.id, this.edited ? stored : null);
  }

  #edit(source) {
    if (source === this.source) return;
    this.source = source;
    this.#save();
    this.showState();
  }

  #reset() {
    this.#edit(this.original);
    this.#showSource();
    this.box.querySelector(".run").focus();
    if (this.ran !== null) this.#onRun();
  }

  #showSource() {
    if (this.#editor) this.#editor.setText(this.source);
    else this.box.querySelector("pre").textContent = this.source;
    this.showState();
  }
}
