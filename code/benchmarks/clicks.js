// What a reader does on a page, timed from inside it.

const find = (selector) => document.querySelector(selector);
const paint = () => new Promise(requestAnimationFrame);
const secondsSince = (start) => (performance.now() - start) / 1000;

/** Wait until a change to the page makes `done` true. */
function until(done) {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (!done()) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document.body, { attributes: true, subtree: true });
    setTimeout(() => reject(new Error(`never true: ${done}`)), 120_000);
  });
}

/** Open an editor that holds a right answer, and press Check at once. */
async function firstCheck() {
  const box = find("[data-label=ex-perceptron-update]");
  const part = (selector) => box.querySelector(selector);
  const code = `def update(w, b, x, sign):
    return (w + sign * x, b + sign) if sign * (w @ x + b) <= 0 else (w, b)`;
  const key = `drawing-the-line:answer:${box.dataset.label}`;
  localStorage[key] = JSON.stringify({ code, passed: false });
  dispatchEvent(new StorageEvent("storage", { key }));
  box.scrollIntoView({ behavior: "instant" });
  await new Promise((resolve) => setTimeout(resolve, 500));

  const start = performance.now();
  part("[name=open]").click();
  await until(() => part(".cm-editor"));
  part("[name=check]").click();
  await until(() => part("[name=stop]").ariaDisabled === "true");
  const verdict = part(".answer-verdict").textContent;
  if (verdict !== "Correct.") throw new Error(verdict);
  await paint();
  return secondsSince(start);
}

/** Press Train, and wait for the picture. */
async function firstFrame() {
  const start = performance.now();
  find("[name=train]").click();
  await until(() => find(".playground.live"));
  await paint();
  return secondsSince(start);
}

/** Frames and steps a second. A frame counts when it shows a new step. */
async function pace() {
  const step = () => Number(find(".count").textContent.replace(/\D/g, ""));
  await until(() => step() >= 2000); // Train begins slowly on purpose.
  const [first, start] = [step(), performance.now()];
  let [frames, shown] = [0, first];
  while (secondsSince(start) < 5) {
    await paint();
    if (step() !== shown) [frames, shown] = [frames + 1, step()];
  }
  return [frames, shown - first].map((count) => count / secondsSince(start));
}
