// The page "My work". The markup is in progress.html.

import { earlier, isBlank, lastPassed, PREFIX, read } from "./saved.js";
import {
  FILE_NAME,
  fileText,
  loadFile,
  Refusal,
  savedAnswers,
} from "./transfer.js";

const root = document.querySelector(".progress-page");
const part = (name) => root.querySelector(`.${name}, [name=${name}]`);
const picker = root.querySelector("input");
const starters = new Map(Object.entries(JSON.parse(root.dataset.starters)));

const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

function stateOf(answer, starter) {
  if (!answer) return "Not started";
  const others = earlier(answer).length;
  const aside = others ? `, with ${count(others, "earlier answer")}` : "";
  if (answer.passed) return `✓ Solved${aside}`;
  if (isBlank(answer.code, starter))
    return others ? `Reset${aside}` : "Not started";
  return `${lastPassed(answer) ? "Changed since solved" : "Started"}${aside}`;
}

function render() {
  const rows = root.querySelectorAll("li[data-label]");
  for (const row of rows) {
    const { label } = row.dataset;
    const answer = read(PREFIX + label);
    row.classList.toggle("passed", Boolean(answer?.passed));
    row.lastElementChild.textContent = stateOf(answer, starters.get(label));
  }
  const solved = root.querySelectorAll("li.passed").length;
  part("progress-total").textContent =
    `You have solved ${solved} of the ${rows.length} exercises that are ` +
    "checked in the browser.";
}

function say(message, refused = false) {
  part("progress-message").textContent = message;
  part("progress-message").classList.toggle("refused", refused);
}

function download() {
  let answers;
  try {
    answers = savedAnswers();
  } catch {
    return say(
      "This browser’s storage is blocked: it holds no answers.",
      true,
    );
  }
  const total = Object.keys(answers).length;
  if (!total) return say("This browser holds no answers yet.", true);
  const link = document.createElement("a");
  const file = new Blob([fileText(answers)], { type: "application/json" });
  link.href = URL.createObjectURL(file);
  link.download = FILE_NAME;
  link.click();
  say(`Your browser is saving ${count(total, "answer")} as ${FILE_NAME}.`);
}

function summary(changes) {
  if (!changes.length) return "The file holds nothing new. Nothing changed.";
  const both = changes.filter(({ before }) => before).length;
  const unknown = changes.filter(({ label }) => !starters.has(label)).length;
  return [
    `Loaded ${count(changes.length, "answer")}.`,
    both &&
      `This browser already had work on ${count(both, "exercise")}. Where ` +
        "the two differ, “Earlier answer” in the editor shows the other.",
    unknown &&
      `This edition has no editor for ${unknown} of the loaded answers, ` +
        "which will still be in your downloads.",
  ]
    .filter(Boolean)
    .join(" ");
}

async function load() {
  const [file] = picker.files;
  if (!file) return;
  say("");
  try {
    say(summary(await loadFile(file, starters)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(`${error.message} Nothing was changed.`, true);
  } finally {
    picker.value = ""; // so that the same file can be chosen again
    render();
  }
}

part("python-off").remove();
part("download").addEventListener("click", download);
part("load").addEventListener("click", () => picker.click());
part("download").disabled = part("load").disabled = false;
picker.addEventListener("change", load);
// A page restored by the Back button has missed the storage events.
for (const type of ["storage", "pageshow"]) addEventListener(type, render);
render();
