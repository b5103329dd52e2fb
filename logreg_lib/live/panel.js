// Shows the markup that Python sends, and tells Python which of its buttons was pressed.

function render({ model, el }) {
  const show = ({ html }) => {
    const buttons = () => [...el.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement);
    el.innerHTML = html;
    buttons()[focused]?.focus();
  };
  el.ariaLive = "polite";
  el.onclick = ({ target }) => {
    if (!target.matches("button")) return;
    // At once, since Python may be busy with the cells below.
    for (const button of el.querySelectorAll("button")) button.ariaPressed = button === target;
    model.send({ pressed: target.textContent });
  };
  // Otherwise JupyterLab takes Enter for itself.
  el.onkeydown = (event) => ["Enter", " "].includes(event.key) && !event.shiftKey && event.stopPropagation();
  show(model.get("setup"));
  model.on("msg:custom", show);
  model.send({}); // After a reload of the page, `setup` is out of date.
  return () => model.off("msg:custom", show);
}

export default { render };
