// What the views, and the site, build their elements with.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// `name` is for a button whose text does not say what it does.
export function button(text, onclick, name = "") {
  return element("button", { type: "button", onclick, title: name, ariaLabel: name || null }, text);
}

// Otherwise JupyterLab takes the arrow keys for itself, and A to mean "add a cell".
export function keepKey(event) {
  const shortcut = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
  if (!shortcut && event.key !== "Escape") event.stopPropagation();
}
