// The confusion matrix, as a table that a screen reader can read.

export class Confusion {
  constructor(box) {
    this.box = box;
    this.table = box.querySelector("table");
  }

  /** Make an empty table, with a row and a column for each class's key. */
  prepare(keys, set) {
    const { table } = this;
    function heading(key, scope) {
      const cell = Object.assign(document.createElement("th"), { scope });
      const name = key.querySelector("span").cloneNode(true);
      if (scope === "col") name.className = "visually-hidden";
      cell.append(key.querySelector("svg").cloneNode(true), name);
      return cell;
    }
    table.replaceChildren();
    table.createCaption().textContent = `The ${set} points. Rows are true classes; columns are predictions.`;
    const top = table.createTHead().insertRow();
    top.insertCell();
    top.append(...keys.map((key) => heading(key, "col")));
    const body = table.createTBody();
    this.cells = keys.map((key) => {
      const row = body.insertRow();
      row.append(heading(key, "row"));
      return keys.map(() => row.insertCell());
    });
  }

  draw({ confusion }) {
    this.box.hidden = !confusion;
    confusion?.forEach((counts, m) => {
      const total = counts.reduce((sum, count) => sum + count) || 1;
      counts.forEach((count, k) => {
        const cell = this.cells[m][k];
        if (cell.textContent === `${count}`) return;
        cell.textContent = count;
        cell.style.setProperty("--share", Math.sqrt(count / total));
      });
    });
  }
}
