// On a phone the list of sections covers the text, so a choice closes it.
document.addEventListener("click", ({ target }) => {
  target.closest("#pst-secondary-sidebar-modal a")?.closest("dialog").close();
});

// The theme takes the focus off a pressed button, to hide its tooltip. A
// reader who uses the keyboard would lose the ring, and their place with it.
for (const button of document.querySelectorAll(".bd-header-article button")) {
  button.blur = () => {
    if (!button.matches(":focus-visible")) {
      HTMLElement.prototype.blur.call(button);
    }
  };
}
