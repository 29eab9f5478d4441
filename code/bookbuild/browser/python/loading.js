// Telling the reader how the download goes, in the markup of loading.html.

import { start } from "./client.js";

const REFRESH = 200; // milliseconds. Each change lays the page out again.

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** Start Python, with its progress shown in the `.python-loading` of root. */
export async function load(root) {
  const box = root.querySelector(".python-loading");
  const [bar, words] = box.children;
  let [bytes, total] = [0, 0];
  function show() {
    // A bar without a value is animated, which takes time from Python.
    bar.value = total && bytes / total;
    bar.hidden = bytes === total;
    words.textContent = bar.hidden
      ? "Starting Python…"
      : `Downloading Python: ${megabytes(bytes)} of ${megabytes(total)} MB`;
    box.hidden = false;
  }
  // A Python that is already running answers before the box can flash.
  const timer = setInterval(show, REFRESH);
  try {
    await start((...progress) => {
      [bytes, total] = progress;
    });
  } finally {
    clearInterval(timer);
    box.hidden = true;
  }
}

/** What to say when `what` failed, and which button tries again. */
export function apology(what, error, button) {
  return (
    `${what} (${error.message}). ` +
    `Check your connection, then press ${button} to try again.`
  );
}
