// Shows what a link leads to, in a card beside it. previews.py marks the
// links, and writes one script of previews for each page.
{
  const REST = 300; // ms for which a pointer must rest on a link, or stay away
  const GAP = 8; // px between the card and its link, or the window's edge

  const card = document.createElement("div");
  card.popover = "manual";
  card.className = "preview";
  card.setAttribute("role", "dialog");
  card.setAttribute("aria-label", "Preview");
  card.innerHTML = '<div id="preview-text"></div><a class="preview-go"></a>';
  const [text, go] = card.children;

  const loaded = new Map();
  let current; // the link whose preview is shown, or on its way
  let dismissed; // stays closed until the pointer has left it
  let pointer = {}; // the last event that told where the pointer is
  let timer;

  const linkOf = ({ target }) =>
    card.contains(target) ? null : target.closest?.("a.previewed");

  const load = (link) => {
    // A server may leave "index" and ".html" out of a page's address.
    const address = link.href
      .replace(/[?#].*/, "")
      .replace(/\/$/, "/index")
      .replace(/(\.html)?$/, ".previews.js");
    if (!loaded.has(address)) {
      const script = document.createElement("script");
      const previews = new Promise((resolve) => {
        script.onload = () => resolve(script.previews);
        script.onerror = () => {
          loaded.delete(address);
          resolve({});
        };
      });
      loaded.set(address, previews);
      script.src = address;
      document.head.append(script);
    }
    return loaded.get(address);
  };

  const fill = (preview, link) => {
    // The addresses in a preview are relative to the page that it is from.
    const template = document.createElement("template");
    template.innerHTML = preview.html;
    for (const name of ["href", "src"]) {
      for (const part of template.content.querySelectorAll(`[${name}]`)) {
        part.setAttribute(name, new URL(part.getAttribute(name), link.href));
      }
    }
    text.replaceChildren(template.content);
    card.dataset.kind = preview.kind;
    go.href = link.href;
    go.textContent = preview.go;
  };

  // Below the link if the card fits there, or else on the side with more room.
  const place = () => {
    if (!card.matches(":popover-open")) return;
    const { clientWidth, clientHeight } = document.documentElement;
    const link = current.getBoundingClientRect();
    const above = link.top - 2 * GAP;
    const below = clientHeight - link.bottom - 2 * GAP;
    card.style.maxHeight = `${Math.max(above, below)}px`;
    const { width, height } = card.getBoundingClientRect();
    const top = height <= below + 1 ? link.bottom + GAP : above + GAP - height;
    // A link that wraps has a box on each line.
    const boxes = [...current.getClientRects()];
    const box = boxes.find((each) => each.bottom >= pointer.clientY) ?? link;
    const left = Math.min(box.left - 2 * GAP, clientWidth - GAP - width);
    card.style.top = `${top}px`;
    card.style.left = `${Math.max(GAP, left)}px`;
    const inView = link.bottom > 0 && link.top < clientHeight;
    card.style.visibility = inView ? "" : "hidden";
  };

  const hide = () => {
    clearTimeout(timer);
    current?.removeAttribute("aria-describedby");
    current = null;
    card.remove();
  };

  const show = async (link) => {
    hide();
    current = link;
    const preview = (await load(link))[link.hash.slice(1)];
    if (!preview || link !== current) return;
    fill(preview, link);
    link.closest("article").append(card);
    link.setAttribute("aria-describedby", text.id);
    card.showPopover();
    place();
  };

  const afterRest = (action) => {
    clearTimeout(timer);
    timer = setTimeout(action, REST);
  };

  // Each move restarts the wait, so a pointer that passes by shows nothing.
  document.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse") return;
    const link = linkOf(event);
    if (card.contains(event.target) || (link && link === current)) {
      clearTimeout(timer);
    } else if (link && link !== dismissed && !event.buttons) {
      pointer = event;
      afterRest(() => show(link));
    }
  });

  document.addEventListener("pointerout", (event) => {
    if (event.pointerType !== "mouse") return;
    dismissed = null;
    if (linkOf(event) || card.contains(event.target)) afterRest(hide);
  });

  document.addEventListener("pointerdown", (event) => {
    pointer = event;
    if (!card.contains(event.target) && linkOf(event) !== current) hide();
  });

  // A first tap shows the preview. A second follows the link, as a click does.
  document.addEventListener("click", (event) => {
    const link = linkOf(event);
    const tapped = event.detail > 0 && pointer.pointerType !== "mouse";
    if (link && tapped && link !== current) {
      event.preventDefault();
      show(link);
    } else if (event.target.closest("a")) {
      hide();
    }
  });

  document.addEventListener("focusin", (event) => {
    const link = linkOf(event);
    if (link?.matches(":focus-visible")) show(link);
    else if (!card.contains(event.target) && link !== current) hide();
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    dismissed = current;
    hide();
  });

  window.addEventListener("scroll", place);
  window.addEventListener("resize", place);
  // Math takes its final size when its fonts arrive.
  document.fonts.addEventListener("loadingdone", place);
}
