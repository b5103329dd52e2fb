// Shows the markup that Python sends, and tells Python which of its buttons was pressed.

import { keepKey } from "./dom.js";

function render({ model, el }) {
  const show = ({ html }) => {
    const buttons = () => [...el.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement);
    el.innerHTML = html;
    buttons()[focused]?.focus();
  };
  el.onclick = ({ target }) => {
    if (!target.matches("button")) return;
    // At once, since Python may be busy with the cells below.
    for (const button of el.querySelectorAll("button")) button.ariaPressed = button === target;
    model.send({ pressed: target.textContent });
  };
  el.onkeydown = keepKey;
  show(model.get("setup"));
  model.on("msg:custom", show);
  model.send({}); // After a reload of the page, `setup` is out of date.
  return () => model.off("msg:custom", show);
}

export default { render };
