// The panel in which a presenter edits the lesson's code. It borrows each cell's own editor.

import { element } from "../../../logreg_lib/live/dom.js";

// Returns the function that opens it at one of the cells.
export function codePanel(dialog, cells) {
  const boxes = cells.map((cell) => cell.box).filter(Boolean);
  const places = boxes.map(() => element("div"));
  const list = element("div");
  dialog.append(list, element("p", {}, "Shift+Enter runs a cell. The notebook is not changed."));
  dialog.onclose = () => places.forEach((place, index) => place.replaceWith(boxes[index]));
  dialog.addEventListener("keydown", ({ key, shiftKey }) => (key === "Escape" || (key === "Enter" && shiftKey)) && dialog.close());
  dialog.addEventListener("click", ({ target }) => target.matches("dialog, .run") && dialog.close());

  return async (cell) => {
    await Promise.all(cells.map((each) => each.loadEditor()));
    boxes.forEach((box, index) => box.replaceWith(places[index]));
    list.append(...boxes);
    dialog.showModal();
    cell?.focus();
    cell?.box.scrollIntoView({ block: "center" });
  };
}
