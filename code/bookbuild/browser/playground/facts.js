// Figures about the model itself, such as its number of leaves.

export class Facts {
  constructor(list) {
    this.list = list;
  }

  draw({ facts }) {
    const entries = Object.entries(facts);
    this.list.hidden = !entries.length;
    this.list.replaceChildren(
      ...entries.map(([name, value]) => {
        const pair = document.createElement("div");
        pair.append(element("dt", name), element("dd", value));
        return pair;
      }),
    );
  }
}

function element(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}
