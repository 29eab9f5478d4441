// Back and Reload return to the page as it was left, and a link opens the
// folds around its target.
{
  const all = (selector) => [
    ...document.querySelectorAll(`.bd-article :is(${selector})`),
  ];
  const folds = all("details");
  const tabs = all(".sd-tab-set > input");
  // The place is kept as one of these and its height on the screen. A count
  // of pixels would be wrong once an editor above it has closed.
  const blocks = all("h1, h2, h3, p, pre, figure, summary, dt, .equation");
  const top = (block) => block.getBoundingClientRect().top;
  const key = () => `place:${location.href}`;

  const save = () => {
    const block = blocks.findIndex(
      (block) =>
        block.offsetParent &&
        !block.closest("details:not([open]) > :not(summary)") &&
        top(block) >= 0,
    );
    const place = {
      open: folds.map((fold) => fold.open),
      checked: tabs.map((tab) => tab.checked),
      block,
      top: blocks[block] && top(blocks[block]),
    };
    sessionStorage.setItem(key(), JSON.stringify(place));
  };

  const restore = (place) => {
    for (const [i, fold] of folds.entries()) fold.open = place.open[i];
    for (const [i, tab] of tabs.entries()) tab.checked = place.checked[i];
    const block = blocks[place.block];
    if (!block) return;
    const scroll = () => scrollBy(0, top(block) - place.top);
    scroll();
    // Fonts arrive later and move the text. Follow it, unless the reader
    // has already moved on.
    const stop = new AbortController();
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => stop.abort(), { once: true });
    }
    addEventListener("pageshow", async ({ persisted }) => {
      await document.fonts.ready;
      if (!persisted && !stop.signal.aborted) scroll();
    });
  };

  const reveal = () => {
    const target = document.querySelector(":target");
    const closed = folds.filter((fold) => !fold.open && fold.contains(target));
    for (const fold of closed) fold.open = true;
    if (closed.length) target.scrollIntoView();
  };

  // Where storage is full or blocked, the browser's own guess has to do.
  const withStorage = (action) => {
    try {
      return action();
    } catch {
      return null;
    }
  };

  // By then the script of the tabs has made its own choice.
  document.addEventListener("DOMContentLoaded", () => {
    const [visit] = performance.getEntriesByType("navigation");
    const place = withStorage(() => JSON.parse(sessionStorage.getItem(key())));
    if (visit && visit.type !== "navigate" && place) restore(place);
    else addEventListener("load", reveal);
  });
  addEventListener("hashchange", reveal);
  addEventListener("pagehide", () => withStorage(save));
}
