// A lesson's predictions, how they are marked, and the list at its end of what is done and missed.

import { element } from "../../logreg_lib/live/dom.js";

export const sectionOf = (id) => document.querySelector(`[data-cell="${CSS.escape(id)}"]`);

export const isSolved = (store, lesson, cell) => store.history({ lesson, kind: "verdict", cell }).at(-1)?.status === "Correct";

// The letters picked, oldest first. They go by their words, which a new edition may move.
// Version 1 of the store has those words as the page shows them.
export function picksOf(store, lesson, { id, options }) {
  const buttons = [...sectionOf(id).querySelectorAll(".option")];
  const letterOf = ({ text }) =>
    buttons.find((each) => [options[each.dataset.letter], each.lastChild.textContent].includes(text))?.dataset.letter;
  return store.history({ lesson, kind: "pick", cell: id }).map(letterOf).filter(Boolean);
}

// Returns the function that marks the letters picked, inside the folded answer.
function marker({ answer, right }) {
  const summary = sectionOf(answer).querySelector("summary");
  const notes = [...summary.parentElement.querySelectorAll("li")];
  const verdict = element("p", { className: "verdict" });
  summary.after(verdict);
  return (letters) => {
    const [first, last] = [letters[0], letters.at(-1)];
    verdict.hidden = !last;
    if (!last) return;
    const marked = last === right ? `✓ You picked ${last}, which is right.` : `✗ You picked ${last}, but the answer is ${right}.`;
    for (const note of notes) note.hidden = note.textContent.trim().startsWith(`${last}.`);
    const [, ...words] = notes.find((note) => note.hidden)?.cloneNode(true).childNodes ?? [];
    verdict.replaceChildren(element("strong", {}, marked), ...words, first === last ? "" : ` Your first pick was ${first}.`);
    verdict.dataset.right = last === right;
    summary.textContent = "Was I right?";
  };
}

export function keepPicks(store, lesson, question) {
  const buttons = [...sectionOf(question.id).querySelectorAll(".option")];
  const keep = ({ dataset: { letter } }) =>
    store.add({ lesson, kind: "pick", cell: question.id }, { letter, text: question.options[letter] });
  for (const each of buttons) {
    each.addEventListener("click", () => keep(each));
    if (each.matches("[aria-pressed=true]")) keep(each); // Picked before this script arrived.
  }
  const mark = question.right && marker(question);
  store.watch(() => {
    const letters = picksOf(store, lesson, question);
    for (const each of buttons) each.setAttribute("aria-pressed", each.dataset.letter === letters.at(-1));
    if (mark) mark(letters);
  });
}

export function showProgress(store, { id: lesson, questions, exercises }) {
  const item = (label, { id, title }) =>
    element("li", {}, label, element("a", { href: `#cell-${id}`, innerHTML: title }));
  const list = (heading, items) => (items.length ? [element("strong", {}, heading), element("ul", {}, ...items)] : []);
  store.watch(() => {
    const done = exercises.filter(({ id }) => isSolved(store, lesson, id));
    const missed = questions.filter((question) => {
      const letters = picksOf(store, lesson, question);
      return question.right && [letters[0], letters.at(-1)].some((letter) => letter && letter !== question.right);
    });
    const labeled = exercises.map((each) => item(done.includes(each) ? "✓ Done: " : "Left: ", each));
    document.querySelector(".progress").replaceChildren(
      ...list(`Exercises done: ${done.length} of ${exercises.length}`, labeled),
      ...list("Predictions to look at again", missed.map((each) => item("", each))),
    );
  });
}
