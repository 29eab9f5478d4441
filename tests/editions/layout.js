// Measurements of a page's layout, for layout.py.
({
  async unfold() {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    for (const tab of document.querySelectorAll(".sd-tab-content")) {
      tab.style.display = "block";
    }
    await this.settle();
  },

  async settle() {
    await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  },

  all: (selector) => [...document.querySelectorAll(`article ${selector}`)],

  /** The text of each box of this kind that is wider inside than outside. */
  overflowing(selector) {
    return this.all(selector)
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => (box.querySelector("annotation") ?? box).textContent);
  },

  /** Words of code in tables that take more than one line. */
  brokenCode() {
    return this.all("table.table code .pre")
      .filter((word) => word.getClientRects().length > 1)
      .map((word) => word.textContent);
  },

  /** Formulas that a line break parts from a character that touches them. */
  partedFormulas() {
    const parted = (formula, side) => {
      let node = formula;
      while (!node[side] && node.parentNode.matches("span, a, em, strong, dfn"))
        node = node.parentNode;
      const text = node[side];
      if (text?.nodeType !== Node.TEXT_NODE) return false;
      const before = side === "previousSibling";
      const at = before ? text.length - 1 : 0;
      if (/\s/.test(text.data[at])) return false;
      const character = new Range();
      character.setStart(text, at);
      character.setEnd(text, at + 1);
      const { top, bottom } = [...character.getClientRects()].at(-1);
      const boxes = [...formula.querySelectorAll(".katex-base")];
      const box = boxes.at(before ? 0 : -1).getBoundingClientRect();
      return (top + bottom) / 2 < box.top || (top + bottom) / 2 > box.bottom;
    };
    return this.all(".math")
      .filter((f) => f.getClientRects().length)
      .filter((f) => parted(f, "previousSibling") || parted(f, "nextSibling"))
      .map((formula) => formula.querySelector("annotation").textContent);
  },

  /** How many formulas in the text take more than one line. */
  wrappedFormulas() {
    return this.all(".math").filter((formula) => {
      const boxes = [...formula.querySelectorAll(".katex-base")];
      const [first, last] = [boxes[0], boxes.at(-1)];
      return (
        last.getBoundingClientRect().top >= first.getBoundingClientRect().bottom
      );
    }).length;
  },
});
