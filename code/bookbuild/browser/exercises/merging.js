// Two saved answers to one exercise, made into one that has every text of both.

import { earlier, isBlank, lastPassed, putAside } from "./saved.js";

/**
 * This browser's text stays in the editor, unless it is only the starter, or
 * has never passed and the file's has. The other texts are put aside, where
 * "Earlier answer" finds them.
 */
export function merged(mine, theirs, starter) {
  if (!mine || JSON.stringify(mine) === JSON.stringify(theirs)) return theirs;
  const known = new Set([mine.code, ...earlier(mine)]);
  const isNew = (text) =>
    typeof text === "string" && !known.has(text) && !isBlank(text, starter);
  const isBetter =
    isBlank(mine.code, starter) ||
    (theirs.passed && lastPassed(mine) === undefined);
  const code = isNew(theirs.code) && isBetter ? theirs.code : mine.code;

  const passing = [mine, theirs].map(lastPassed);
  const passed = passing.includes(code);
  const solved = mine.solved ?? (passed ? undefined : passing[1]);
  const brought = [theirs.code, ...earlier(theirs)];
  if (theirs.solved !== solved) brought.push(theirs.solved);
  const texts = [mine.code, ...brought.filter(isNew), ...earlier(mine)];
  const aside = putAside(texts, code, starter);
  // Mine comes first as well, so that its fields keep their order.
  return { ...mine, ...theirs, ...mine, code, passed, solved, ...aside };
}
