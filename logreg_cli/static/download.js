// The lesson as a notebook, with the learner's work in it.

import { element } from "./outputs.js";

function withPick(source, letter) {
  const call = source.replace(/,\s*picked\s*=\s*["']\w["']/, "");
  return call.replace(/,?\s*\)(\s*(#.*)?\s*)$/, `, picked="${letter}")$1`);
}

async function downloadNotebook(link, questions, cells, strays) {
  const edits = new Map(cells.filter((cell) => cell.edited).map((cell) => [cell.id, cell.source]));
  const notebook = await (await fetch(link.href)).json();
  const unrun = { outputs: [], execution_count: null };
  for (const cell of notebook.cells) {
    const letter = questions.get(cell.id)?.querySelector("[aria-pressed=true]")?.dataset.letter;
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

// `questions` are by the ids of their `pick` cells. `strays` is code whose cells have gone.
export function offerDownload(questions, cells, strays, warn) {
  const link = document.querySelector(".bar .download");
  link.hidden = false;
  link.onclick = (event) => {
    event.preventDefault();
    downloadNotebook(link, questions, cells, strays).catch(() =>
      warn("The notebook could not be fetched. Check the connection, and reload the page."),
    );
  };
}
