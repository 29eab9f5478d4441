// The loop that asks Python for frames, until it has done what was asked.

import { call } from "../python/client.js";

const SEEKING = 0.1; // seconds of training between frames, on the way to a step

export class Runner {
  training = false; // whether to go on without end
  owed = 0; // presses of Step that are still to be carried out
  target; // the step to run to, if there is one
  begun; // the query of the run that Python has; unset it to begin again

  /** Calls onFrame after each frame, with true if it is a run's first. */
  constructor(settings, panels, onFrame) {
    Object.assign(this, { settings, panels, onFrame });
  }

  /** Whether Python has yet to begin the run that was asked for. */
  get stale() {
    const overshot = this.panels.frame?.step > this.target;
    return this.begun !== this.settings.query || overshot;
  }

  get over() {
    return !this.stale && this.panels.frame?.state !== "ready";
  }

  get step() {
    return this.stale ? 0 : (this.panels.frame?.step ?? 0);
  }

  get moving() {
    return !this.over && (this.training || this.step < this.target);
  }

  get due() {
    return this.stale || this.owed > 0 || this.moving;
  }

  /** Replace what was asked for. With nothing given, stop. */
  ask({ training = false, owed = 0, target } = {}) {
    Object.assign(this, { training, owed, target });
  }

  async catchUp() {
    while (this.due) {
      const first = this.stale;
      await (first ? this.begin() : this.advance());
      this.onFrame(first);
    }
    this.panels.settle();
  }

  async begin() {
    const { query, values } = this.settings;
    const scene = await call("begin", [query]);
    const frame = await call("advance", [0, 0]);
    this.begun = query;
    this.panels.begin(scene, frame, values);
  }

  /** The next frame's steps, its most seconds of training, and its fewest. */
  pace() {
    const { step, target } = this;
    const { ramp, pause, seconds } = this.panels.scene.pace;
    if (this.owed) return [1, seconds, 0];
    // Train begins slowly, so that the first steps can be watched.
    if (this.training) {
      return [1 + Math.floor(step / ramp), seconds, pause / (1 + step / 8)];
    }
    // The curves need a frame now and then on the way.
    return [Math.min(1 + Math.floor(step / 8), target - step), SEEKING, 0];
  }

  /** Draw the last frame while Python works on the next. */
  async advance() {
    const [steps, seconds, delay] = this.pace();
    const byHand = this.owed > 0;
    if (byHand) this.owed -= 1;
    const [frame] = await Promise.all([
      call("advance", [steps, seconds]),
      new Promise(requestAnimationFrame).then(() => this.panels.draw()),
      delay && new Promise((resolve) => setTimeout(resolve, 1000 * delay)),
    ]);
    this.panels.update(frame, byHand);
  }
}
