// Ranks the book's sections for a query.

import MiniSearch from "minisearch";
import { excerpt, marked } from "./excerpts.js";
import { keywords, readQuery } from "./query.js";
import { fold, phrase, stem, tokenize } from "./words.js";

const BOOST = { names: 5, title: 3, terms: 2, text: 1, code: 0.4 };
// Factors for a section that has the query's words side by side, that has an
// identifier letter for letter, and that defines the query as a term. Only the
// best sections are read for these.
const SIDE_BY_SIDE = 1.5;
const VERBATIM = 3;
const DEFINES = 3;
const BEST = 50;

const oneWord = (words) => stem(words.join(""));

// A section's number, its title and the terms that it defines, as words.
const names = ({ number, title, terms }) =>
  [number, title, ...terms].map(keywords);

const initials = (name) =>
  name.length > 2 ? name.map((word) => word[0]).join("") : "";

// The fields that MiniSearch indexes. With each name as one word and by its
// initials, "maxpooling" and "SGD" find their sections.
function fields(section, id) {
  const all = names(section);
  const short = all.slice(1).map(initials);
  return {
    ...section,
    id,
    names: [...new Set([...all.map((name) => name.join("")), ...short])],
    terms: [...section.terms, ...short],
  };
}

// The stems to mark: those that matched, and a name's if it matched as a whole.
function toMark({ section, terms }) {
  const whole = names(section).filter((name) =>
    [oneWord(name), stem(initials(name))].some((one) => terms.includes(one)),
  );
  return [...new Set([...terms, ...whole.flat().map(stem)])];
}

class Search {
  // Each word of the book, and its stem.
  vocabulary = new Map();
  phrases = new Map();

  constructor(sections) {
    this.sections = sections;
    this.index = new MiniSearch({
      fields: Object.keys(BOOST),
      tokenize,
      processTerm: (word) => {
        this.vocabulary.set(word, stem(word));
        return stem(word);
      },
      searchOptions: {
        boost: BOOST,
        boostDocument: (id) => sections[id].weight,
        processTerm: (term) => term,
      },
    });
  }

  async fill() {
    // In chunks, so that the reader can go on typing.
    const documents = this.sections.map(fields);
    await this.index.addAllAsync(documents, { chunkSize: 100 });
    this.known = new Set(this.vocabulary.values());
    this.spellings = [...this.vocabulary.keys()].map(fold).sort();
    return this;
  }

  // A word's stem. "Regulariza" has run past its own, and is completed first.
  term(word) {
    if (this.known.has(stem(word))) return stem(word);
    const start = fold(word);
    const whole = this.spellings.find((each) => each.startsWith(start));
    return whole && start.startsWith(stem(whole)) ? stem(whole) : stem(word);
  }

  // Sections with all or any of the words, or with the words run together.
  lookUp(typed, combineWith) {
    const apart = typed.map((word, place) => {
      const term = this.term(word);
      const query = {
        queries: [term],
        fields: ["title", "terms", "text", "code"],
        prefix: place === typed.length - 1 || !this.known.has(term),
      };
      const found = this.known.has(term) || this.index.search(query).length;
      return { ...query, fuzzy: !found && 0.2 };
    });
    const together = { queries: [this.term(typed.join(""))] };
    if (typed.length === 1) together.fields = ["names"];
    const queries = [{ queries: apart, combineWith }, together];
    return this.index.search({ queries });
  }

  holds(section, wanted) {
    if (!this.phrases.has(section)) {
      const parts = [section.title, ...section.text.split("\n"), section.code];
      this.phrases.set(section, parts.map(phrase).join("|"));
    }
    return this.phrases.get(section).includes(wanted);
  }

  // The results, best first. If no section has all the words, they are those
  // with some, and `partial` is true.
  find(text) {
    const { typed, phrases, identifiers } = readQuery(text);
    const all = this.lookUp(typed, "AND");
    const hits = (all.length ? all : this.lookUp(typed, "OR"))
      .map((hit) => ({ ...hit, section: this.sections[hit.id] }))
      .filter((hit) => phrases.every((each) => this.holds(hit.section, each)));
    const sideBySide = ` ${typed.map((word) => this.term(word)).join(" ")}`;
    for (const hit of hits.slice(0, BEST)) {
      const { number, title, terms, text, code } = hit.section;
      const has = (name) => [title, text, code].some((p) => p.includes(name));
      if (this.holds(hit.section, sideBySide)) hit.score *= SIDE_BY_SIDE;
      if (identifiers.some(has)) hit.score *= VERBATIM;
      if (terms.map(keywords).map(oneWord).includes(oneWord(typed))) {
        hit.score *= DEFINES;
      }
      if (number && phrase(number).trimEnd() === sideBySide) {
        hit.score = Infinity;
      }
    }
    hits.sort((one, other) => other.score - one.score);
    // Only the results that are shown need their text marked.
    const results = hits.map((hit) => ({
      section: hit.section,
      title: () => marked(hit.section.title, toMark(hit)),
      excerpt: () =>
        excerpt(hit.section, toMark(hit), phrases[0] ?? sideBySide),
    }));
    return { results, partial: !all.length };
  }
}

export const prepare = (sections) => new Search(sections).fill();
