// A reader's answers, kept in localStorage. docs/browser.md gives the format.

const PREFIX = "drawing-the-line:answer:";

const unsaved = new Set(); // answers that storage has refused

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

/** One exercise's answer: { code, passed, beforeReset }. */
export class SavedAnswer {
  /** Calls onChange whenever the answer changes, here or in another tab. */
  constructor(label, starter, onChange) {
    this.key = PREFIX + label;
    this.onChange = onChange;
    this.value = this.read() ?? { code: starter, passed: false };
    // A page restored by the Back button has missed the storage events.
    for (const type of ["storage", "pageshow"]) {
      addEventListener(type, () => this.follow());
    }
  }

  get isSaved() {
    return !unsaved.has(this);
  }

  read() {
    try {
      const value = JSON.parse(localStorage.getItem(this.key));
      return typeof value.code === "string" ? value : undefined;
    } catch {
      return undefined; // There is none, or storage is blocked.
    }
  }

  /** Take up another tab's answer, so that this tab never overwrites it. */
  follow() {
    const value = this.read();
    if (value && this.isSaved) {
      this.value = value;
      this.onChange();
    }
  }

  update(changes) {
    this.value = { ...this.value, ...changes };
    try {
      localStorage.setItem(this.key, JSON.stringify(this.value));
      unsaved.delete(this);
    } catch {
      unsaved.add(this); // Storage is full or blocked.
    }
    this.onChange();
  }
}
