// Brings each exercise's controls to life. The markup is in answer.html.

import { call } from "../python/client.js";
import { address, manifest } from "../python/download.js";
import { apology, load } from "../python/loading.js";
import { SavedAnswer } from "./saved.js";

let checking; // the AbortController of the one check that may run at a time
let failures = 0;

async function importEditor() {
  try {
    // A browser remembers a failed import, so a retry needs a new address.
    return await import(`${address((await manifest()).editor)}#${failures}`);
  } catch (error) {
    failures += 1;
    throw error;
  }
}

class Exercise {
  constructor(root) {
    this.root = root;
    this.cell = root.previousElementSibling; // the starter, as printed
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

  get canUndoReset() {
    const { code, beforeReset } = this.saved.value;
    return code === this.starter && typeof beforeReset === "string";
  }

  render() {
    const { code, passed } = this.saved.value;
    const begun = code !== this.starter;
    const open = Boolean(this.editor);
    this.editor?.show(code);
    this.cell.hidden = open || begun;
    this.part("answer-saved").hidden = open || !begun;
    this.part("answer-saved").textContent = code;
    this.part("answer-closed").hidden = open;
    this.part("answer-open").hidden = !open;
    this.part("open").textContent = begun
      ? "Edit your answer"
      : "Solve it here";
    this.part("reset").textContent = this.canUndoReset
      ? "Undo reset"
      : "Reset";
    this.part("check").ariaDisabled = Boolean(this.running);
    this.part("stop").ariaDisabled = !this.running;
    this.part("answer-tick").hidden = !passed;
    this.part("answer-unsaved").hidden = this.saved.isSaved;
  }

  say(message, kind = "") {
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
        onEdit: (code) => this.saved.update({ code, passed: false }),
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
      this.say(apology("Python did not load", error, "Check"));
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
    const finish = (message, kind) => {
      if (this.running?.signal !== signal) return;
      this.running = undefined;
      if (message) this.say(message, kind);
      this.render();
    };
    signal.onabort = () => finish("Stopped. Your code is as you left it.");
    this.running = checking;
    output.textContent = traceback.textContent = "";
    this.say("Checking…");
    this.render();
    await new Promise(setTimeout); // Let an aborted check end its worker.
    if (!(await this.loadPython()) || signal.aborted) return finish();
    try {
      const result = await call("check", [code, checker, name], {
        signal,
        onOutput: (text) => signal.aborted || output.append(text),
      });
      traceback.textContent = result.traceback;
      finish(result.message, result.passed ? "right" : "wrong");
      // The verdict is on the text that was sent, which may have changed.
      if (code === this.saved.value.code) {
        this.saved.update({ passed: result.passed });
      }
    } catch (error) {
      finish(`Python crashed (${error.message}). Check restarts it.`, "wrong");
    }
  }

  stop() {
    this.running.abort();
  }

  reset() {
    const { code, beforeReset } = this.saved.value;
    if (this.canUndoReset) {
      this.saved.update({ code: beforeReset, beforeReset: undefined });
    } else if (code !== this.starter) {
      const changes = { code: this.starter, passed: false, beforeReset: code };
      this.saved.update(changes);
    }
    this.say("");
    this.part("answer-output").textContent = "";
    this.part("answer-traceback").textContent = "";
  }
}

for (const root of document.querySelectorAll(".answer-box")) {
  new Exercise(root);
}
