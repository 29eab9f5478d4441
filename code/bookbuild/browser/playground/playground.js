// The playground's buttons, and the loop that asks Python for frames.

import { call } from "../python/client.js";
import { apology, load } from "../python/loading.js";
import { attachBrush } from "./brush.js";
import { Form } from "./form.js";
import { Panels } from "./panels.js";

const root = document.querySelector(".playground");
const part = (selector) => root.querySelector(selector);
const script = part(".script");

let training = false; // what the reader has asked for
let owed = 0; // presses of Step that are still to be carried out
let stale = true; // whether Python has yet to begin the run in the form
let working = false;

const panels = new Panels(root);
const form = new Form(part("form"), restart);
const relabel = attachBrush(root, form, panels.plane, {
  say,
  warn,
  showCursor: (cursor) => panels.showCursor(cursor),
});

const actions = {
  train() {
    training = true;
    stale ||= isOver();
    script.open = false;
  },
  pause() {
    training = false;
  },
  step() {
    training = false;
    owed += 1;
  },
  reset() {
    training = false;
    owed = 0;
    stale = true;
  },
};

function say(text) {
  part(".spoken").textContent = text;
}

function warn(text) {
  part(".problem").textContent = text;
}

function restart() {
  stale = true;
  work();
}

const isOver = () => Boolean(panels.frame) && panels.frame.state !== "ready";
const isMoving = () => training && (stale || !isOver());

function showButtons() {
  // Once a model without steps is drawn, no button has anything to do.
  const stepless = !stale && Boolean(panels.scene) && !panels.scene.axis;
  part("[name=train]").ariaDisabled = stepless || (working && isMoving());
  part("[name=pause]").ariaDisabled = !(working && isMoving());
  part("[name=step]").ariaDisabled = stepless;
  part("[name=reset]").ariaDisabled = stepless;
}

/** Begin slowly, so that the first steps can be watched, then speed up. */
function pace(step) {
  const { ramp, pause } = panels.scene.pace;
  return [1 + Math.floor(step / ramp), (1000 * pause) / (1 + step / 8)];
}

async function begin() {
  stale = false;
  const { query, values } = form;
  const scene = await call("begin", [query]);
  const frame = await call("advance", [0, 0]);
  root.classList.add("live");
  script.hidden = false;
  panels.begin(scene, frame, values);
  relabel();
  showButtons();
}

/** Draw the last frame while Python works on the next. */
async function advance() {
  let [steps, delay] = pace(panels.frame.step);
  const byHand = owed > 0;
  if (byHand) [steps, delay, owed] = [1, 0, owed - 1];
  const [frame] = await Promise.all([
    call("advance", [steps, panels.scene.pace.seconds]),
    new Promise(requestAnimationFrame).then(() => panels.draw()),
    delay && new Promise((resolve) => setTimeout(resolve, delay)),
  ]);
  panels.update(frame, byHand);
}

/** Do all that the reader has asked for. Only one of these runs at a time. */
async function work() {
  if (working) return showButtons();
  working = true;
  root.dataset.state = "working";
  showButtons();
  warn("");
  let failure = "Python did not load";
  try {
    await load(root);
    failure = "Python crashed";
    const due = () => stale || owed || isMoving();
    do {
      while (due()) await (stale ? begin() : advance());
      panels.settle();
      script.querySelector("pre").textContent = await call("script", []);
    } while (due());
    say(panels.summary);
  } catch (error) {
    actions.reset();
    warn(apology(failure, error, "Train"));
  }
  working = false;
  root.dataset.state = "idle";
  showButtons();
}

part(".python-off").remove();
for (const [name, act] of Object.entries(actions)) {
  const button = part(`[name=${name}]`);
  button.disabled = false;
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    act();
    work();
  });
}
script.addEventListener("toggle", () => {
  if (script.open) actions.pause();
});
showButtons();
if (form.refused.length) {
  const names = form.refused.join(", ");
  warn(`The link has no usable value for ${names}, so the default is used.`);
}
