// Placing points of one's own on the plot, by pointer or by keyboard.

const EDGE = 2.95; // The plot reaches to 3.
const STRIDE = 0.25;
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
  const most = Number(root.dataset.mostPoints);
  const drawing = () => form.values.data === "drawn";
  let cursor = [0, 0];

  function place(point) {
    if (form.points.length === most) {
      return page.warn(`The plot holds ${most} points. Remove some first.`);
    }
    const label = root.querySelector("[name=brush]:checked").value;
    form.points = [...form.points, [...within(point), label].join("_")];
    page.say(`Placed point ${form.points.length}, of class ${label}.`);
  }

  canvas.addEventListener("click", (event) => {
    const point = plane.pointAt(event);
    if (drawing() && point) place(point);
  });
  canvas.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (!drawing() || !(move || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation(); // The theme turns pages with the arrows.
    if (move) {
      cursor = within(cursor.map((n, axis) => n + move[axis]));
      page.say(cursor.join(", "));
    } else place(cursor);
    page.showCursor(cursor);
  });
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) page.showCursor(cursor);
  });
  canvas.addEventListener("blur", () => page.showCursor(undefined));

  // Removing them all is one slip of a finger, so it can be taken back.
  let removed = [];
  const clear = root.querySelector("[name=clear]");
  clear.addEventListener("click", () => {
    [form.points, removed] = form.points.length
      ? [[], form.points]
      : [removed, []];
  });
  root.querySelector("[name=undo]").addEventListener("click", () => {
    form.points = form.points.slice(0, -1);
  });
  return function relabel() {
    const restores = !form.points.length && removed.length;
    clear.textContent = restores ? "Bring them back" : "Remove all";
  };
}
