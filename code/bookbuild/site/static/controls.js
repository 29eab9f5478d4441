// A box that scrolls must be reachable by keyboard. Watching sizes also
// catches the boxes that appear when a fold or a tab is opened.
{
  const boxes = document.querySelectorAll(
    ".bd-article :is(pre, .katex-display, .pst-scrollable-table-container)",
  );
  const mark = (box) => {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  };
  const observer = new ResizeObserver((changes) => {
    for (const change of changes) mark(change.target);
  });
  for (const box of boxes) observer.observe(box);
  document.fonts.addEventListener("loadingdone", () => boxes.forEach(mark));
}

// On a phone the list of sections covers the text, so a choice closes it.
document.addEventListener("click", ({ target }) => {
  target.closest("#pst-secondary-sidebar-modal a")?.closest("dialog").close();
});
