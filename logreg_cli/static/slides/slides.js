// Runs a deck: which slide is showing, the address, the footer and the menu.

import { codeEditor } from "./editor.js";
import { fitSlide, fitStage, shrinkSlide } from "./fit.js";
import { listenToKeys } from "./keys.js";
import { startPython } from "./python.js";
import { countSteps, showStep } from "./steps.js";

// Not by id alone, since a lesson's own markup may use the same ones.
const part = (id) => [...document.querySelectorAll(`#${id}`)].find((node) => !node.closest("main"));
const deck = JSON.parse(part("deck").textContent);
const slides = [...document.querySelectorAll("main > .slide")];
const outputsOf = (cell) => document.querySelector(`.outputs[data-cell="${CSS.escape(cell)}"]`);
const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

let place = 0;
let step = 0;

function layOut() {
  showStep(slides[place], step);
  fitSlide(slides[place]);
}

function show(newPlace, newStep) {
  document.activeElement.blur();
  [place, step] = [newPlace, newStep];
  slides.forEach((slide, index) => (slide.hidden = index !== place));
  part("count").textContent = `${place + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${slides[place].dataset.id}${step ? `/${step}` : ""}`);
  layOut();
}

function showAddress() {
  const [id, wanted] = location.hash.slice(1).split("/");
  const found = Math.max(0, slides.findIndex((slide) => slide.dataset.id === id));
  show(found, Math.min(Math.max(0, parseInt(wanted) || 0), countSteps(slides[found]) - 1));
}

// What is too long even at the smallest size is paged through before the slide is left.
function scrolled(slide, direction) {
  const before = slide.scrollTop;
  slide.scrollTop += direction * 0.8 * slide.clientHeight;
  return Math.abs(slide.scrollTop - before) > 2;
}

function next() {
  if (scrolled(slides[place], 1)) return;
  if (step + 1 < countSteps(slides[place])) show(place, step + 1);
  else if (place + 1 < slides.length) show(place + 1, 0);
  else if (deck.next) location.assign(deck.next);
}

function back() {
  if (scrolled(slides[place], -1)) return;
  if (step > 0) show(place, step - 1);
  else if (place > 0) show(place - 1, countSteps(slides[place - 1]) - 1);
  else if (deck.previous) location.assign(deck.previous);
}

let stopPython = () => {};

function restart() {
  stopPython();
  stopPython = startPython(deck.cells, {
    outputsOf,
    onOutput: (cell) => slides[place].contains(outputsOf(cell)) && layOut(),
    onState(state, text) {
      document.body.dataset.python = state;
      part("status").textContent = part("status").title = text;
      part("restart").hidden = ["starting", "ready"].includes(state);
    },
  });
}

const openEditor = codeEditor(part("editor"), deck.cells, (changed) => {
  for (const { id, source } of changed) {
    const listing = outputsOf(id)?.closest(".code")?.querySelector("pre");
    listing?.replaceChildren(source);
  }
  restart();
});

// The formula that was last shown, or else the last code of any kind.
function cellInHand() {
  const past = slides.slice(0, place + 1);
  const shown = deck.cells.filter(({ id }) => past.some((slide) => slide.contains(outputsOf(id))));
  return shown.findLast((cell) => cell.isFormula) ?? shown.at(-1);
}

const actions = {
  next,
  back,
  blank: () => (part("blank").hidden = false),
  menu: () => part("menu").showModal(),
  edit: () => openEditor(cellInHand()),
};

// On a blank screen, or over a dialog, a key only brings the slide back.
listenToKeys((action) => {
  const isCovered = !part("blank").hidden || document.querySelector("dialog[open]");
  part("blank").hidden = true;
  closeDialogs();
  if (!isCovered) actions[action]();
});
part("blank").onclick = () => (part("blank").hidden = true);
part("next").onclick = next;
part("back").onclick = back;
part("restart").onclick = restart;
part("open-menu").onclick = actions.menu;
part("open-editor").onclick = actions.edit;
part("menu").onclick = ({ target }) => target.matches("dialog, a, a *") && closeDialogs();

for (const option of document.querySelectorAll(".question .option")) {
  option.onclick = () => {
    for (const other of option.parentElement.children) other.ariaPressed = other === option;
  };
}

// A readout may grow, a form may change, and a picture or a font may arrive late.
// A slider that is being dragged stays as it is until it is let go.
let isHeld = false;
const makeRoom = () => requestAnimationFrame(() => isHeld || shrinkSlide(slides[place]));
const growth = new ResizeObserver(makeRoom);
addEventListener("pointerdown", ({ target }) => (isHeld = target.matches("[type=range], canvas")), true);
for (const release of ["pointerup", "pointercancel"]) {
  addEventListener(release, () => {
    isHeld = false;
    makeRoom();
  });
}
for (const content of document.querySelectorAll(".slide > .content")) growth.observe(content);
document.fonts.addEventListener("loadingdone", layOut);
addEventListener("resize", () => {
  fitStage(part("stage"));
  layOut();
});
addEventListener("hashchange", showAddress);
// A browser may keep a page that was left, to come back to. Its Python need not wait for that.
addEventListener("pagehide", () => stopPython());
addEventListener("pageshow", ({ persisted }) => persisted && restart());

fitStage(part("stage"));
showAddress();
restart();
