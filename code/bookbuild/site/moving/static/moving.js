// A figure that moves. Its frames are files that the build drew; this script
// only chooses among them.
for (const controls of document.querySelectorAll(".moving-controls")) {
  const image = controls.closest("figure").querySelector("img");
  const output = controls.querySelector("output");
  const inputs = [...controls.querySelectorAll("input")];
  const choices = (box) =>
    [...box.querySelectorAll(".one-of > span")].map((one) => one.textContent);
  const texts = choices(output.parentElement);
  const loaded = new Map();
  let playing = null;

  // The last slider changes fastest.
  const wanted = () =>
    inputs.reduce((n, input) => n * (+input.max + 1) + +input.value, 0);

  // Gives the frame's image, or null. One that failed is asked for again.
  function load(n) {
    if (!loaded.has(n)) {
      const frame = new Image();
      frame.src = `${controls.dataset.frames}${n}.svg`;
      const failed = () => {
        loaded.delete(n);
        return null;
      };
      loaded.set(
        n,
        frame.decode().then(() => frame, failed),
      );
    }
    return loaded.get(n);
  }

  // The picture and its text change together. Says whether the frame loaded.
  async function show() {
    for (const input of inputs) {
      const slider = input.closest(".slider");
      const label = choices(slider)[input.value];
      slider.querySelector("b").textContent = label;
      input.setAttribute("aria-valuetext", label);
    }
    const n = wanted();
    image.classList.add("stale");
    const frame = await load(n);
    if (n === wanted()) {
      if (frame) image.src = frame.src;
      image.classList.toggle("stale", !frame);
      output.textContent = frame
        ? texts[n]
        : "This frame could not be loaded.";
    }
    return Boolean(frame);
  }

  function stop() {
    playing?.button.setAttribute("aria-pressed", "false");
    playing = null;
    output.removeAttribute("aria-live");
  }

  // Runs to the slider's end in about eight seconds, or from its beginning
  // if it is at the end.
  async function play(input, button) {
    const run = { button };
    const pause = Math.max(100, Math.min(900, 8000 / input.max));
    playing = run;
    button.setAttribute("aria-pressed", "true");
    output.setAttribute("aria-live", "off");
    input.value = input.value === input.max ? 0 : +input.value + 1;
    while ((await show()) && input.value !== input.max) {
      await new Promise((resume) => setTimeout(resume, pause));
      if (playing !== run) return;
      input.stepUp();
    }
    if (playing === run) stop();
  }

  for (const input of inputs) {
    for (const touch of ["pointerdown", "keydown", "input"]) {
      input.addEventListener(touch, stop);
    }
    input.addEventListener("input", show);
  }

  controls.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    const input = target.closest(".slider").querySelector("input");
    const wasPlaying = playing?.button === target;
    stop();
    if (target.name !== "play") {
      input.value = +input.value + (target.name === "on" ? 1 : -1);
      show();
    } else if (!wasPlaying) {
      play(input, target);
    }
  });

  // On first use, fetch every frame, the nearest first.
  const loadAll = () => {
    const here = wanted();
    [...texts.keys()]
      .sort((a, b) => Math.abs(a - here) - Math.abs(b - here))
      .forEach(load);
  };
  for (const use of ["pointerdown", "focusin"]) {
    controls.addEventListener(use, loadAll, { once: true });
  }
}
