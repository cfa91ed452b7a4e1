// One form for all the choices of an action that leaves some argument to the player.
import { argumentsOf, isRanged, moveFrom, rangeOf } from "./choice-arguments.js";
import { usualSizes, wagerRule } from "./choice-price.js";
import { element } from "./dom.js";
import { capitalized, inWords } from "./words.js";

/** The choices have the same action and arguments. The form labels the button, and puts it in its place. */
export function rangedForm(choices, { button, label, terms, play }) {
  const action = capitalized(inWords(choices[0].action));
  const names = argumentsOf(choices[0]);
  const ranged = names.filter((name) => choices.some((choice) => isRanged(choice, name)));
  const fixed = names.filter((name) => !ranged.includes(name));
  const isWager = choices.length === 1 && names.join() === "amount" && terms.cost > 0;

  const fields = ranged.map((name) => new RangeField(action, name, !isWager));
  const rows = fields.map((field) => field.row);
  if (choices.length > 1) rows.push(optionsAmong(choices, fixed.length > 0 ? fixed : ranged));
  if (isWager) rows.unshift(sizesFor(choices[0], terms, fields[0]));
  const rule = isWager ? wagerRule(choices[0], terms) : "";
  const note = element("p", { className: "rule", role: "status" });
  const form = element("form", { className: isWager ? "ranged wager" : "ranged several", noValidate: true }, ...rows, button, note);

  const chosen = () => choices[form.querySelector(":checked")?.value ?? 0];
  const move = () => moveFrom(chosen(), Object.fromEntries(fields.map((field) => [field.name, field.number.valueAsNumber])));
  const wrongField = () => fields.find((field) => !field.number.validity.valid);
  const limit = () => fields.forEach((field) => field.limit(...rangeOf(chosen(), field.name)));
  function relabel() {
    button.replaceChildren(...(wrongField() ? [action] : label(move(), chosen())));
    note.classList.remove("wrong");
    if (note.textContent !== rule) note.textContent = rule;
    for (const size of form.querySelectorAll("[data-total]")) size.ariaPressed = size.dataset.total === fields[0].number.value;
  }
  form.addEventListener("input", ({ target }) => {
    if (target.type === "radio") limit();
    relabel();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const wrong = wrongField();
    if (!wrong) return play(move(), button);
    note.textContent = `${wrong.fault()} ${rule || wrong.rule()}`;
    note.classList.add("wrong");
    wrong.number.focus();
  });
  limit();
  relabel();
  return form;
}

// A size's button only sets the amount, so that no single tap can go all-in.
function sizesFor(choice, terms, field) {
  const buttons = usualSizes(choice, terms).map(([name, total]) => {
    const button = element("button", { type: "button", className: "button", onclick: () => field.set(total) }, name);
    button.dataset.total = total;
    return button;
  });
  return element("div", { className: "sizes", role: "group", ariaLabel: "Usual sizes" }, ...buttons);
}

// optionsAmong has a radio button for each choice, labelled by the arguments that tell them apart.
function optionsAmong(choices, names) {
  const heading = capitalized(names.map(inWords).join(", "));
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
    this.title = `${action}: ${name === "amount" ? "your total" : inWords(name)}`;
    this.number = element("input", { type: "number", required: true });
    this.slider = element("input", { type: "range", tabIndex: -1, ariaHidden: "true" });
    this.bounds = element("small", {});
    this.row = element("div", { className: "argument" }, this.number, this.slider);
    if (isLabelled) {
      this.row.prepend(element("span", {}, capitalized(inWords(name))));
      this.row.append(this.bounds);
    }
    this.row.addEventListener("input", ({ target }) => {
      this.#touched = true;
      (target === this.number ? this.slider : this.number).value = target.value;
    });
  }

  set(value) {
    this.number.value = value;
    this.number.dispatchEvent(new Event("input", { bubbles: true }));
  }

  fault() {
    const { validity, value } = this.number;
    if (validity.rangeUnderflow) return `${value} is too little.`;
    return validity.rangeOverflow ? `${value} is too much.` : "That needs a whole number.";
  }

  rule() {
    return `${capitalized(inWords(this.name))} may be anything from ${this.bounds.textContent}.`;
  }

  // limit keeps a value that the player has set, as far as the range allows.
  limit(min, max) {
    const value = this.#touched ? Math.min(Math.max(Number(this.number.value), min), max) : min;
    for (const input of [this.number, this.slider]) Object.assign(input, { min, max, value });
    this.bounds.textContent = `${min} to ${max}`;
    this.number.ariaLabel = `${this.title}, from ${min} to ${max}`;
  }
}
