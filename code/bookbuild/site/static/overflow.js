// A box that scrolls sideways shows on which side it has more, and can be
// reached by keyboard.
{
  const BOXES =
    "pre, .katex-display, .pst-scrollable-table-container, .figure-view, " +
    ".answer-text";

  // The signs hang on a frame, since in the box they would scroll away.
  const frameOf = (box) => {
    if (!box.parentElement.matches(".scroll-frame")) {
      const frame = document.createElement("div");
      frame.className = "scroll-frame";
      box.before(frame);
      frame.append(box);
    }
    return box.parentElement;
  };

  const mark = (boxes) => {
    // Measure all before changing any, so that the page is laid out once.
    const measured = boxes.map((box) => ({
      box,
      left: box.scrollLeft > 1,
      right: box.scrollWidth - box.clientWidth - box.scrollLeft > 1,
    }));
    for (const { box, left, right } of measured) {
      if (left || right) box.tabIndex = 0;
      else if (!box.parentElement?.matches(".scroll-frame")) continue;
      const { classList } = frameOf(box);
      classList.toggle("more-left", left);
      classList.toggle("more-right", right);
    }
  };

  // Watching sizes also catches a box that a fold or a tab uncovers.
  const sizes = new ResizeObserver((changes) =>
    mark(changes.map((change) => change.target)),
  );
  const watch = (root) => {
    for (const box of root.querySelectorAll?.(BOXES) ?? []) sizes.observe(box);
  };
  watch(document);
  new MutationObserver((changes) => {
    for (const change of changes) change.addedNodes.forEach(watch);
  }).observe(document.body, { childList: true, subtree: true });

  document.fonts.addEventListener("loadingdone", () =>
    mark([...document.querySelectorAll(BOXES)]),
  );
  document.addEventListener(
    "scroll",
    ({ target }) => target.matches?.(BOXES) && mark([target]),
    { capture: true },
  );
}
