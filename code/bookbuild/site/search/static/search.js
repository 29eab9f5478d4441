// The search box: in a dialog, or in the text of search.html.
{
  const PAGE = 20; // results shown at a time
  const root = document.documentElement.dataset.content_root;
  const form = document.querySelector(".book-search");
  const dialog = form.closest("dialog");
  const box = form.elements.q;
  const more = form.elements.more;
  const status = form.querySelector("[role=status]");
  const list = form.querySelector("[role=listbox]");
  const blank = form.querySelector("template").content.firstElementChild;
  let engine;
  let results = [];

  const load = (name) =>
    new Promise((onload, onerror) => {
      const script = document.createElement("script");
      Object.assign(script, { src: root + name, onload, onerror });
      document.head.append(script);
    });

  // Gives nothing if a file did not arrive, and tries again at the next call.
  const prepare = () => {
    engine ??= Promise.all(
      ["searchindex.js", "_static/search-engine.js"].map(load),
    ).then(
      () => window.bookEngine.prepare(window.bookSections),
      () => {
        engine = undefined;
      },
    );
    return engine;
  };

  const selected = () => list.querySelector("[aria-selected=true]");

  const select = (option) => {
    selected()?.setAttribute("aria-selected", false);
    option?.setAttribute("aria-selected", true);
    box.setAttribute("aria-activedescendant", option?.id ?? "");
  };

  const showMore = () => {
    const shown = list.children.length;
    for (const result of results.slice(shown, shown + PAGE)) {
      const { address, chapter, number } = result.section;
      const option = blank.cloneNode(true);
      const [title, place, excerpt] = option.children;
      option.id = `search-result-${list.children.length}`;
      option.href = root + address;
      title.append(`${number} `, ...result.title());
      place.append(chapter);
      excerpt.append(...result.excerpt());
      list.append(option);
    }
    more.hidden = list.children.length === results.length;
    select(list.children[shown]);
  };

  const show = (found, message) => {
    results = found;
    status.textContent = message;
    list.replaceChildren();
    list.hidden = !results.length;
    box.setAttribute("aria-expanded", !list.hidden);
    showMore();
    list.parentElement.scrollTop = 0;
  };

  const count = ({ results: { length }, partial }) => {
    if (!length) return "No results.";
    const number = `${length} ${length > 1 ? "results" : "result"}`;
    return partial ? `${number} with only some of these words` : number;
  };

  const search = async () => {
    const query = box.value;
    if (!query.trim()) return show([], "");
    if (!results.length) status.textContent = "Searching…";
    const ready = await prepare();
    if (query !== box.value) return;
    if (!ready)
      return show([], "The search did not load. Press Enter to retry.");
    const found = ready.find(query);
    show(found.results, count(found));
  };

  const move = (step) => {
    const place = [...list.children].indexOf(selected()) + step;
    if (place === list.children.length) showMore();
    select(list.children[place] ?? selected());
    selected()?.scrollIntoView({ block: "nearest", behavior: "instant" });
  };

  const open = () => {
    dialog?.showModal();
    box.focus();
    box.select();
    prepare();
  };

  box.addEventListener("input", search);
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    move(step);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!results.length) await search();
    selected()?.click();
  });
  more.addEventListener("click", () => {
    showMore();
    box.focus({ preventScroll: true });
  });
  for (const button of document.querySelectorAll(".search-button__button")) {
    button.addEventListener("click", open);
  }
  document.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
    // A Mac's Ctrl+K deletes to the end of the line.
    const command = /Mac|iP/.test(navigator.platform) ? metaKey : ctrlKey;
    const shortcut = command && !shiftKey && !altKey && /^k$/i.test(key);
    // Left to the browser, the first Escape would only empty the box.
    if (dialog?.open && (shortcut || key === "Escape")) dialog.close();
    else if (shortcut) open();
    else return;
    event.preventDefault();
  });

  if (dialog) {
    // The form fills the dialog, so only the backdrop counts as the dialog.
    dialog.addEventListener("mousedown", ({ target }) => {
      if (target === dialog) dialog.close();
    });
    form.elements.close.addEventListener("click", () => dialog.close());
    list.addEventListener("click", ({ ctrlKey, metaKey, shiftKey }) => {
      if (!(ctrlKey || metaKey || shiftKey)) dialog.close();
    });
  } else {
    // The address holds the query, so that Back returns to its results.
    box.addEventListener("input", () => {
      history.replaceState(null, "", `?q=${encodeURIComponent(box.value)}`);
    });
    box.value = new URLSearchParams(location.search).get("q") ?? "";
    box.focus();
    search();
  }
}
