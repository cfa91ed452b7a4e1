// Controls for any game's legal_actions.
import { element } from "./api.js";

const NOT_ARGUMENTS = ["action", "turn", "min", "max"];

/** Puts a choice into words, as in "Reroll die 2". */
export function describe(choice, state) {
  const words = [choice.action.replaceAll("_", " ")];
  for (const [name, value] of Object.entries(choice)) {
    if (NOT_ARGUMENTS.includes(name)) continue;
    if (name !== "amount") words.push(name.replaceAll("_", " "), value);
    else if (!choice.max) words.push(value);
  }
  if (choice.action === "call" && state?.to_call > 0) words.push(state.to_call);
  return words.join(" ").replace(/^./, (first) => first.toUpperCase());
}

/** Returns a button, or a form if the choice has a range. It hands play the move to post. */
export function controlFor(choice, state, play) {
  const label = describe(choice, state);
  const button = element("button", { className: "button", value: choice.action }, label);
  // The second half of a double click would land on the next turn's buttons.
  button.addEventListener("click", (event) => {
    if (event.detail > 1) event.preventDefault();
    else if (!choice.max) play(choice);
  });
  if (!choice.max) return button;

  const { min, max, ...move } = choice;
  const amount = element("input", { type: "number", min, max, value: min, required: true, ariaLabel: `${label}: your total, from ${min} to ${max}` });
  const slider = element("input", { type: "range", min, max, value: min, tabIndex: -1, ariaHidden: "true" });
  amount.addEventListener("input", () => (slider.value = amount.value));
  slider.addEventListener("input", () => (amount.value = slider.value));
  const form = element("form", { className: "ranged" }, button, amount, slider, element("small", {}, `${min} to ${max}`));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    play({ ...move, amount: amount.valueAsNumber });
  });
  return form;
}
