// One form for all the choices of an action that leaves some argument to the player.
import { element } from "./api.js";
import { argumentsOf, capitalized, describe, isRanged, moveFrom, rangeOf, spoken } from "./choice-words.js";

/** The choices have the same action and arguments. The form labels the button, and puts it in its place. */
export function rangedForm(choices, button, play) {
  const action = capitalized(spoken(choices[0].action));
  const names = argumentsOf(choices[0]);
  const ranged = names.filter((name) => choices.some((choice) => isRanged(choice, name)));
  const fixed = names.filter((name) => !ranged.includes(name));
  const isLoneAmount = choices.length === 1 && names.join() === "amount";

  const fields = ranged.map((name) => new RangeField(action, name, !isLoneAmount));
  const rows = fields.map((field) => field.row);
  if (choices.length > 1) rows.push(optionsAmong(choices, fixed.length > 0 ? fixed : ranged));
  const form = isLoneAmount ? element("form", { className: "ranged" }, button, ...rows) : element("form", { className: "ranged several" }, ...rows, button);

  const chosen = () => choices[form.querySelector(":checked")?.value ?? 0];
  const move = () => moveFrom(chosen(), Object.fromEntries(fields.map((field) => [field.name, field.number.valueAsNumber])));
  const label = () => (button.textContent = isLoneAmount || form.querySelector(":invalid") ? action : describe(move()));
  const limit = () => fields.forEach((field) => field.limit(...rangeOf(chosen(), field.name)));
  form.addEventListener("input", ({ target }) => {
    if (target.type === "radio") limit();
    label();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    play(move());
  });
  limit();
  label();
  return form;
}

// optionsAmong has a radio button for each choice, labelled by the arguments that tell them apart.
function optionsAmong(choices, names) {
  const heading = capitalized(names.map(spoken).join(", "));
  const options = choices.map((choice, i) => {
    const values = names.map((name) => [...new Set(rangeOf(choice, name))].join(" to ")).join(", ");
    return element("label", { className: "button" }, element("input", { type: "radio", name: "option", value: i, checked: i === 0 }), values);
  });
  return element("div", { className: "argument options", role: "radiogroup", ariaLabel: heading }, element("span", {}, heading), ...options);
}

// RangeField is a number and a slider that move together.
class RangeField {
  #touched = false;

  constructor(action, name, isLabelled) {
    this.name = name;
    this.title = `${action}: ${name === "amount" ? "your total" : spoken(name)}`;
    this.number = element("input", { type: "number", required: true });
    this.slider = element("input", { type: "range", tabIndex: -1, ariaHidden: "true" });
    this.bounds = element("small", {});
    this.row = element("div", { className: "argument" }, this.number, this.slider, this.bounds);
    if (isLabelled) this.row.prepend(element("span", {}, capitalized(spoken(name))));
    this.row.addEventListener("input", ({ target }) => {
      this.#touched = true;
      (target === this.number ? this.slider : this.number).value = target.value;
    });
  }

  // limit keeps a value that the player has set, as far as the range allows.
  limit(min, max) {
    const value = this.#touched ? Math.min(Math.max(Number(this.number.value), min), max) : min;
    for (const input of [this.number, this.slider]) Object.assign(input, { min, max, value });
    this.bounds.textContent = `${min} to ${max}`;
    this.number.ariaLabel = `${this.title}, from ${min} to ${max}`;
  }
}
