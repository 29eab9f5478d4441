// Loss and accuracy against the step, with the run before for comparison.

import { fresh, percent, ticks } from "./canvas.js";

const [LEFT, RIGHT, TOP, BELOW] = [40, 18, 8, 20]; // margins, in pixels
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** An axis that holds `most` steps: linear if the run has a known last step. */
function stepScale({ last }, most) {
  if (last) {
    const end = Math.max(last, most);
    const marks = ticks(0, end, 4).filter((n) => n && Number.isInteger(n));
    return { end, marks, share: (step) => step / end };
  }
  const decades = Math.ceil(Math.log10(Math.max(100, most)));
  const end = 10 ** decades;
  const marks = Array.from({ length: decades }, (_, n) => 10 ** (n + 1));
  return { end, marks, share: (step) => Math.log1p(step) / Math.log1p(end) };
}

export class Curves {
  constructor(panel) {
    this.panel = panel;
    this.history = [];
    this.earlier = [];
  }

  /** Begin a run. It is `comparable` if its points and axis are the last's. */
  restart(comparable) {
    if (!comparable) this.earlier = [];
    else if (this.history.length > 1) this.earlier = this.history;
    this.history = [];
  }

  record({ step, scores }) {
    // A long run's axis is logarithmic, so ever fewer frames need keeping.
    if (step < 1.01 * this.history.at(-2)?.step) this.history.pop();
    if (step !== this.history.at(-1)?.step)
      this.history.push({ step, scores });
  }

  draw({ scores }, scene, palette) {
    const { bayes, axis } = scene;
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
      const canvas = box.querySelector("canvas");
      canvas.hidden = !axis;
      box.classList.toggle("stepless", !axis);
      if (axis) this.plot(canvas, quantity, scene, palette);
    }
  }

  plot(canvas, quantity, { bayes, axis }, { font, ink, muted, rule, test }) {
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
    const { end, share, marks } = stepScale(axis, Math.max(...ends));
    const x = (step) => LEFT + (width - LEFT - RIGHT) * share(step);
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
    pen.fillText(`${axis.name} 0`, x(0), height - 7);
    for (const step of marks) {
      pen.fillText(compact.format(step), x(step), height - 7);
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
      const level = [0, end].map((step) => [step, bayes]);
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
