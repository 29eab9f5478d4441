// The settings: in the form, and in the page's address. The form's limits
// are those of classifiers.playground.settings, written in by the build.

export class Form {
  /** Calls onChange whenever the reader sets something that is allowed. */
  constructor(element, onChange) {
    this.element = element;
    this.fields = Object.fromEntries(
      [...element.querySelectorAll("[name]")].map((f) => [f.name, f]),
    );
    this.onChange = onChange;
    for (const group of element.children) group.disabled = false;
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("input", ({ target }) => {
      if (target.type !== "range") return;
      target.nextElementSibling.value = stops(target)[target.value];
      this.commit();
    });
    element.addEventListener("change", ({ target }) => {
      if (target.name === "data") this.useUsualNoise();
      if (target.type !== "range") this.commit();
    });
    /** The names of the settings in the address that could not be used. */
    this.refused = this.read(new URLSearchParams(location.search));
    this.harmonize();
    this.accept();
  }

  read(query) {
    const refused = [];
    for (const [name, field] of Object.entries(this.fields)) {
      if (query.has(name)) {
        const usual = field.value;
        field.value = query.get(name);
        if (!field.checkValidity() || field.selectedIndex === -1) {
          field.value = usual;
          refused.push(name);
        }
      }
      if (name === "data") this.useUsualNoise();
    }
    return refused;
  }

  useUsualNoise() {
    const { data, noise } = this.fields;
    noise.value = data.selectedOptions[0].dataset.noise || noise.value;
  }

  /** Switch off what does not apply, and keep the classes within reach. */
  harmonize() {
    const { data, model, classes } = this.fields;
    const madeUp = data.selectedOptions[0].dataset.noise !== "";
    const most = Math.min(
      ...[data, model].map(
        (choice) => choice.selectedOptions[0].dataset.classes || classes.max,
      ),
    );
    const applies = {
      classes: most > Number(classes.min),
      size: madeUp,
      noise: madeUp,
      points: data.value === "drawn",
    };
    for (const [name, yes] of Object.entries(applies)) {
      this.fields[name].disabled = !yes;
    }
    this.showModelSettings();
    if (classes.valueAsNumber > most) classes.value = most;
    for (const slider of this.element.querySelectorAll("[type=range]")) {
      const { disabled, valueAsNumber } = slider.nextElementSibling;
      slider.disabled = disabled;
      slider.value = stops(slider).findLastIndex((s) => s <= valueAsNumber);
    }
  }

  /** Show the chosen model's settings, and hide those of the others. */
  showModelSettings() {
    const { data, model } = this.fields;
    const names = (option) => option.dataset.settings.match(/\S+/g) ?? [];
    const [chosen] = model.selectedOptions;
    const wanted = names(chosen);
    if (data.value !== "drawn") wanted.push("seed"); // It picks the data too.
    for (const name of [...model.options].flatMap(names)) {
      const field = this.fields[name];
      field.disabled = !wanted.includes(name);
      field.closest(".setting").hidden = field.disabled;
    }
    this.element.querySelector(".step-note").textContent = chosen.dataset.step;
  }

  /** Make the form's values the ones in force. */
  accept() {
    this.values = {};
    for (const [name, field] of Object.entries(this.fields)) {
      if (field.disabled) continue;
      this.values[name] =
        field.type === "number"
          ? field.valueAsNumber
          : field.value.replaceAll(" ", "");
    }
    this.query = `${new URLSearchParams(this.values)}`.replaceAll("%2C", ",");
  }

  commit() {
    this.harmonize();
    if (!this.element.reportValidity()) return;
    const before = this.query;
    this.accept();
    if (this.query === before) return;
    this.onChange();
    history.replaceState(null, "", `?${this.query}`);
  }

  /** The reader's own points, each as text such as "1.5_-2_0". */
  get points() {
    return this.fields.points.value.split(",").filter(Boolean);
  }

  set points(points) {
    this.fields.points.value = points.join(",");
    this.commit();
  }
}

function stops(slider) {
  return slider.dataset.stops.split(" ").map(Number);
}
