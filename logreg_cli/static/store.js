// What a learner's browser keeps. docs/site.md describes the format.
// Each item has a key of its own, so that two tabs never write over each other's work.

const VERSION = 1;
const COURSE = new URL(".", location.href).pathname;

export class Store {
  #unsaved = new Map();

  // `onRefused` is called when the browser will not keep something. It then lasts until a reload.
  constructor(lesson, signal, onRefused = () => {}) {
    this.prefix = `logreg:${VERSION}:${COURSE}:${lesson}:`;
    Object.assign(this, { signal, onRefused });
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
    const onChange = ({ key }) => [null, this.#key(kind, cell)].includes(key) && listener();
    addEventListener("storage", onChange, { signal: this.signal });
  }

  #key(kind, cell) {
    return `${this.prefix}${kind}:${cell}`;
  }
}

// For presenting, and for a local Python: it neither reads nor writes what the browser keeps.
export class ForgetfulStore {
  #items = new Map();
  get = (kind, cell) => this.#items.get(`${kind}:${cell}`);
  set = (kind, cell, value) => this.#items.set(`${kind}:${cell}`, value);
  cells = () => [];
  test() {}
  watch() {}
}
