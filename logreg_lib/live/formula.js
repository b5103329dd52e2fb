// The editor of an explorer's formula. Every change goes to Python, by `send(text)`.

import { button, element } from "./dom.js";

const PAUSE_MS = 500; // before advice shows, since half-typed code is mostly wrong
const CHANGED = "This picture, and no other, runs on a changed formula.";
const UNCHANGED = "The picture still runs on the original formula.";

// The texts that Python has not answered yet. They outlast a Python that had to be stopped.
const unanswered = new Map();

export function formulaEditor({ original, whatIfs, formula, description }, send) {
  const key = location.pathname + description + original;
  const plain = { spellcheck: false, translate: false, autocapitalize: "off", wrap: "off" };
  const text = element("textarea", { ...plain, ariaLabel: "The picture's formula, in Python" });
  const advice = element("div", { className: "logreg-advice", role: "status" });
  const editor = element("div", {}, text, advice);
  const state = element("span", { role: "status" });
  const banner = element("div", { className: "logreg-row logreg-banner" }, state, button("Restore", restore));
  const toggle = button("Formula", () => open(editor.hidden));
  const offers = Object.keys(whatIfs).map((title) => button(title, () => offer(whatIfs[title])));
  let running = formula;
  let timer = 0;

  function open(isOpen) {
    editor.hidden = !isOpen;
    toggle.ariaExpanded = isOpen;
  }

  function write(source) {
    if (source !== text.value) text.value = source;
    text.rows = source.split("\n").length;
  }

  function show(problem) {
    advice.textContent = problem;
    banner.hidden = running === original && !problem;
    banner.classList.toggle("logreg-changed", running !== original);
    state.textContent = running === original ? UNCHANGED : CHANGED;
    for (const each of offers) each.ariaPressed = running === whatIfs[each.textContent];
  }

  function run(source) {
    clearTimeout(timer);
    write(source);
    unanswered.set(key, source);
    send(source);
  }

  function offer(source) {
    open(true);
    run(source === running ? original : source);
  }

  function restore() {
    run(original);
    toggle.focus({ preventScroll: true });
  }

  function receive(reply) {
    running = reply.setup?.formula ?? running;
    if (reply.tried === text.value) {
      unanswered.delete(key);
      const isTyping = reply.advice && document.activeElement === text;
      timer = setTimeout(() => show(reply.advice), isTyping ? PAUSE_MS : 0);
    } else if (reply.setup && !unanswered.has(key)) {
      write(running); // It was edited from code, or in another view.
      show("");
    }
  }

  text.oninput = () => run(text.value);
  text.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation(); // In JupyterLab, Shift+Enter would run the cell, and so end the edit.
    if (event.shiftKey || event.ctrlKey || event.metaKey) return run(text.value);
    const line = text.value.slice(0, text.selectionStart).split("\n").at(-1);
    const indent = line.match(/^ */)[0] + (line.endsWith(":") ? "    " : "");
    document.execCommand("insertText", false, `\n${indent}`); // Unlike setting the text, it can be undone.
  };
  write(unanswered.get(key) ?? formula);
  show(text.value === formula ? "" : "This edit was stopped. Change it to try again.");
  open(text.value !== original);

  const whatIf = offers.map((each, place) => (place ? each : element("span", {}, "What if: ", each)));
  const buttons = element("div", { className: "logreg-buttons" }, toggle, ...whatIf);
  return { buttons, node: element("div", { className: "logreg-formula" }, editor, banner), receive };
}
