// What `make serve` adds to each page. The built site does not have it.

const notice = document.createElement("pre");
notice.id = "build-notice";
notice.role = "status";
notice.style = `
  position: fixed; inset: auto 1rem 1rem auto; z-index: 9999;
  box-sizing: border-box; max-width: calc(100vw - 2rem); max-height: 70vh;
  margin: 0; padding: 0.6rem 1rem; border: 0; border-radius: 4px;
  overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere;
  font: 14px/1.5 monospace; color: white`;

function say(text, color = "#333") {
  notice.textContent = text;
  notice.style.background = color;
  if (text) document.body.append(notice);
  else notice.remove();
}

/** Reload when there are pages newer than `version`; else say what is up. */
// biome-ignore lint/correctness/noUnusedVariables: the server adds the call
function follow(address, version) {
  let news;

  function hear({ data }) {
    const status = JSON.parse(data);
    if (status.version !== version) location.reload();
    else if (status.error) say(`The build failed.\n\n${status.error}`, "#900");
    else say(status.writing_pages ? "Building\u2026" : "");
  }

  // A browser allows six connections to a host, so a hidden tab holds none.
  function listen() {
    news?.close();
    if (document.hidden) return;
    news = new EventSource(address);
    news.onmessage = hear;
    news.onerror = () => say("The server has stopped.");
  }

  document.addEventListener("visibilitychange", listen);
  addEventListener("beforeunload", () => {
    if (news) news.onerror = null; // Leaving the page cuts the stream too.
  });
  listen();
}
