// What a learner's browser keeps. docs/site.md describes the format.
// Each item has a key of its own, so that two tabs never write over each other's work.

const VERSION = 1;
const COURSE = new URL(".", location.href).pathname;

export class Store {
  #unsaved = new Map();

  // `onRefused` is called when the browser will not keep something. It then lasts until a reload.
  constructor(lesson, onRefused = () => {}) {
    this.prefix = `logreg:${VERSION}:${COURSE}:${lesson}:`;
    this.onRefused = onRefused;
  }

  get(kind, cell) {
    const key = this.#key(kind, cell);
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }

  // A value of null removes the item.
  set(kind, cell, value) {
    const key = this.#key(kind, cell);
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
      this.onRefused();
    }
  }

  cells(kind) {
    const start = this.#key(kind, "");
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(start));
      return keys.map((key) => key.slice(start.length)).sort();
    } catch {
      return [];
    }
  }

  // Find out now whether anything can be kept, before the learner has work to lose.
  test() {
    this.set("test", "", true);
    this.set("test", "", null);
  }

  // Call `listener` when another tab changes an item.
  watch(kind, cell, listener) {
    addEventListener("storage", ({ key }) => [null, this.#key(kind, cell)].includes(key) && listener());
  }

  #key(kind, cell) {
    return `${this.prefix}${kind}:${cell}`;
  }
}
