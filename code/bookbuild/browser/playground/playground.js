// The playground's buttons and its address.

import { call } from "../python/client.js";
import { apology, load } from "../python/loading.js";
import { attachBrush } from "./brush.js";
import { Form } from "./form.js";
import { Panels } from "./panels.js";
import { Runner } from "./runner.js";

const PLOT_ROOM = 500; // pixels for the buttons and a plot that is yet to come

const root = document.querySelector(".playground");
const part = (selector) => root.querySelector(selector);
const [script, stepField] = [part(".script"), part("[name=to]")];

const panels = new Panels(root);
const form = new Form(part(".settings"), stepField, edited);
const { settings } = form;
const runner = new Runner(settings, panels, (first) => {
  if (first) showRun();
  showButtons();
});
const relabel = attachBrush(root, form, panels.plane, {
  say,
  warn,
  showCursor: (cursor) => panels.showCursor(cursor),
});

let working = false;
let address; // the query that this page last read or wrote

const actions = {
  train() {
    if (runner.over) runner.begun = undefined;
    runner.ask({ training: true });
    script.open = false;
  },
  pause: () => runner.ask(),
  step: () => runner.ask({ owed: runner.owed + 1 }),
  reset: () => runner.ask({ target: 0 }),
  go: () => runner.ask({ target: stepField.valueAsNumber }),
};

function say(text) {
  part(".spoken").textContent = text;
}

function warn(text) {
  part(".problem").textContent = text;
}

function showRun() {
  root.classList.add("live");
  script.hidden = false;
  relabel();
}

function showButtons() {
  const { stale, step, target } = runner;
  const moving = working && runner.moving;
  // Once a model without steps is drawn, no button has anything to do.
  const stepless = !stale && !panels.scene.axis;
  for (const name in actions) part(`[name=${name}]`).ariaDisabled = stepless;
  part("[name=train]").ariaDisabled = stepless || (moving && runner.training);
  part("[name=pause]").ariaDisabled = !moving;
  const box = part(".seeking");
  box.hidden = !(moving && target);
  if (box.hidden) return;
  Object.assign(box.querySelector("progress"), { max: target, value: step });
  box.querySelector("b").textContent = target.toLocaleString("en");
}

/** Scroll down to the plot, if the window ends above its foot. */
function reveal() {
  const stage = part(".stage");
  const { top } = stage.getBoundingClientRect();
  const { bottom } = panels.plane.canvas.getBoundingClientRect();
  if ((bottom || top + PLOT_ROOM) > innerHeight) stage.scrollIntoView();
}

/** Put the run in the address. One that is training has no step to name. */
function writeAddress() {
  const step = runner.moving && runner.training ? 0 : runner.step;
  address = settings.address(runner.target ?? step);
  if (address === location.search) return;
  history.replaceState(history.state, "", address);
}

/** Open the run that the address names. Return whether it names one. */
function readAddress() {
  address = location.search;
  const { step, refused, named } = form.read(address);
  const names = refused.join(", ");
  warn(
    names &&
      `The link has no usable value for ${names}, so the default is used.`,
  );
  if (step) stepField.value = step;
  root.classList.toggle("named", named);
  runner.ask({ target: step });
  if (named || working || panels.frame) work();
  return named;
}

function edited() {
  root.classList.add("named");
  if (form.invalid) runner.ask();
  else if (runner.stale) runner.ask({ training: runner.training });
  carryOut();
}

function carryOut() {
  warn("");
  work();
  writeAddress();
}

function press(name) {
  if (part(`[name=${name}]`).ariaDisabled === "true") return;
  form.commit(); // On a touch screen, a tap need not end the typing.
  if (form.invalid) {
    form.invalid.focus();
    return form.invalid.parentElement.scrollIntoView({ block: "nearest" });
  }
  actions[name]();
  reveal();
  carryOut();
}

/** Do all that the reader has asked for. Only one of these runs at a time. */
async function work() {
  if (working) return showButtons();
  working = true;
  root.dataset.state = "working";
  showButtons();
  let failure = "Python did not load";
  try {
    await load(root);
    failure = "Python crashed";
    do {
      await runner.catchUp();
      script.querySelector("pre").textContent = await call("script", []);
    } while (runner.due);
    runner.target = undefined;
    say(panels.summary);
    writeAddress();
  } catch (error) {
    runner.ask();
    runner.begun = undefined;
    warn(apology(failure, error, "Train"));
  }
  working = false;
  root.dataset.state = "idle";
  showButtons();
}

part(".python-off").remove();
// The still is the cell after the controls. It stands where the run will be.
part(".still").append(...document.querySelectorAll(".playground + .cell"));
for (const control of root.querySelectorAll(".transport :disabled")) {
  control.disabled = false;
  if (control.type !== "button") continue;
  control.addEventListener("click", () => press(control.name));
}
stepField.form.addEventListener("submit", (event) => {
  event.preventDefault();
  press("go");
});
script.addEventListener("toggle", () => {
  if (script.open) actions.pause();
});
// A jump to an anchor fires this too, and must leave the run alone.
addEventListener("popstate", () => {
  if (location.search !== address) readAddress();
});
// After Back or a reload, the browser restores the reader's place itself.
const [visit] = performance.getEntriesByType("navigation");
if (readAddress() && visit?.type === "navigate" && !location.hash) reveal();
showButtons();
