// The model as rows of small pictures, one for each unit, joined by weights.

import { fresh, paint, ramp } from "./canvas.js";

export class Network {
  /** Calls onChange when the reader picks another unit to enlarge. */
  constructor(panel, onChange) {
    this.panel = panel;
    this.wires = panel.querySelector("canvas");
    this.layers = panel.querySelector(".layers");
    panel.addEventListener("change", onChange);
  }

  /** Make a tile for each unit that the frame has a picture of. */
  prepare(scene, palette, frame, names) {
    // After Back, the browser may restore the radios with none checked.
    const chosen = this.panel.querySelector(":checked")?.value;
    this.panel.hidden = !frame.units;
    const { paper, positive, negative } = palette;
    const shading = (low, high) =>
      ramp([
        [0, low],
        [128, paper],
        [255, high],
      ]);
    const signed = shading(negative, positive);
    const hues = palette.classes.map(({ color }) => shading(color, color));
    const layers = frame.units ?? [];
    const last = layers.length - 1;
    this.palette = palette;
    this.layers.replaceChildren();
    this.tiles = layers.map((units, v) => {
      const size = frame.sizes[v];
      const some = units.length < size ? ` (first ${units.length})` : "";
      let title = `layer ${v}${some}`;
      if (v === 0) title = "inputs";
      if (v === last) title = size === 1 ? "output" : "probabilities";
      const row = addRow(this.layers, title);
      return units.map((_, i) => {
        let [name, colors] = [`Unit ${i + 1} of layer ${v}`, signed];
        if (v === 0) name = `Input ${i + 1}`;
        if (v === last && size === 1) name = "The output";
        if (v === last && size > 1) {
          [name, colors] = [`The probability of ${names[i]}`, hues[i]];
        }
        return { colors, ...addTile(row, name, scene.grid) };
      });
    });
    const radios = [...this.panel.querySelectorAll("[name=unit]")];
    (radios.find((r) => r.value === chosen) ?? radios.at(-1)).checked = true;
  }

  /** The tile that the reader has picked, if any. */
  get chosen() {
    return this.tiles.flat().find((tile) => tile.radio.checked);
  }

  drawTiles(frame) {
    this.tiles.forEach((row, v) => {
      row.forEach(({ canvas, colors }, i) => {
        paint(canvas, frame.units[v][i], colors);
      });
    });
  }

  drawWires(frame) {
    const { pen } = fresh(this.wires);
    const { chosen } = this;
    const corner = this.wires.getBoundingClientRect();
    const places = this.tiles.map((row) =>
      row.map(({ canvas }) => {
        const { x, y, width, height } = canvas.getBoundingClientRect();
        const top = y - corner.y;
        return { x: x - corner.x + width / 2, top, bottom: top + height };
      }),
    );
    frame.weights?.forEach((W, v) => {
      W.forEach((weights, i) => {
        weights.forEach((weight, j) => {
          const ends = [this.tiles[v][j], this.tiles[v + 1][i]];
          if (chosen && !ends.includes(chosen)) return;
          const [from, to] = [places[v][j], places[v + 1][i]];
          const middle = (from.bottom + to.top) / 2;
          const strength = Math.abs(weight) / (Math.abs(weight) + 2);
          const crowded = !chosen && W.length * weights.length > 60;
          pen.strokeStyle = this.palette[weight < 0 ? "negative" : "positive"];
          pen.globalAlpha = crowded ? strength : 0.3 + 0.7 * strength;
          pen.lineWidth = crowded ? 1 : 0.5 + 4 * strength;
          pen.beginPath();
          pen.moveTo(from.x, from.bottom);
          pen.bezierCurveTo(from.x, middle, to.x, middle, to.x, to.top);
          pen.stroke();
        });
      });
    });
  }
}

function add(parent, tag, properties) {
  const element = Object.assign(document.createElement(tag), properties);
  return parent.appendChild(element);
}

function addRow(parent, title) {
  const row = add(parent, "div", { className: "layer" });
  add(row, "span", { textContent: title });
  return add(row, "div");
}

function addTile(row, name, grid) {
  const label = add(row, "label", { title: name });
  const radio = add(label, "input", {
    type: "radio",
    name: "unit",
    value: name,
    ariaLabel: name,
    className: "visually-hidden",
  });
  const canvas = add(label, "canvas", { width: grid, height: grid });
  return { name, radio, canvas };
}
