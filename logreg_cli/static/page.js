// Opens a page: the contents, or a lesson to read or to present.

import { element } from "../../logreg_lib/live/dom.js";
import { keepAnswer } from "./answers.js";
import { CodeCell } from "./cell.js";
import { showContents } from "./contents.js";
import { downloadNotebook } from "./download.js";
import { keepPicks, picksOf, sectionOf, showProgress } from "./marks.js";
import { offerRecord } from "./record.js";
import { Session } from "./session.js";
import { Store } from "./store.js";

const REFUSED = "This browser refuses to store your answers. Press Save my work, at the end of the page, before you leave.";

// Returns the function that takes the warning away.
function warn(text) {
  const notices = document.querySelector(".notices");
  const notice =
    [...notices.children].find((shown) => shown.textContent === text) ??
    notices.appendChild(element("p", {}, text));
  return () => notice.remove();
}

// The learner's latest code, by the ids of its cells.
function editsIn(store, lesson) {
  const code = store.everything().filter((entry) => entry.lesson === lesson && entry.kind === "code");
  const latest = new Map(code.map((entry) => [entry.cell, entry]));
  return [...latest.values()].filter(({ source, original }) => source !== original).map(({ cell, source }) => [cell, source]);
}

function showStrays(store, lesson) {
  const strays = editsIn(store, lesson.id).filter(([id]) => !sectionOf(id));
  if (!strays.length) return;
  const blocks = strays.map(([, source]) => element("div", { className: "highlight" }, element("pre", {}, source)));
  const summary = element("summary", {}, "Your code from cells that this lesson no longer has");
  document.querySelector("article").append(element("details", { className: "strays" }, summary, ...blocks));
}

function offerDownload(store, { id, questions }) {
  const link = document.querySelector(".bar .download");
  link.hidden = false;
  link.onclick = (event) => {
    event.preventDefault();
    const picks = questions.map((each) => [each, picksOf(store, id, each).at(-1)]).filter(([, letter]) => letter);
    downloadNotebook(link, picks, editsIn(store, id)).catch(() =>
      warn("The notebook could not be fetched. Check the connection, and reload the page."),
    );
  };
}

// The slides open where the reader is, and the page where the slides were.
function offerSlides() {
  const link = document.querySelector(".bar .present");
  const blocks = [...document.querySelectorAll("[data-slide]")];
  link.hidden = false;
  link.onclick = () => {
    link.hash = blocks.find((block) => block.getBoundingClientRect().bottom > innerHeight / 3)?.dataset.slide ?? "";
  };
  const wanted = location.hash.slice(1).split("/")[0];
  if (wanted !== "start" && !scrollY) blocks.find((block) => block.dataset.slide === wanted)?.scrollIntoView();
}

// `signal` aborts when the reader goes to another page.
export async function openPage(signal) {
  const lesson = JSON.parse(document.getElementById("lesson")?.textContent ?? null);
  const isLocal = document.body.classList.contains("local");
  const view = new URLSearchParams(location.search).get("view") ?? (isLocal ? "slides" : "page");
  const slides = lesson && view === "slides" && (await import("./slides/slides.js"));
  if (signal.aborted) return;

  const keepsWork = !slides && !isLocal;
  const store = new Store(signal, keepsWork && (() => warn(REFUSED)));
  if (keepsWork) offerRecord(store, document.querySelector(lesson ? "main" : ".hero > div"));
  if (!lesson) return store.watch(() => showContents(store));

  const needed = lesson.cells.filter((about) => !slides || about.runsOnSlides);
  const cells = needed.map((about) => new CodeCell(about, sectionOf(about.id), store, lesson.id));
  if (lesson.python) new Session(lesson.python, cells, warn, signal);
  if (slides) return slides.present(lesson.slides, lesson.python ? cells : [], signal);

  for (const question of lesson.questions) keepPicks(store, lesson.id, question);
  lesson.answers.forEach((answer, number) => keepAnswer(store, lesson.id, answer, number));
  showProgress(store, lesson);
  showStrays(store, lesson);
  offerDownload(store, lesson);
  offerSlides();
}
