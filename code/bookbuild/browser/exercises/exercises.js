// Brings each exercise's controls to life. The markup is in answer.html.

import { callOnce } from "../python/client.js";
import { download, manifest } from "../python/download.js";
import { apology, load } from "../python/loading.js";
import { scriptAddress } from "../python/scripts.js";
import { SavedAnswer } from "./saved.js";

const PATIENCE = 5000; // milliseconds before a check is called slow
const SLOW =
  "Still running. It may be in a loop that never ends: check that each " +
  "while condition can become false. Wait, or press Stop.";
const CRASHED =
  "Python crashed, most likely because it ran out of memory. Look for a " +
  "loop that keeps adding to a list, or for a very large array.";

let checking; // the AbortController of the one check that may run at a time
let editorScript; // its address, once it is downloaded

async function importEditor() {
  if (!editorScript) {
    const bytes = await download([(await manifest()).editor])[0];
    editorScript ??= scriptAddress(bytes);
  }
  return import(editorScript);
}

class Exercise {
  constructor(root) {
    this.root = root;
    // The starter, as printed. What it printed stays in view.
    this.cell = root.previousElementSibling.querySelector(".cell_input");
    this.verb = this.part("check").textContent; // "Check" or "Run"
    this.invitation = this.part("open").textContent;
    this.starter = root.dataset.starter;
    this.saved = new SavedAnswer(root.dataset.label, this.starter, () =>
      this.render(),
    );
    this.part("python-off").remove();
    for (const button of root.querySelectorAll("button")) {
      button.disabled = false;
      button.addEventListener("click", () => {
        if (button.ariaDisabled !== "true") this[button.name]();
      });
    }
    this.render();
  }

  part(name) {
    return this.root.querySelector(`.${name}, [name=${name}]`);
  }

  render() {
    const { code, passed } = this.saved.value;
    const begun = code !== this.starter;
    const open = Boolean(this.editor);
    this.editor?.show(code);
    if (this.judged !== undefined && this.judged !== code) this.say("");
    this.cell.hidden = open || begun;
    this.part("answer-saved").hidden = open || !begun;
    this.part("answer-saved").textContent = code;
    this.part("answer-closed").hidden = open;
    this.part("answer-open").hidden = !open;
    this.part("open").textContent = begun
      ? "Edit your answer"
      : this.invitation;
    this.part("reset").ariaDisabled = !begun && !this.running;
    this.part("restore").hidden = this.saved.earlier.length === 0;
    this.part("restore").textContent = begun ? "Earlier answer" : "Undo reset";
    this.part("check").ariaDisabled = Boolean(this.running);
    this.part("stop").ariaDisabled = !this.running;
    this.part("answer-tick").hidden = !passed;
    this.part("answer-unsaved").hidden = this.saved.isSaved;
  }

  /** A verdict on the text `judged` goes when that text changes. */
  say(message, kind = "", judged = undefined) {
    this.judged = judged;
    this.part("answer-verdict").textContent = message;
    this.part("answer-verdict").dataset.kind = kind;
  }

  async open() {
    this.say("Loading the editor…");
    try {
      const { createEditor } = await importEditor();
      this.editor ??= createEditor(this.part("answer-editor"), {
        code: this.saved.value.code,
        attributes: {
          "aria-label": this.root.ariaLabel,
          "aria-describedby": this.part("answer-keys").id,
        },
        onEdit: (code) => this.saved.edit(code),
        onCheck: () => this.check(),
      });
    } catch (error) {
      return this.say(apology("The editor did not load", error, "the button"));
    }
    this.say("");
    this.render();
    this.editor.focus();
    await this.loadPython(); // while the reader types
  }

  /** Whether Python is ready. If it is not, the reader has been told. */
  async loadPython() {
    try {
      await load(this.root);
      return true;
    } catch (error) {
      this.say(apology("Python did not load", error, this.verb));
      return false;
    }
  }

  async check() {
    checking?.abort();
    checking = new AbortController();
    const { signal } = checking;
    const { code } = this.saved.value;
    const { checker, name } = this.root.dataset;
    const output = this.part("answer-output");
    const traceback = this.part("answer-traceback");
    let timer;
    const finish = (...verdict) => {
      clearTimeout(timer);
      if (this.running?.signal !== signal) return;
      this.running = undefined;
      if (verdict.length) this.say(...verdict);
      this.render();
    };
    signal.onabort = () => finish("Stopped. Your code is as you left it.");
    this.running = checking;
    output.textContent = traceback.textContent = "";
    this.say(checker ? "Checking…" : "Running…");
    this.render();
    await new Promise(setTimeout); // Let an aborted check end its worker.
    if (!(await this.loadPython()) || signal.aborted) return finish();
    timer = setTimeout(() => this.say(SLOW, "slow"), PATIENCE);
    try {
      const result = await callOnce("check", [code, checker, name], {
        signal,
        onOutput: (text) => signal.aborted || output.append(text),
      });
      traceback.textContent = result.traceback;
      const good = checker ? "right" : "";
      finish(result.message, result.passed ? good : "wrong", code);
      // The verdict is on the text that was sent, which may have changed.
      if (checker && code === this.saved.value.code) {
        this.saved.judge(result.passed);
      }
    } catch {
      finish(CRASHED, "wrong", code);
    }
  }

  stop() {
    this.running.abort();
  }

  clear() {
    this.running?.abort();
    this.say("");
    this.part("answer-output").textContent = "";
    this.part("answer-traceback").textContent = "";
  }

  reset() {
    this.clear();
    this.saved.reset();
  }

  restore() {
    this.clear();
    this.saved.restore();
    this.editor.focus(); // The button may be gone.
  }
}

for (const root of document.querySelectorAll(".answer-box")) {
  new Exercise(root);
}
