// Rearranges a lesson's page as slides. ../../page/deck.py has marked what goes where.

import { element } from "../../../logreg_lib/live/dom.js";

const KEYS = {
  "PageDown → ↓ Space": "next",
  "PageUp ← ↑": "back",
  "B or .": "blank the screen",
  "Shift + arrows": "move the slider that you last touched",
  M: "this menu",
  E: "edit the code",
};

const marked = (name, id) => document.querySelectorAll(`[data-${name}="${CSS.escape(id)}"]`);
const box = (className, ...children) => element("div", { className }, ...children);
const button = (className, text, ariaLabel = null) => element("button", { type: "button", className, ariaLabel }, text);

function answeredQuestion([cell, letter]) {
  const question = box("asked", ...marked("cell", cell)[0].cloneNode(true).children);
  for (const option of question.querySelectorAll(".option")) {
    option.disabled = true;
    option.dataset.right = option.dataset.letter === letter;
  }
  return question;
}

function slideOf({ id, kind, heading, answers }) {
  const content = box("content", box("body", ...marked("slide", id)));
  const beside = answers ? [answeredQuestion(answers)] : marked("beside", id);
  if (beside.length) content.append(box("beside", ...beside));
  if (kind === "answer") content.querySelectorAll("details").forEach((details) => (details.open = true));
  const slide = element("section", { className: `slide ${kind}`, hidden: true }, content);
  if (heading) slide.prepend(element("h2", { innerHTML: heading }));
  slide.dataset.id = id;
  return slide;
}

// Returns the parts of the stage by their names.
export function buildStage(plan) {
  const main = element("main");
  document.body.append(main);
  for (const slide of [{ id: "start", kind: "title" }, ...plan, { id: "end", kind: "title" }]) {
    main.append(slideOf(slide));
  }
  const keys = Object.entries(KEYS).map(([key, use]) => element("span", {}, element("kbd", {}, key), ` ${use}`));
  const links = element("nav", {}, document.querySelector("template.menu").content);
  const parts = {
    openMenu: button("open-menu", `☰ ${document.title}`),
    openEditor: button("open-editor", "Edit code"),
    leave: element("a", { href: "?view=page" }, "Read as a page"),
    back: button("back", "‹", "Back"),
    count: element("span"),
    next: button("next", "›", "Next"),
    menu: element("dialog", { className: "menu", ariaLabel: "Lessons and sections" }, links, element("p", {}, ...keys)),
    editor: element("dialog", { className: "editor", ariaLabel: "The lesson's code" }),
    blank: element("div", { className: "blank", hidden: true }),
  };
  const { openMenu, openEditor, leave, back, count, next, menu, editor, blank } = parts;
  const status = document.querySelector(".bar .status") ?? box("status");
  const footer = element("footer", {}, openMenu, status, openEditor, leave, back, count, next);
  const stage = box("stage", main, document.querySelector(".notices"), footer);
  // What is on no slide stays in the page, out of sight, since its cells may still run.
  for (const rest of document.body.children) rest.hidden = true;
  document.body.append(stage, menu, editor, blank);
  return { ...parts, stage, slides: [...main.children] };
}
