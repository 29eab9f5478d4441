// On a phone a figure can be enlarged in place, in a box that scrolls.
for (const image of document.querySelectorAll(".bd-article img[width]")) {
  const view = document.createElement("div");
  view.className = "figure-view";
  view.style.setProperty("--drawn-width", `${image.getAttribute("width")}px`);
  const button = document.createElement("button");
  button.className = "enlarge";
  button.textContent = "Enlarge";
  // overflow.js would add the frame later, and undo the scrolling below.
  const frame = document.createElement("div");
  frame.className = "scroll-frame";
  image.before(frame, button);
  frame.append(view);
  view.append(image);

  // Brings the point (x, y), in fractions of the figure, to the middle.
  const toggle = (x, y) => {
    const enlarged = view.classList.toggle("enlarged");
    button.textContent = enlarged ? "Shrink" : "Enlarge";
    view.scrollTo(
      x * view.scrollWidth - view.clientWidth / 2,
      y * view.scrollHeight - view.clientHeight / 2,
    );
    const controls = view.closest("figure")?.querySelector(".moving-controls");
    for (const part of [view, controls ?? button]) {
      part.scrollIntoView({ block: "nearest" });
    }
  };
  button.addEventListener("click", () => toggle(0, 0));
  image.addEventListener("click", ({ offsetX, offsetY }) => {
    // figures.css shows the button only where figures are too small.
    if (button.offsetParent) {
      toggle(offsetX / image.width, offsetY / image.height);
    }
  });
}
