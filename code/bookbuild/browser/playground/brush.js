// Placing and erasing points of one's own, by pointer or by keyboard.

const EDGE = 2.95; // The plot reaches to 3.
const STRIDE = 0.25;
const REACH = 0.4; // of the eraser: about a fingertip on a phone
const MOVES = {
  ArrowLeft: [-STRIDE, 0],
  ArrowRight: [STRIDE, 0],
  ArrowUp: [0, STRIDE],
  ArrowDown: [0, -STRIDE],
};

const within = (point) =>
  point.map((n) => Number(Math.max(-EDGE, Math.min(EDGE, n)).toFixed(2)));

/** Let the reader edit form.points. `page` can say, warn and show a cursor. */
export function attachBrush(root, form, plane, page) {
  const { canvas } = plane;
  const part = (selector) => root.querySelector(selector);
  const most = Number(root.dataset.mostPoints);
  const drawing = () => form.settings.applies("points");
  // The plot leaves out classes that the run lacks. No tool removes those.
  const isShown = ([, , label]) => label < form.settings.get("classes");
  const unseen = () => form.points.filter((point) => !isShown(point));
  let cursor = [0, 0];
  let removed = []; // "Remove all" can be a slip, so it can be taken back.

  function add(points, words) {
    if (form.points.length + points.length > most) {
      return page.warn(`The plot holds ${most} points. Remove some first.`);
    }
    removed = [];
    form.points = [...form.points, ...points];
    page.say(words);
  }

  function remove(row) {
    if (row < 0) return page.say("There is no point to erase there.");
    const [x, y, label] = form.points[row];
    form.points = form.points.filter((_, other) => other !== row);
    page.say(`Erased the point at ${x}, ${y}, of class ${label}.`);
  }

  function erase([x, y]) {
    const distances = form.points.map((point) =>
      isShown(point) ? Math.hypot(point[0] - x, point[1] - y) : Infinity,
    );
    remove(distances.lastIndexOf(Math.min(REACH, ...distances)));
  }

  function useBrush(place) {
    const { value } = part("[name=brush]:checked");
    if (value === "eraser") return erase(place);
    const words = `Placed point ${form.points.length + 1}, of class ${value}.`;
    add([[...within(place), value]], words);
  }

  const KEYS = {
    Enter: useBrush,
    " ": useBrush,
    Delete: erase,
    Backspace: erase,
  };

  canvas.addEventListener("click", (event) => {
    const place = plane.pointAt(event);
    if (drawing() && place) useBrush(place);
  });
  canvas.addEventListener("keydown", (event) => {
    const [move, act] = [MOVES[event.key], KEYS[event.key]];
    if (!drawing() || !(move || act) || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // The theme turns pages with the arrows.
    if (move) {
      cursor = within(cursor.map((n, axis) => n + move[axis]));
      page.say(cursor.join(", "));
    } else act(cursor);
    page.showCursor(cursor);
  });
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) page.showCursor(cursor);
  });
  canvas.addEventListener("blur", () => page.showCursor(undefined));

  const canRestore = () => removed.some(isShown) && !form.points.some(isShown);
  part("[name=clear]").addEventListener("click", () => {
    if (canRestore()) return add(removed, "The points are back.");
    if (!form.points.some(isShown)) return;
    removed = form.points.filter(isShown);
    form.points = unseen();
  });
  part("[name=undo]").addEventListener("click", () => {
    remove(form.points.findLastIndex(isShown));
  });
  return function relabel() {
    const clear = canRestore() ? "Bring them back" : "Remove all";
    part("[name=clear]").textContent = clear;
    part(".unseen").hidden = !drawing() || !unseen().length;
    part(".unseen b").textContent = unseen().length;
  };
}
