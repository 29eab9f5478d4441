// The one reading of words that the book's text and a query share.

import { stemmer } from "stemmer";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
// Such as "log-sum-exp" and "log_softmax", or else a single word.
const COMPOUND = /[\p{L}\p{N}\p{M}]+(?:[-–_][\p{L}\p{N}\p{M}]+)*/gu;

// British and American spellings become one. A rule may spoil another word,
// as it does "size", since it spoils it in the text and the query alike.
const SPELLINGS = [
  // With a z, the stemmer would cut "generalization" down to "general".
  [/([iy])z/g, "$1s"], // regularise, optimiser, analyse
  [/(...o)u(?=r|$)/g, "$1"], // neighbour, colour
  [/(..[tb])re(s?)$/, "$1er$2"], // centre, metres
  [/(..[tb])r(ed|ing)$/, "$1er$2"], // centred
  [/(..[ae]l)l/g, "$1"], // labelled, modelling
  [/(..og)ue/, "$1"], // analogue
  [/^(lic|def|off)enc/, "$1ens"],
  [/^grey/, "gray"],
  [/^artef/, "artif"],
  [/^programme(s?)$/, "program$1"],
];

// A word in lower case, without accents, in one spelling.
export function fold(word) {
  const plain = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return SPELLINGS.reduce((text, rule) => text.replace(...rule), plain);
}

const stems = new Map();

export function stem(word) {
  if (!stems.has(word)) stems.set(word, stemmer(fold(word)));
  return stems.get(word);
}

export const words = (text) => text.match(WORD) ?? [];
export const compounds = (text) => [...text.matchAll(COMPOUND)];

// The words of a text, and each compound once more as a single word.
export function tokenize(text) {
  const tokens = [];
  for (const compound of text.match(COMPOUND) ?? []) {
    if (/[-–_]/.test(compound)) {
      const parts = words(compound);
      tokens.push(...parts, parts.join(""));
    } else tokens.push(compound);
  }
  return tokens;
}

// A text's stems, such that a phrase's are a substring of its sentence's.
export const phrase = (text) => ` ${words(text).map(stem).join(" ")} `;
