// The contents page: how far the learner has come in each lesson.

import { Store } from "./store.js";

function showProgress() {
  for (const card of document.querySelectorAll("[data-lesson]")) {
    const store = new Store(card.dataset.lesson);
    const count = (kind, ids) => {
      const cells = ids.split(" ").filter(Boolean);
      return [cells.filter((id) => store.get(kind, id)).length, cells.length];
    };
    const [picked, questions] = count("pick", card.dataset.questions);
    const [solved, exercises] = count("solved", card.dataset.exercises);
    if (!picked && !solved) continue;
    const parts = [questions && `${picked} of ${questions} predicted`, exercises && `${solved} of ${exercises} solved`];
    card.querySelector(".tally").textContent = parts.filter(Boolean).join(" · ");
    Object.assign(card.querySelector("progress"), { hidden: false, max: questions + exercises, value: picked + solved });
  }
}

export function openContents(signal) {
  for (const change of ["pageshow", "storage"]) addEventListener(change, showProgress, { signal });
  showProgress();
}
