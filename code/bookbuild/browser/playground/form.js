// The form's fields, which show the settings and let the reader change them.

import { Settings } from "./settings.js";

const stops = (slider) => slider.dataset.stops.split(" ").map(Number);

export class Form {
  /** Calls onEdit after each edit, whether or not it is allowed. */
  constructor(element, stepField, onEdit) {
    this.fields = [...element.querySelectorAll("[name]")];
    this.settings = new Settings(
      Object.fromEntries(this.fields.map((field) => [field.name, field])),
      stepField,
    );
    Object.assign(this, { element, onEdit });
    for (const group of element.children) group.disabled = false;
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("input", ({ target }) => {
      if (target.type !== "range") return;
      target.nextElementSibling.value = stops(target)[target.value];
      this.commit();
    });
    element.addEventListener("change", ({ target }) => {
      this.commit();
      if (!target.checkValidity()) target.focus();
    });
  }

  /** The first field whose entry is not allowed, if there is one. */
  get invalid() {
    return this.fields.find((field) => !field.checkValidity());
  }

  /** Take an address's settings, and drop any entry that was refused. */
  read(search) {
    const found = this.settings.read(search);
    this.show();
    return found;
  }

  /** Take each entry that is new and allowed. */
  commit() {
    const { settings } = this;
    const refused = this.fields.filter((field) => !field.checkValidity());
    const edited = this.fields.filter(
      (f) => !refused.includes(f) && f.value !== settings.get(f.name),
    );
    for (const { name, value } of edited) settings.set(name, value);
    this.show(refused);
    if (edited.length || refused.length) this.onEdit();
  }

  /** Show the settings. A refused entry stays, with its message. */
  show(refused = []) {
    const { settings, element } = this;
    for (const field of this.fields) {
      const { name } = field;
      const fixed = name === "classes" && settings.mostClasses <= field.min;
      field.disabled = fixed || !settings.applies(name);
      const stays = refused.includes(field) && !field.disabled;
      if (!stays) field.value = settings.get(name);
      const row = field.closest(".setting");
      if (!row) continue;
      row.hidden = field.disabled && settings.isOfSomeModel(name);
      field.ariaInvalid = stays;
      const message = row.querySelector(".fault");
      if (message) message.textContent = stays ? field.title : "";
    }
    for (const slider of element.querySelectorAll("[type=range]")) {
      const { disabled, name } = slider.nextElementSibling;
      const value = Number(settings.get(name));
      slider.disabled = disabled;
      slider.value = stops(slider).findLastIndex((stop) => stop <= value);
    }
    const { step } = settings.option("model").dataset;
    element.querySelector(".step-note").textContent = step;
  }

  /** The reader's own points, each as [x, y, class]. */
  get points() {
    const texts = this.settings.get("points").split(",").filter(Boolean);
    return texts.map((text) => text.split("_").map(Number));
  }

  set points(points) {
    const text = points.map((point) => point.join("_")).join(",");
    this.settings.fields.points.value = text;
    this.commit();
  }
}
