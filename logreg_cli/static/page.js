// A lesson's page: its predictions, its code cells and its download.

import { element } from "../outputs.js";
import { CodeCell } from "./cell.js";
import { downloadNotebook } from "./download.js";
import { Session } from "./session.js";
import { Store } from "./store.js";

const lesson = JSON.parse(document.getElementById("lesson").textContent);
const sectionOf = (id) => document.querySelector(`[data-cell="${CSS.escape(id)}"]`);

// Returns the function that takes the warning away.
function warn(text) {
  const notices = document.querySelector(".notices");
  const notice =
    [...notices.children].find((shown) => shown.textContent === text) ??
    notices.appendChild(element("p", {}, text));
  return () => notice.remove();
}

const store = new Store(lesson.name, () =>
  warn("This browser refuses to store your answers. Download the notebook before you leave."),
);
const cells = lesson.cells.map((about) => new CodeCell(about, sectionOf(about.id), store));
if (lesson.python) new Session(lesson.python, cells, warn);
store.test();

function keepPick(id) {
  const options = [...sectionOf(id).querySelectorAll(".option")];
  const textOf = (option) => option.lastChild.textContent;
  const show = () => {
    // By its text first, in case a new edition of the lesson has the options in another order.
    const { letter, text } = store.get("pick", id) ?? {};
    const picked =
      options.find((option) => textOf(option) === text) ??
      options.find((option) => option.dataset.letter === letter);
    for (const option of options) option.setAttribute("aria-pressed", option === picked);
  };
  const keep = (option) => store.set("pick", id, { letter: option.dataset.letter, text: textOf(option) });
  for (const option of options) {
    option.addEventListener("click", () => keep(option));
    if (option.matches("[aria-pressed=true]")) keep(option); // Picked before this script arrived.
  }
  store.watch("pick", id, show);
  show();
}
Object.keys(lesson.questions).forEach(keepPick);

const strays = store
  .cells("code")
  .filter((id) => !cells.some((cell) => cell.id === id))
  .map((id) => store.get("code", id)?.source)
  .filter((source) => typeof source === "string");
if (strays.length) {
  const blocks = strays.map((source) => element("div", { className: "highlight" }, element("pre", {}, source)));
  const summary = element("summary", {}, "Your code from cells that this lesson no longer has");
  document.querySelector("article").append(element("details", { className: "strays" }, summary, ...blocks));
}

for (const link of document.querySelectorAll("a.download")) {
  link.onclick = (event) => {
    event.preventDefault();
    const picks = Object.entries(lesson.questions).map(([question, pick]) => [
      pick,
      sectionOf(question).querySelector("[aria-pressed=true]")?.dataset.letter,
    ]);
    const edits = cells.filter((cell) => cell.edited).map((cell) => [cell.id, cell.source]);
    downloadNotebook(link, new Map(picks), new Map(edits), strays).catch(() =>
      warn("The notebook could not be fetched. Check the connection, and reload the page."),
    );
  };
}
