// What the reader has chosen. The form, the address and the run all show this.
// Defaults and limits come from the fields, where the build writes those of
// classifiers.playground.settings.

const names = (option) => option.dataset.settings.match(/\S+/g) ?? [];
const asQuery = (values) =>
  `${new URLSearchParams(values)}`.replaceAll("%2C", ",");

/** Text as the field's value, in its usual spelling, if the field allows it. */
function allowed(field, text) {
  const probe = field.cloneNode(true);
  Object.assign(probe, { disabled: false, value: text });
  if (!probe.checkValidity() || probe.selectedIndex === -1) return undefined;
  if (probe.type === "number") return `${probe.valueAsNumber}`;
  return probe.value.replaceAll(" ", "");
}

export class Settings {
  #chosen; // every setting as text, whether or not it applies just now

  constructor(fields, stepField) {
    this.fields = fields;
    this.inAddress = { ...fields, preferred: fields.classes, step: stepField };
    this.defaults = Object.fromEntries(
      Object.values(fields).map((f) => [f.name, f.dataset.default]),
    );
    this.#chosen = { ...this.defaults };
  }

  /** Take the settings of an address. Return its step, and what was refused. */
  read(search) {
    const query = new URLSearchParams(search);
    const [given, refused] = [{}, []];
    for (const [name, field] of Object.entries(this.inAddress)) {
      if (!query.has(name)) continue;
      const value = allowed(field, query.get(name));
      if (value === undefined) refused.push(name);
      else given[name] = value;
    }
    const { step, preferred, ...settings } = given;
    this.#chosen = { ...this.defaults };
    for (const name in settings) this.set(name, settings[name]);
    // A "classes" that the run could exceed outranks "preferred".
    if (this.get("classes") >= this.mostClasses && preferred) {
      this.set("classes", Math.max(preferred, this.get("classes")));
    }
    const named = Object.keys(given).length + refused.length > 0;
    return { step: Number(step ?? 0), refused, named };
  }

  set(name, text) {
    this.#chosen[name] = allowed(this.fields[name], text);
    if (name === "data") this.#chosen.noise = this.usual("noise");
  }

  get(name) {
    const value = this.#chosen[name];
    return name === "classes" ? `${Math.min(value, this.mostClasses)}` : value;
  }

  /** A setting's default. That of the noise depends on the dataset. */
  usual(name) {
    const noise = name === "noise" && this.option("data").dataset.noise;
    return noise || this.defaults[name];
  }

  option(name) {
    return [...this.fields[name].options].find(
      ({ value }) => value === this.#chosen[name],
    );
  }

  get mostClasses() {
    const most = (name) =>
      this.option(name).dataset.classes || this.fields.classes.max;
    return Math.min(most("data"), most("model"));
  }

  isOfSomeModel(name) {
    return [...this.fields.model.options].flatMap(names).includes(name);
  }

  /** Whether a setting has any effect with the chosen data and model. */
  applies(name) {
    const drawn = this.#chosen.data === "drawn";
    if (name === "points") return drawn;
    if (name === "seed" && !drawn) return true; // It picks the data too.
    if (name === "size" || name === "noise") {
      return this.option("data").dataset.noise !== "";
    }
    const ofThisModel = names(this.option("model")).includes(name);
    return ofThisModel || !this.isOfSomeModel(name);
  }

  #pick(wanted) {
    const picked = Object.keys(this.fields).filter(wanted);
    return Object.fromEntries(picked.map((name) => [name, this.get(name)]));
  }

  /** The settings that determine the run. */
  get values() {
    return this.#pick((name) => this.applies(name));
  }

  get query() {
    return asQuery(this.values);
  }

  /** The query of an address that brings back every choice, at a step. */
  address(step) {
    const values = this.#pick(
      (name) => this.applies(name) || this.get(name) !== this.usual(name),
    );
    const { classes } = this.#chosen;
    if (classes !== values.classes) values.preferred = classes;
    if (step) values.step = step;
    return `?${asQuery(values)}`;
  }
}
