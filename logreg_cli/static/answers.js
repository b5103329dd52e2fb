// A homework's written answers. They are stored as edits of their cells, as code is.

import { element } from "../../logreg_lib/live/dom.js";
import { sectionOf } from "./marks.js";

export function keepAnswer(store, lesson, [cell, original], number) {
  const place = { lesson, kind: "code", cell };
  const box = element("textarea", { rows: 6, placeholder: original, ariaLabel: `Written answer ${number + 1}` });
  const earlier = element("select", { ariaLabel: "Earlier answers" });
  let draft;
  box.oninput = () => (draft = store.add(place, { source: box.value, original }, draft) ?? draft);
  earlier.onchange = () => store.add(place, { source: earlier.value, original });
  sectionOf(cell).replaceChildren(box, element("div", { className: "tools" }, earlier));
  store.watch(() => {
    const latest = store.history(place).at(-1)?.source ?? "";
    if (box.value !== latest) [box.value, draft] = [latest, null];
    offerVersions(earlier, store.history(place), latest);
  });
}

// Fills a menu with the learner's other versions of a cell, the newest first.
export function offerVersions(menu, history, current) {
  const others = history.filter(({ source, original }) => ![current, original, ""].includes(source));
  const distinct = [...new Set(others.map(({ source }) => source).reverse())];
  const options = distinct.map((source, age) => new Option(`Version ${distinct.length - age}`, source));
  menu.replaceChildren(new Option(menu.ariaLabel), ...options);
  menu.hidden = !options.length;
}
