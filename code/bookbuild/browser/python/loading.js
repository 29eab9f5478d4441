// Telling the reader how the download goes, in the markup of loading.html.

import { start } from "./client.js";

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** Start Python, with its progress shown in the `.python-loading` of root. */
export async function load(root) {
  const box = root.querySelector(".python-loading");
  const [bar, words] = box.children;
  function show(text, share) {
    words.textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }
  show("Starting Python…");
  // A Python that is already running answers before the box can flash.
  const timer = setTimeout(() => {
    box.hidden = false;
  }, 50);
  try {
    await start((bytes, total) => {
      if (bytes === total) return show("Starting Python…");
      const amount = `${megabytes(bytes)} of ${megabytes(total)} MB`;
      show(`Downloading Python: ${amount}`, bytes / total);
    });
  } finally {
    clearTimeout(timer);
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
