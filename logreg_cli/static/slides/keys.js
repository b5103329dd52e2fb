// A clicker's keys belong to the slides, whatever has the focus. With Shift, they are the control's.

const ACTIONS = {
  PageDown: "next",
  ArrowRight: "next",
  ArrowDown: "next",
  " ": "next",
  PageUp: "back",
  ArrowLeft: "back",
  ArrowUp: "back",
  b: "blank",
  ".": "blank",
  m: "menu",
  e: "edit",
};

const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

function isTyping({ target, key }) {
  if (target.closest("dialog.editor, .cm-editor, textarea")) return !key.startsWith("Page");
  if (!target.matches("input[type=text]")) return false;
  return /^([.e]|ArrowLeft|ArrowRight)$/i.test(key);
}

function actionOf(event) {
  const isLetter = /^[a-z]$/i.test(event.key);
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  const shifted = event.shiftKey && !isLetter && event.key !== "."; // French needs Shift for "."
  if (modified || shifted || isTyping(event)) return null;
  return ACTIONS[isLetter ? event.key.toLowerCase() : event.key];
}

function moveInMenu(menu, key) {
  const links = [...menu.querySelectorAll("a")];
  const step = ["ArrowDown", "ArrowRight"].includes(key) ? 1 : -1;
  links.at((links.indexOf(document.activeElement) + step) % links.length).focus();
}

// Returns the function that finds the slider last touched: by itself, its box or its buttons, or
// by a drag on the picture. A slide whose sliders have not been touched offers its first.
function followSliders(signal) {
  const sliders = () => [...document.querySelectorAll(".slide:not([hidden]) [type=range]")];
  let touched = null;
  let beforeDrag = new Map();
  const onTouch = ({ target }) => {
    beforeDrag = new Map(target.matches("canvas") ? sliders().map((slider) => [slider, slider.value]) : []);
    touched = target.closest(".logreg-controls > *")?.querySelector("[type=range]") ?? touched;
  };
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, onTouch, { capture: true, signal });
  return () => {
    const dragged = sliders().find((slider) => (beforeDrag.get(slider) ?? slider.value) !== slider.value);
    return dragged ?? sliders().find((slider) => slider === touched) ?? sliders()[0];
  };
}

export function listenToKeys(signal, act) {
  const lastSlider = followSliders(signal);
  const onKey = (event) => {
    const { key, target, shiftKey } = event;
    const menu = document.querySelector("dialog.menu[open]");
    const hasOwnArrows = target.closest("[type=range], select, canvas, dialog, .cm-editor, textarea");
    const slider = shiftKey && !hasOwnArrows && lastSlider();
    const action = actionOf(event);
    if (["Enter", "Escape"].includes(key) && target.matches(key === "Enter" ? "input[type=text]" : "input[type=text], textarea")) {
      target.blur(); // Or the clicker's "." would be typed there.
    }
    if (!action && !(key in ARROWS && slider)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keyup") return;
    if (menu && key in ARROWS) return moveInMenu(menu, key);
    if (action) return act(action);
    slider.focus();
    slider.stepUp(ARROWS[key]);
    slider.dispatchEvent(new Event("input"));
  };
  // On the way down, before any control has seen it. Space presses a button when it is let go.
  for (const type of ["keydown", "keyup"]) addEventListener(type, onKey, { capture: true, signal });
}
