// The large plot: the points, on the model's regions or one unit's response.

import { contours } from "d3-contour";
import { fresh, paint, ramp, ticks } from "./canvas.js";

const [LEFT, TOP, BELOW] = [44, 2, 38]; // room for the axes, in pixels

export class Plane {
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** Get ready for a new run, or for new colors. */
  prepare(scene, palette, axes) {
    Object.assign(this, { scene, palette, axes, kept: undefined });
    this.sheet = new OffscreenCanvas(scene.grid, scene.grid);
    // Paper, in the opacity of each byte. It washes out doubtful places.
    const paper = ramp([[0, palette.paper]])[0] & 0xffffff;
    this.haze = Uint32Array.from(
      { length: 256 },
      (_, byte) => paper | ((0.85 * byte) << 24),
    );
  }

  get side() {
    return this.canvas.clientWidth - LEFT - TOP;
  }

  /** From the data's units to pixels of the square. */
  pixel(x, y, side) {
    const [[left, bottom], [right, top]] = this.scene.view;
    return [
      (side * (x - left)) / (right - left),
      (side * (top - y)) / (top - bottom),
    ];
  }

  /** The point under a pointer, or nothing if it is outside the square. */
  pointAt({ offsetX, offsetY }) {
    const [[left, bottom], [right, top]] = this.scene.view;
    const [u, v] = [offsetX - LEFT, offsetY - TOP].map((n) => n / this.side);
    if (Math.min(u, v) < 0 || Math.max(u, v) > 1) return undefined;
    return [left + u * (right - left), top - v * (top - bottom)];
  }

  /** `marks` says which set to show, and which of its rows to point out. */
  draw(frame, unit, marks) {
    const { pen } = fresh(this.canvas);
    const { side } = this;
    if (side <= 0) return; // The panel is not laid out, as in a print preview.
    pen.translate(LEFT, TOP);
    this.drawAxes(pen, side);
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, side, side);
    pen.clip();
    if (frame.leads) this.drawField(pen, side, frame, unit);
    if (frame.cuts) this.drawCuts(pen, side, frame.cuts);
    this.drawPoints(pen, side, marks);
    pen.restore();
  }

  drawAxes(pen, side) {
    const [[left, bottom], [right, top]] = this.scene.view;
    const { font, muted, rule } = this.palette;
    const label = (value) => `${value}`.replace("-", "−");
    Object.assign(pen, { font, fillStyle: muted, strokeStyle: rule });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    pen.strokeRect(-0.5, -0.5, side + 1, side + 1);
    for (const x of ticks(left, right, 5)) {
      const [across] = this.pixel(x, 0, side);
      pen.fillRect(across - 0.5, side, 1, 4);
      pen.fillText(label(x), across, side + 13);
    }
    pen.fillText(this.axes[0], side / 2, side + BELOW - 9);
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.fillText(this.axes[1], -side / 2, 7 - LEFT);
    pen.restore();
    pen.textAlign = "right";
    for (const y of ticks(bottom, top, 5)) {
      const [, down] = this.pixel(0, y, side);
      pen.fillRect(-4, down - 0.5, 4, 1);
      pen.fillText(label(y), -7, Math.max(down, 5));
    }
  }

  drawField(pen, side, frame, unit) {
    const { grid } = this.scene;
    // The outermost samples stand on the square's edge, so the outlines that
    // close each region fall outside it.
    const cell = side / (grid - 1);
    pen.save();
    pen.scale(cell, cell);
    pen.translate(-0.5, -0.5);
    const tracer = contours().size([grid, grid]);
    const regions = frame.leads.map((lead) =>
      outline(tracer.contour(lead, 0)),
    );
    if (unit) {
      pen.globalAlpha = 0.8;
      pen.drawImage(unit, 0, 0);
    } else {
      pen.globalAlpha = 0.34;
      regions.forEach((region, m) => {
        pen.fillStyle = this.palette.classes[m].color;
        pen.fill(region, "evenodd");
      });
      pen.globalAlpha = 1;
      paint(this.sheet, frame.doubt, this.haze);
      pen.drawImage(this.sheet, 0, 0);
    }
    pen.globalAlpha = unit ? 0.15 : 0.55;
    pen.strokeStyle = this.palette.ink;
    pen.lineWidth = 1 / cell;
    if (!frame.cuts) for (const region of regions) pen.stroke(region);
    pen.globalAlpha = 0.4;
    pen.setLineDash([4 / cell, 3 / cell]);
    for (const margin of frame.margins ?? []) {
      pen.stroke(outline(tracer.contour(margin, 0)));
    }
    pen.restore();
  }

  /** A tree's splits. Their ends are fractions of the square's sides. */
  drawCuts(pen, side, cuts) {
    const path = new Path2D();
    for (const [[x1, y1], [x2, y2]] of cuts) {
      path.moveTo(side * x1, side * (1 - y1));
      path.lineTo(side * x2, side * (1 - y2));
    }
    Object.assign(pen, { strokeStyle: this.palette.ink, globalAlpha: 0.6 });
    pen.stroke(path);
  }

  /** The markers of a set, drawn once and kept until something changes. */
  markers(set, places, size) {
    const { width, height } = this.canvas;
    const key = `${set} ${width}`;
    if (this.kept?.key !== key) {
      const { classes } = this.palette;
      const image = new OffscreenCanvas(width, height);
      const pen = image.getContext("2d");
      const square = this.canvas.getContext("2d").getTransform();
      Object.assign(pen, { strokeStyle: "white", lineWidth: 1.4 });
      this.scene.points[set].forEach(([, , label], row) => {
        pen.setTransform(square);
        pen.transform(size, 0, 0, size, ...places[row]);
        pen.fillStyle = classes[label].color;
        pen.stroke(classes[label].marker);
        pen.fill(classes[label].marker);
      });
      this.kept = { key, image };
    }
    return this.kept.image;
  }

  drawPoints(pen, side, { set, wrong, used, support, cursor }) {
    const points = this.scene.points[set];
    const crowding = Math.min(1.15, Math.max(0.6, 3 / points.length ** 0.25));
    const size = crowding * Math.sqrt(side / 380);
    const places = points.map(([x, y]) => this.pixel(x, y, side));
    const halos = used.map((row) => places[row]);
    const vectors = support.map((row) => places[row]);
    const mistakes = places.filter((_, row) => wrong?.[row]);

    Object.assign(pen, { fillStyle: this.palette.test, globalAlpha: 0.45 });
    pen.fill(circles(halos, 12 * size));
    Object.assign(pen, { strokeStyle: this.palette.test, globalAlpha: 1 });
    pen.lineWidth = 1.6;
    pen.stroke(circles(vectors, 7.5 * size));
    Object.assign(pen, { strokeStyle: this.palette.ink, lineWidth: 1 });
    // A support vector can be a mistake too, so leave room for both rings.
    pen.stroke(circles(mistakes, (support.length ? 11 : 8.5) * size));
    if (cursor) {
      const [x, y] = this.pixel(...cursor, side);
      pen.stroke(new Path2D(`M${x - 12} ${y}h24m-12 -12v24`));
    }
    const image = this.markers(set, places, size);
    pen.resetTransform();
    pen.drawImage(image, 0, 0);
  }
}

function circles(centers, radius) {
  const path = new Path2D();
  for (const [x, y] of centers) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return path;
}

function outline({ coordinates }) {
  const path = new Path2D();
  for (const ring of coordinates.flat()) {
    path.moveTo(...ring[0]);
    for (const [x, y] of ring) path.lineTo(x, y);
  }
  return path;
}
