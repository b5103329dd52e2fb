// A lesson's page: its predictions, its code cells and its download, to read or as slides.

import { CodeCell } from "./cell.js";
import { offerDownload } from "./download.js";
import { element } from "./outputs.js";
import { Session } from "./session.js";
import { ForgetfulStore, Store } from "./store.js";

const REFUSED = "This browser refuses to store your answers. Download the notebook before you leave.";

const sectionOf = (id) => document.querySelector(`[data-cell="${CSS.escape(id)}"]`);

// Returns the function that takes the warning away.
function warn(text) {
  const notices = document.querySelector(".notices");
  const notice =
    [...notices.children].find((shown) => shown.textContent === text) ??
    notices.appendChild(element("p", {}, text));
  return () => notice.remove();
}

function keepPick(id, store) {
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

// The learner's code from cells that the lesson no longer has.
function showStrays(cells, store) {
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
  return strays;
}

// The slides open where the reader is, and the page where the slides were.
function offerSlides() {
  const link = document.querySelector(".bar .present");
  const blocks = [...document.querySelectorAll("[data-slide]")];
  link.hidden = false;
  link.onclick = () => {
    const top = link.getBoundingClientRect().bottom;
    link.hash = blocks.find((block) => block.getBoundingClientRect().bottom > top)?.dataset.slide ?? "";
  };
  const wanted = location.hash.slice(1).split("/")[0];
  if (wanted !== "start" && !scrollY) blocks.find((block) => block.dataset.slide === wanted)?.scrollIntoView();
}

// `signal` aborts when the reader goes to another page.
export async function openLesson(signal) {
  const lesson = JSON.parse(document.getElementById("lesson").textContent);
  const isLocal = lesson.python?.isLocal;
  const view = new URLSearchParams(location.search).get("view") ?? (isLocal ? "slides" : "page");
  const slides = view === "slides" && (await import("./slides/slides.js"));
  if (signal.aborted) return;

  const keepsWork = !slides && !isLocal;
  const store = keepsWork ? new Store(lesson.name, signal, () => warn(REFUSED)) : new ForgetfulStore();
  const needed = lesson.cells.filter((about) => !slides || about.runsOnSlides);
  const cells = needed.map((about) => new CodeCell(about, sectionOf(about.id), store));
  if (lesson.python) new Session(lesson.python, cells, warn, signal);
  if (slides) return slides.present(lesson.slides, lesson.python ? cells : [], signal);

  store.test();
  document.querySelector("footer .kept").hidden = !keepsWork;
  for (const id in lesson.questions) keepPick(id, store);
  const questions = Object.entries(lesson.questions).map(([id, pick]) => [pick, sectionOf(id)]);
  offerDownload(new Map(questions), cells, showStrays(cells, store), warn);
  offerSlides();
}
