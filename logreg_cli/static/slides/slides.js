// Presents a lesson: which slide is showing, the address, the footer and the menu.

import { codePanel } from "./editor.js";
import { keepFitted } from "./fit.js";
import { listenToKeys } from "./keys.js";
import { buildStage } from "./stage.js";
import { countSteps, showStep } from "./steps.js";

// What is too long even at the smallest size is paged through before the slide is left.
function scrolled(slide, direction) {
  const before = slide.scrollTop;
  slide.scrollTop += direction * 0.8 * slide.clientHeight;
  return Math.abs(slide.scrollTop - before) > 2;
}

function goToNeighbor(side, hash) {
  const link = document.querySelector(`.neighbors .${side}`);
  if (link) Object.assign(link, { hash }).click();
}

export function present(plan, cells, signal) {
  const parts = buildStage(plan);
  const { slides, menu, editor, blank } = parts;
  let place = 0;
  let step = 0;
  const layOut = keepFitted(parts.stage, signal, () => showStep(slides[place], step));

  function show(newPlace, newStep) {
    document.activeElement.blur();
    [place, step] = [newPlace, newStep];
    slides.forEach((slide, index) => (slide.hidden = index !== place));
    parts.count.textContent = `${place + 1} / ${slides.length}`;
    parts.leave.hash = slides[place].dataset.id;
    history.replaceState(null, "", `#${slides[place].dataset.id}${step ? `/${step}` : ""}`);
    layOut();
  }

  function showAddress() {
    const [id, wanted] = location.hash.slice(1).split("/");
    const found = Math.max(0, slides.findIndex((slide) => slide.dataset.id === id));
    show(found, Math.min(Math.max(0, parseInt(wanted) || 0), countSteps(slides[found]) - 1));
  }

  function next() {
    if (scrolled(slides[place], 1)) return;
    if (step + 1 < countSteps(slides[place])) show(place, step + 1);
    else if (place + 1 < slides.length) show(place + 1, 0);
    else goToNeighbor("next", "start");
  }

  function back() {
    if (scrolled(slides[place], -1)) return;
    if (step > 0) show(place, step - 1);
    else if (place > 0) show(place - 1, countSteps(slides[place - 1]) - 1);
    else goToNeighbor("previous", "end");
  }

  // The formula that was last shown, or else the last code of any kind.
  function cellInHand() {
    const past = slides.slice(0, place + 1);
    const shown = cells.filter(({ section }) => past.some((slide) => slide.contains(section)));
    return shown.findLast(({ tags }) => tags.includes("formula")) ?? shown.at(-1);
  }

  const openEditor = codePanel(editor, cells);
  const actions = {
    next,
    back,
    blank: () => (blank.hidden = false),
    menu: () => menu.showModal(),
    edit: () => cells.length && openEditor(cellInHand()),
  };
  // On a blank screen, or over a dialog, a key only brings the slide back.
  listenToKeys(signal, (action) => {
    const isCovered = !blank.hidden || menu.open || editor.open;
    blank.hidden = true;
    menu.close();
    editor.close();
    if (!isCovered) actions[action]();
  });
  blank.onclick = () => (blank.hidden = true);
  parts.next.onclick = next;
  parts.back.onclick = back;
  parts.openMenu.onclick = actions.menu;
  parts.openEditor.onclick = actions.edit;
  parts.openEditor.hidden = !cells.length;
  menu.onclick = ({ target }) => target.matches("dialog, a, a *") && menu.close();
  // An address of another page is not for these slides, though they are still showing.
  const { pathname, search } = location;
  const isHere = () => location.pathname === pathname && location.search === search;
  addEventListener("hashchange", () => isHere() && showAddress(), { signal });
  showAddress();
}
