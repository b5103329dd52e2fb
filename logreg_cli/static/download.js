// The lesson as a notebook, with the learner's work in it.

import { element } from "../outputs.js";

function withPick(source, letter) {
  const call = source.replace(/,\s*picked\s*=\s*["']\w["']/, "");
  return call.replace(/,?\s*\)(\s*(#.*)?\s*)$/, `, picked="${letter}")$1`);
}

// `picks` and `edits` are by cell id. `strays` is code whose cells the lesson no longer has.
export async function downloadNotebook(link, picks, edits, strays) {
  const notebook = await (await fetch(link.href)).json();
  const unrun = { outputs: [], execution_count: null };
  for (const cell of notebook.cells) {
    const letter = picks.get(cell.id);
    const source = letter ? withPick([cell.source].flat().join(""), letter) : edits.get(cell.id);
    if (source !== undefined) Object.assign(cell, { source, ...unrun });
  }
  const taken = new Set(notebook.cells.map((cell) => cell.id));
  for (const source of strays) {
    let number = 1;
    while (taken.has(`earlier-work-${number}`)) number++;
    taken.add(`earlier-work-${number}`);
    notebook.cells.push({ cell_type: "code", id: `earlier-work-${number}`, metadata: {}, source, ...unrun });
  }
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  element("a", { href: URL.createObjectURL(file), download: link.download }).click();
}
