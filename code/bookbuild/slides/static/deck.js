const { Reveal, RevealNotes } = window;

// The lines of a table or a formula, each as a list of its parts. KaTeX sets
// a formula in columns, so one line has a part in each.
function linesOf(block) {
  if (block.matches("table")) return [...block.rows].slice(1).map((r) => [r]);
  const columns = [...(block.querySelector(".mtable")?.children ?? [])]
    .map((column) => column.querySelector(".vlist")?.children)
    .filter(Boolean);
  return [...(columns[0] ?? [])].map((_, n) => columns.map((c) => c[n]));
}

// Each +++ is a step, and so is each later line of a block marked "steps".
function numberSteps(slide) {
  const steps = [...slide.querySelectorAll(".fragment, .steps")].flatMap(
    (block) => (block.matches(".steps") ? linesOf(block).slice(1) : [[block]]),
  );
  steps.forEach((parts, n) => {
    for (const part of parts) {
      part.classList.add("fragment");
      part.dataset.fragmentIndex = n;
    }
  });
}

document.querySelectorAll(".slides > section").forEach(numberSteps);
document
  .querySelector(".opening")
  .append(document.getElementById("opening").content);
for (const image of document.images) image.loading = "eager";

// After a slider or its buttons are used, a clicker still turns the slides.
document.addEventListener("click", ({ target, detail }) => {
  if (detail && target.closest(".moving-controls")) target.blur();
});

Reveal.on("pdf-ready", () => document.fonts.ready.then(() => print()));
Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  controlsTutorial: false,
  scrollActivationWidth: 0,
  pdfSeparateFragments: false,
  pdfMaxPagesPerSlide: 1,
  plugins: [RevealNotes],
});
