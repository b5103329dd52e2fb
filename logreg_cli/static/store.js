// A learner's work, as the browser keeps it. docs/development.md describes the format.
// Each history has a key of its own, so that two tabs never write over each other's work.

const prefixOf = (version) => `logreg:${version}:${new URL(".", location.href).pathname}:`;
const PREFIX = prefixOf(2);
const keyOf = ({ lesson, kind, cell }) => PREFIX + JSON.stringify([lesson, kind, cell]);
const textsOf = ({ letter, text, status, mistake, source, original }) =>
  JSON.stringify([letter, text, status, mistake, source, original]);

function keysUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export class Store {
  #unsaved = new Map();
  #listeners = [];

  // `onRefused` is called when the browser will not keep something. It then lasts until a reload.
  // Without it, the store neither reads nor writes what the browser keeps, as for presenting.
  constructor(signal, onRefused) {
    this.onRefused = onRefused;
    if (!onRefused) return;
    for (const change of ["storage", "pageshow"]) addEventListener(change, () => this.#tell(), { signal });
    this.#write(`${PREFIX}test`, []); // Find out now, before there is work to lose.
    this.#upgrade();
  }

  // The entries at a place, {lesson, kind, cell}, oldest first.
  history(place) {
    return this.#entriesOf(keyOf(place));
  }

  everything() {
    const keys = new Set([...(this.onRefused ? keysUnder(PREFIX) : []), ...this.#unsaved.keys()]);
    return [...keys].sort().flatMap((key) => this.#entriesOf(key));
  }

  // Add an entry, unless the last one says the same. The entry `superseded` gives way to it.
  add(place, texts, superseded, now = Date.now()) {
    const history = this.history(place);
    const last = history.at(-1);
    if (last && textsOf(last) === textsOf(texts)) return;
    const entry = { ...place, ...texts, at: Math.max(now, (last?.at ?? 0) + 1) };
    this.#write(keyOf(place), [...history.filter(({ at }) => at !== superseded?.at), entry]);
    this.#tell();
    return entry;
  }

  merge(entries) {
    for (const [key, arriving] of Map.groupBy(entries, keyOf)) {
      const unique = new Map([...this.#entriesOf(key), ...arriving].map((each) => [each.at + textsOf(each), each]));
      this.#write(key, [...unique.values()].sort((a, b) => a.at - b.at));
    }
    this.#tell();
  }

  // Call `listener` now, and after each change, in this tab or in another.
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }

  #entriesOf(key) {
    const entries = this.#unsaved.get(key) ?? (this.onRefused && read(key));
    return Array.isArray(entries) ? entries : [];
  }

  #write(key, entries) {
    this.#unsaved.set(key, entries);
    if (!this.onRefused) return;
    try {
      localStorage.setItem(key, JSON.stringify(entries));
      this.#unsaved.delete(key);
    } catch {
      this.onRefused();
    }
  }

  // Version 1 kept one value for each place, and no times.
  #upgrade() {
    const prefix = prefixOf(1);
    for (const key of keysUnder(prefix).sort()) {
      const [, lesson, kind, cell] = key.slice(prefix.length).match(/^(.*):(pick|code|solved):(.*)$/) ?? [];
      const { letter, text, source, original, proven } = read(key) ?? {};
      const add = (kind, texts) => this.add({ lesson, kind, cell }, texts, null, 0);
      const checked = this.history({ lesson, kind: "proven", cell }).at(-1)?.source ?? "";
      if (kind === "pick" && letter) add("pick", { letter, text: text ?? "" });
      if (kind === "code" && typeof source === "string") add("code", { source, original: original ?? "" });
      if (kind === "code" && proven) add("proven", { source: proven });
      if (kind === "solved") add("verdict", { status: "Correct", mistake: "", source: checked });
      if (!this.#unsaved.size) localStorage.removeItem(key);
    }
  }
}
