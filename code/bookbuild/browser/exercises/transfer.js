// The file of all a reader's answers. docs/browser.md gives its format.

import { merged } from "./merging.js";
import { isAnswer, PREFIX, read } from "./saved.js";

export const FILE_NAME = "drawing-the-line-answers.json";
const FORMAT = "drawing-the-line answers";
const VERSION = 1;
const MOST_MEGABYTES = 20; // more than a browser's storage can hold

const DAMAGED =
  "This file is damaged, or is not a file of answers. Choose the file that " +
  "“Download my answers” gave you.";
const FOREIGN =
  "This is not a file of this book’s answers. Choose the file that " +
  `“Download my answers” gave you, which is named ${FILE_NAME}.`;
const NEWER =
  "This file comes from a newer edition of the book. Load it on the site " +
  "that it came from.";
const HUGE = `This file is over ${MOST_MEGABYTES} MB, too large to be a file of answers.`;
const FULL =
  "This browser’s storage is full or blocked. Keep the file, and load it " +
  "in another browser, or allow this site to store data.";

/** A file was not loaded. The message is for the reader. */
export class Refusal extends Error {}

/** Every saved answer, by its label. Throws if storage is blocked. */
export function savedAnswers() {
  const keys = Object.keys(localStorage).filter((k) => k.startsWith(PREFIX));
  const entries = keys.sort().map((k) => [k.slice(PREFIX.length), read(k)]);
  return Object.fromEntries(entries.filter(([, answer]) => answer));
}

/** The text of the file that holds these answers. */
export function fileText(answers) {
  const content = { format: FORMAT, version: VERSION, answers };
  return `${JSON.stringify(content, null, 2)}\n`;
}

/** A file's labels and answers, if the whole file is sound. */
async function answersIn(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Refusal(HUGE);
  let content;
  try {
    content = JSON.parse(await file.text());
    JSON.stringify(content); // which fails if it is nested too deeply
  } catch {
    throw new Refusal(DAMAGED);
  }
  if (content?.format !== FORMAT) throw new Refusal(FOREIGN);
  const { version, answers } = content;
  if (Number.isInteger(version) && version > VERSION) throw new Refusal(NEWER);
  const isTable =
    answers && Object.getPrototypeOf(answers) === Object.prototype;
  if (
    version !== VERSION ||
    !isTable ||
    !Object.values(answers).every(isAnswer)
  )
    throw new Refusal(DAMAGED);
  return Object.entries(answers);
}

/** Store all of the changes, or none. */
function storeAll(changes) {
  const undo = [];
  try {
    for (const { key, after } of changes) {
      const text = localStorage.getItem(key);
      localStorage.setItem(key, JSON.stringify(after));
      undo.push([key, text]);
    }
  } catch {
    // In reverse order, each step returns to a state that storage has held.
    for (const [key, text] of undo.reverse()) {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    }
    throw new Refusal(FULL);
  }
}

/** Merge a file into storage, and return the answers that it changed. */
export async function loadFile(file, starters) {
  const changes = (await answersIn(file))
    .map(([label, theirs]) => {
      const key = PREFIX + label;
      const before = read(key);
      const after = merged(before, theirs, starters.get(label) ?? "");
      return { label, key, before, after };
    })
    .filter((c) => JSON.stringify(c.before) !== JSON.stringify(c.after));
  storeAll(changes);
  return changes;
}
