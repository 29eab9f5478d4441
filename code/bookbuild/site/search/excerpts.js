// The lines of a section that show best why it was found.

import { compounds, phrase, stem, tokenize, words } from "./words.js";

// In characters: an excerpt, and the most that comes before its first match.
const LENGTH = 200;
const LEAD = 80;
// A subscript or a superscript, as formulas.py writes it.
const SCRIPT = /([\ue000\ue001][^\ue002]*)\ue002/;

function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

// Where a text has one of these stems, as [start, end] pairs.
function matches(text, terms) {
  const wanted = (word) => terms.includes(stem(word));
  return compounds(text).flatMap(({ 0: compound, index }) => {
    const parts = words(compound);
    if (wanted(parts.join(""))) return [[index, index + compound.length]];
    let end = index;
    return parts.flatMap((part) => {
      const start = text.indexOf(part, end);
      end = start + part.length;
      return wanted(part) ? [[start, end]] : [];
    });
  });
}

// A text as strings and elements, with its matches marked.
export function marked(text, terms) {
  return text.split(SCRIPT).flatMap((piece, place) => {
    if (place % 2) {
      return element(piece[0] === "\ue000" ? "sub" : "sup", piece.slice(1));
    }
    const cuts = [0, ...matches(piece, terms).flat()];
    return cuts.map((cut, count) => {
      const part = piece.slice(cut, cuts[count + 1]);
      return count % 2 ? element("mark", part) : part;
    });
  });
}

// Whole words from a paragraph, from the start of a sentence if one is near.
function cut(line, position) {
  const before = line.slice(0, position);
  const sentence = before.match(/^.*[.?!] /)?.[0].length ?? 0;
  const near = position - sentence <= LEAD;
  const start = near ? sentence : line.lastIndexOf(" ", position - LEAD) + 1;
  const end = line.indexOf(" ", start + LENGTH);
  const kept = end < 0 ? line.slice(start) : `${line.slice(start, end)} …`;
  return near ? kept : `… ${kept}`;
}

// The first paragraph, or else line of code, with the most of the query.
export function excerpt(section, terms, sideBySide) {
  const worth = (text) => {
    const stems = new Set(tokenize(text).map(stem));
    const found = terms.filter((term) => stems.has(term)).length;
    return phrase(text).includes(sideBySide) ? terms.length + 1 : found;
  };
  const best = (texts) =>
    texts.reduce((one, other) => (worth(other) > worth(one) ? other : one));
  const paragraph = best(section.text.split("\n"));
  const code = best(section.code.split("\n"));
  const line = best([paragraph, code]);
  const sentence = best(line.match(/.*?(?:[.?!] |$)/g));
  const first = matches(sentence, terms)[0]?.[0] ?? 0;
  const nodes = marked(cut(line, line.indexOf(sentence) + first), terms);
  if (line === paragraph) return nodes;
  const listing = element("code", "");
  listing.append(...nodes);
  return [listing];
}
