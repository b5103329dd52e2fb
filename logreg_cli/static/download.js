// The lesson as a notebook, with the learner's work in it.

import { saveFile } from "./record.js";

const sourceOf = (cell) => [cell?.source].flat().join("");

function withPick(source, letter) {
  const call = source.replace(/,\s*picked\s*=\s*["']\w["']/, "");
  return call.replace(/,?\s*\)(\s*(#.*)?\s*)$/, `, picked="${letter}")$1`);
}

// `picks` are [question, letter] pairs, and `edits` has sources by their cells' ids.
// The notebook may be of a newer edition than the page.
export async function downloadNotebook(link, picks, edits) {
  const notebook = await (await fetch(link.href)).json();
  const cells = new Map(notebook.cells.map((cell) => [cell.id, cell]));
  const unrun = { outputs: [], execution_count: null };
  for (const [{ id, pick, options }, letter] of picks) {
    const isSame = sourceOf(cells.get(id.split(".")[0])).split("\n").some((line) => line.includes(`${letter}.`) && line.endsWith(options[letter]));
    if (isSame && cells.has(pick)) Object.assign(cells.get(pick), unrun, { source: withPick(sourceOf(cells.get(pick)), letter) });
  }
  for (const [id, source] of edits) {
    if (cells.has(id)) Object.assign(cells.get(id), cells.get(id).outputs && unrun, { source });
    else notebook.cells.push({ cell_type: "code", id: `earlier-${id}`.slice(0, 64), metadata: {}, source, ...unrun });
  }
  for (const cell of notebook.cells) {
    if (cell.metadata.tags?.includes("progress")) Object.assign(cell, unrun);
  }
  saveFile(link.download, notebook);
}
