// The dialog in which a presenter edits the lesson's code.

import { element } from "../../pages/static/outputs.js";

// Changes the cells' sources, and then calls `onRun` with the cells that changed.
// Returns the function that opens it at one of the cells.
export function codeEditor(dialog, cells, onRun) {
  const boxes = cells.map(({ id, source }) => {
    const rows = source.split("\n").length;
    return element("textarea", { value: source, rows, ariaLabel: id, spellcheck: false });
  });
  dialog.firstElementChild.append(...boxes);

  function run() {
    const changed = cells.filter((cell, index) => cell.source !== boxes[index].value);
    cells.forEach((cell, index) => (cell.source = boxes[index].value));
    dialog.close();
    onRun(changed);
  }
  dialog.querySelector("button").onclick = run;
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    run();
  };

  return (cell) => {
    const box = boxes[cells.indexOf(cell)];
    dialog.showModal();
    box?.focus();
    box?.scrollIntoView({ block: "center" });
  };
}
