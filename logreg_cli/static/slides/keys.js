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

function isTyping({ target, key }) {
  if (target.closest?.("#editor")) return !key.startsWith("Page");
  if (!target.matches?.("input[type=text]")) return false;
  return target.closest(".logreg-explorer") ? /^[.e]$/i.test(key) : key.length === 1;
}

function actionOf(event) {
  const isLetter = /^[a-z]$/i.test(event.key);
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  const shifted = event.shiftKey && !isLetter && event.key !== "."; // French needs Shift for "."
  if (modified || shifted || isTyping(event)) return null;
  return ACTIONS[isLetter ? event.key.toLowerCase() : event.key];
}

export function listenToKeys(act) {
  const onKey = (event) => {
    const action = actionOf(event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "keydown") act(action);
    } else if (["Enter", "Escape"].includes(event.key) && event.target.matches("input[type=text]")) {
      event.target.blur(); // Or the clicker's "." would be typed there.
    }
  };
  // On the way down, before any control has seen it. Space presses a button when it is let go.
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onKey, true);
}
