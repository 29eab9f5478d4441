// Loss and accuracy against the step, with the run before for comparison.

import { fresh, percent, ticks } from "./canvas.js";

const [LEFT, RIGHT, TOP, BELOW] = [40, 18, 8, 20]; // margins, in pixels
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export class Curves {
  constructor(panel) {
    this.panel = panel;
    this.history = [];
    this.earlier = [];
  }

  /** Begin a run. One on the same points is `comparable` to the last. */
  restart(comparable) {
    if (!comparable) this.earlier = [];
    else if (this.history.length > 1) this.earlier = this.history;
    this.history = [];
  }

  record({ step, scores }) {
    // The step's axis is logarithmic, so ever fewer frames need keeping.
    if (step < 1.01 * this.history.at(-2)?.step) this.history.pop();
    if (step !== this.history.at(-1)?.step)
      this.history.push({ step, scores });
  }

  draw({ scores }, { bayes }, palette) {
    this.panel.querySelector(".earlier").hidden = !this.earlier.length;
    for (const box of this.panel.querySelectorAll(".curve")) {
      const { quantity } = box.dataset;
      box.hidden = scores.training?.[quantity] === undefined;
      if (box.hidden) continue;
      for (const reading of box.querySelectorAll("[data-name]")) {
        const { name } = reading.dataset;
        const value = name === "Bayes" ? bayes : scores[name]?.[quantity];
        reading.hidden = value === undefined;
        if (reading.hidden) continue;
        reading.lastElementChild.textContent =
          quantity === "loss" ? value.toPrecision(3) : percent(value);
      }
      this.plot(box.querySelector("canvas"), quantity, bayes, palette);
    }
  }

  plot(canvas, quantity, bayes, { font, ink, muted, rule, test }) {
    const { pen, width, height } = fresh(canvas);
    const series = (history, set) =>
      history
        .map(({ step, scores }) => [step, scores[set]?.[quantity]])
        .filter(([, value]) => value !== undefined);
    const isLoss = quantity === "loss";
    const now = ["training", "test"].map((set) => series(this.history, set));
    const values = now.flat().map(([, value]) => value);
    const high = isLoss ? Math.max(0.1, ...values) : 1;
    const ends = [this.history, this.earlier].map((h) => h.at(-1)?.step ?? 0);
    const decades = Math.ceil(Math.log10(Math.max(100, ...ends)));
    const x = (step) =>
      LEFT +
      ((width - LEFT - RIGHT) * Math.log1p(step)) / Math.log1p(10 ** decades);
    const y = (value) => TOP + (height - TOP - BELOW) * (1 - value / high);

    Object.assign(pen, { font, textAlign: "right", textBaseline: "middle" });
    for (const value of ticks(0, high, 3)) {
      pen.fillStyle = rule;
      pen.fillRect(LEFT, y(value), width - LEFT - RIGHT, 0.6);
      pen.fillStyle = muted;
      const text = isLoss ? compact.format(value) : `${100 * value}%`;
      pen.fillText(text, LEFT - 6, y(value));
    }
    pen.textAlign = "center";
    pen.fillText("step 0", x(0), height - 7);
    for (let power = 1; power <= decades; power++) {
      pen.fillText(compact.format(10 ** power), x(10 ** power), height - 7);
    }

    function trace(points, style, dashes) {
      pen.save();
      Object.assign(pen, { lineWidth: 1.7, lineJoin: "round", ...style });
      pen.setLineDash(dashes);
      pen.beginPath();
      for (const [step, value] of points) pen.lineTo(x(step), y(value));
      pen.stroke();
      pen.restore();
    }
    if (!isLoss && bayes) {
      const level = [0, 10 ** decades].map((step) => [step, bayes]);
      trace(level, { strokeStyle: muted }, [1.5, 3]);
    }
    for (const history of [this.earlier, this.history]) {
      const globalAlpha = history === this.earlier ? 0.25 : 1;
      trace(
        series(history, "training"),
        { strokeStyle: ink, globalAlpha },
        [],
      );
      trace(
        series(history, "test"),
        { strokeStyle: test, globalAlpha },
        [5, 2.5],
      );
    }
  }
}
