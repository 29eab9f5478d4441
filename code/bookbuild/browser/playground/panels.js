// All the pictures of a run, kept in step with its latest frame.

import { percent, readPalette } from "./canvas.js";
import { Confusion } from "./confusion.js";
import { Curves } from "./curves.js";
import { Facts } from "./facts.js";
import { Network } from "./network.js";
import { Plane } from "./plane.js";

const PENGUIN_AXES = ["bill length (mm)", "flipper length (mm)"];

export class Panels {
  constructor(root) {
    this.root = root;
    this.part = (selector) => root.querySelector(selector);
    const redraw = () => this.frame && this.settle();
    this.plane = new Plane(this.part(".plane canvas"));
    this.network = new Network(this.part(".network"), redraw);
    this.curves = new Curves(this.part(".progress-panel"));
    this.facts = new Facts(this.part(".facts"));
    this.confusion = new Confusion(this.part(".confusion"));
    this.part(".plane .switches").addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(this.plane.canvas);
    new MutationObserver(() => {
      if (!this.frame) return;
      this.prepare();
      this.settle();
    }).observe(document.documentElement, { attributeFilter: ["data-theme"] });
  }

  /** Turn to a new run, whose first frame this is. */
  begin(scene, frame, settings) {
    const basis = (some) => JSON.stringify([some?.points, some?.axis?.name]);
    this.curves.restart(basis(scene) === basis(this.scene));
    Object.assign(this, { scene, frame, settings });
    this.part(".panels").hidden = false;
    this.curves.record(frame);
    this.prepare();
    this.settle();
  }

  prepare() {
    const { scene, frame, settings, root } = this;
    const penguins = settings.data === "penguins";
    const drawn = settings.data === "drawn";
    const keys = [...root.querySelectorAll(".key label:not(.eraser)")];
    const names = penguins
      ? root.dataset.species.split(",")
      : keys.map((_, m) => `class ${m}`);
    keys.forEach((key, m) => {
      key.hidden = m >= scene.classes;
      key.querySelector("span").textContent = names[m];
      key.control.hidden = !drawn;
      if (key.hidden && key.control.checked) keys[0].control.checked = true;
    });
    this.part(".drawing").hidden = this.part(".eraser").hidden = !drawn;
    this.part("[name=test]").parentElement.hidden = drawn;
    this.part("[name=support]").parentElement.hidden = !frame.support;
    const { canvas } = this.plane;
    canvas.role = drawn ? "application" : "img";
    if (drawn) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");

    this.palette = readPalette(root);
    const axes = penguins ? PENGUIN_AXES : ["x₁", "x₂"];
    this.plane.prepare(scene, this.palette, axes);
    this.network.prepare(scene, this.palette, frame, names);
    const shown = keys.slice(0, scene.classes);
    this.confusion.prepare(shown, drawn ? "training" : "test");
  }

  /** Take the next frame, which came `byHand` if the reader pressed Step. */
  update(frame, byHand) {
    Object.assign(this, { frame, byHand });
    this.curves.record(frame);
  }

  /** Draw every picture, however recently it was drawn. */
  settle() {
    this.wiredAt = -Infinity;
    this.draw();
  }

  showCursor(cursor) {
    this.cursor = cursor;
    this.draw();
  }

  /** The run so far in one sentence, for those who cannot see it. */
  get summary() {
    const { scores, facts } = this.frame;
    const parts = Object.entries(scores).map(
      ([set, { accuracy }]) => `${set} accuracy ${percent(accuracy)}`,
    );
    const figures = Object.entries(facts).map((fact) => fact.join(" "));
    return `${[this.count, ...parts, ...figures].join(", ")}.`;
  }

  get count() {
    if (!this.scene.axis) return "No steps";
    return `Step ${this.frame.step.toLocaleString("en")}`;
  }

  draw() {
    const { frame, scene, network } = this;
    const { chosen } = network;
    const set =
      scene.points.test && this.part("[name=test]").checked
        ? "test"
        : "training";
    const { rows } = frame;
    const showsRows =
      set === "training" &&
      rows.length < scene.points.training.length &&
      (scene.alwaysMarks || this.byHand);
    const showsSupport =
      set === "training" && this.part("[name=support]").checked;

    // Pictures first: measuring them after a change of text would be slow.
    network.drawTiles(frame);
    // The wires are the slowest picture to draw, and change the least.
    const now = performance.now();
    if (now - this.wiredAt > 250) {
      network.drawWires(frame);
      this.wiredAt = now;
    }
    this.plane.draw(frame, chosen?.canvas, {
      set,
      wrong: this.part("[name=mistakes]").checked && frame.wrong[set],
      used: showsRows ? rows : [],
      support: (showsSupport && frame.support) || [],
      cursor: this.cursor,
    });
    this.curves.draw(frame, scene, this.palette);
    this.confusion.draw(frame);
    this.facts.draw(frame);

    const title = chosen?.name ?? "Decision regions";
    write(this.part(".plane h2"), title);
    write(this.part(".remark"), frame.remark);
    this.part(".unstable").hidden = !frame.unstable;
    write(this.part(".count"), this.count);
    this.plane.canvas.ariaLabel = `${title}, under the ${set} points.`;
  }
}

/** Set an element's text, unless that would only make a reader repeat it. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
