// A reader's answers, kept in localStorage. docs/browser.md gives the format.

const PREFIX = "drawing-the-line:answer:";

const unsaved = new Set(); // answers that storage has refused

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

/** One exercise's answer, and the earlier ones that Reset has put aside. */
export class SavedAnswer {
  /** Calls onChange whenever the answer changes, here or in another tab. */
  constructor(label, starter, onChange) {
    this.key = PREFIX + label;
    this.starter = starter;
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

  /** The answers that have been put aside, the latest first. */
  get earlier() {
    const { beforeReset, older } = this.value;
    const texts = [beforeReset, ...(Array.isArray(older) ? older : [])];
    return texts.filter((text) => typeof text === "string");
  }

  /** Change the text. Returning to one that has passed brings its tick back. */
  edit(code, changes = {}) {
    const solved = this.value.passed ? this.value.code : this.value.solved;
    this.update({ code, passed: code === solved, solved, ...changes });
  }

  /** Record the verdict on the present text. */
  judge(passed) {
    const { code, solved } = this.value;
    this.update({
      passed,
      solved: passed || solved === code ? undefined : solved,
    });
  }

  /** Show `code`, and keep these other texts, each once. */
  replace(code, texts) {
    const kept = new Set(texts.filter((text) => text !== code));
    const isBlank = (text) =>
      text.replace(/\s/g, "") === this.starter.replace(/\s/g, "");
    const [beforeReset, ...older] = [...kept].filter((text) => !isBlank(text));
    this.edit(code, { beforeReset, older: older.length ? older : undefined });
  }

  reset() {
    this.replace(this.starter, [this.value.code, ...this.earlier]);
  }

  /** Bring back the latest earlier answer. The present one goes last. */
  restore() {
    this.replace(this.earlier[0], [...this.earlier, this.value.code]);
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
