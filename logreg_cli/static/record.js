// The learner's work as a file. logreg_lib/exercises/record.py reads and writes the same one.

import { button, element } from "../../logreg_lib/live/dom.js";

const HEADER = { format: "logreg-work", version: 2 };
const MOST_BYTES = 5e6;
// No file holds what is "proven", so that code from a file never runs unasked.
const TEXTS = new Map([
  ["pick", ["letter", "text"]],
  ["verdict", ["status", "mistake", "source"]],
  ["code", ["source", "original"]],
]);

export function saveFile(download, content) {
  const file = new Blob([JSON.stringify(content, null, 1)], { type: "application/octet-stream" });
  element("a", { href: URL.createObjectURL(file), download }).click();
}

function isEntry(entry) {
  const names = ["lesson", "cell", ...TEXTS.get(entry.kind)];
  return Number.isSafeInteger(entry.at) && names.every((name) => typeof entry[name] === "string");
}

async function entriesIn(file) {
  try {
    const { format, version, entries } = JSON.parse(await file.text());
    return format === HEADER.format && version === HEADER.version && entries.every(isEntry) && entries;
  } catch {
    return false;
  }
}

async function restore(file, store) {
  if (file.size > MOST_BYTES) return `That file is larger than ${MOST_BYTES / 1e6} MB. Nothing was changed.`;
  const entries = await entriesIn(file);
  if (!entries) return "That file is damaged, or was not made by Save my work. Nothing was changed.";
  store.merge(entries);
  return "That work is now added to what you had here. Its code runs only when you press Run.";
}

export function offerRecord(store, parent) {
  const outcome = element("p", { role: "status" });
  const picker = element("input", { type: "file", hidden: true });
  picker.onchange = async () => {
    outcome.textContent = await restore(picker.files[0], store);
    picker.value = "";
  };
  const save = () => saveFile("logreg-work.json", { ...HEADER, entries: store.everything().filter(({ kind }) => TEXTS.has(kind)) });
  const about = element("p", {}, "Your work stays in this browser, which may erase it. Save a copy to keep, move or hand in.");
  const buttons = [button("Save my work", save), button("Restore my work", () => picker.click())];
  parent.append(element("div", { className: "kept" }, about, ...buttons, picker, outcome));
}
