// A reader's answers, kept in localStorage. docs/browser.md gives the format.

export const PREFIX = "drawing-the-line:answer:";

const unsaved = new Set(); // answers that storage has refused

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

/** Whether a value has what every saved answer has. */
export const isAnswer = (value) => typeof value?.code === "string";

/** The answer that is stored under a key, if there is one. */
export function read(key) {
  try {
    const value = JSON.parse(localStorage.getItem(key));
    return isAnswer(value) ? value : undefined;
  } catch {
    return undefined; // It is damaged, or storage is blocked.
  }
}

/** The texts that an answer has put aside, the latest first. */
export function earlier({ beforeReset, older }) {
  const texts = [beforeReset, ...(Array.isArray(older) ? older : [])];
  return texts.filter((text) => typeof text === "string");
}

/** The last text of an answer that passed its check, if any did. */
export const lastPassed = ({ code, passed, solved }) =>
  passed ? code : solved;

/** Whether a text adds nothing to the starter. */
export const isBlank = (text, starter) =>
  text.replace(/\s/g, "") === starter.replace(/\s/g, "");

/** The fields that keep these texts beside `code`, each once. */
export function putAside(texts, code, starter) {
  const [beforeReset, ...older] = new Set(
    texts.filter((text) => text !== code && !isBlank(text, starter)),
  );
  return { beforeReset, older: older.length ? older : undefined };
}

/** One exercise's answer, and the earlier ones that Reset has put aside. */
export class SavedAnswer {
  /** Calls onChange whenever the answer changes, here or in another tab. */
  constructor(label, starter, onChange) {
    this.key = PREFIX + label;
    this.starter = starter;
    this.onChange = onChange;
    this.value = read(this.key) ?? { code: starter, passed: false };
    // A page restored by the Back button has missed the storage events.
    for (const type of ["storage", "pageshow"]) {
      addEventListener(type, () => this.follow());
    }
  }

  get isSaved() {
    return !unsaved.has(this);
  }

  /** Take up another tab's answer, so that this tab never overwrites it. */
  follow() {
    const value = read(this.key);
    if (value && this.isSaved) {
      this.value = value;
      this.onChange();
    }
  }

  /** The answers that have been put aside, the latest first. */
  get earlier() {
    return earlier(this.value);
  }

  /** Change the text. Returning to one that has passed brings its tick back. */
  edit(code, changes = {}) {
    const solved = lastPassed(this.value);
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
    this.edit(code, putAside(texts, code, this.starter));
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
