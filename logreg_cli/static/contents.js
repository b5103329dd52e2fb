// The contents page: how far the learner has come in each lesson.

import { isSolved } from "./marks.js";

export function showContents(store) {
  for (const card of document.querySelectorAll("[data-lesson]")) {
    const { lesson } = card.dataset;
    const [questions, exercises] = [card.dataset.questions, card.dataset.exercises].map((ids) => ids.split(" ").filter(Boolean));
    const picked = questions.filter((cell) => store.history({ lesson, kind: "pick", cell }).length).length;
    const solved = exercises.filter((cell) => isSolved(store, lesson, cell)).length;
    if (!picked && !solved) continue;
    const parts = [[picked, questions, "predicted"], [solved, exercises, "solved"]].filter(([, all]) => all.length);
    card.querySelector(".tally").textContent = parts.map(([some, all, verb]) => `${some} of ${all.length} ${verb}`).join(" · ");
    Object.assign(card.querySelector("progress"), { hidden: false, max: questions.length + exercises.length, value: picked + solved });
  }
}
