// What a reader has typed.

import { phrase, words } from "./words.js";

const FILLERS = new Set(
  words(`a an and are between can do does for how i in is it my of on or s
    should the to vs we what when which why with`),
);

// The words of a text that say what it is about, or all if none does.
export function keywords(text) {
  const kept = words(text).filter((word) => !FILLERS.has(word.toLowerCase()));
  return kept.length ? kept : words(text);
}

export function readQuery(text) {
  // A quotation that is still open may end in half a word, so it is no phrase.
  const quoted = text.match(/["“„][^"“”]*["“”]/g) ?? [];
  return {
    typed: keywords(text),
    phrases: quoted.filter((each) => words(each).length).map(phrase),
    identifiers: text.match(/\w*(?:_|[a-z][A-Z])\w*/g) ?? [],
  };
}
