// Reads any game's legal_actions, and puts them into words.
import { capitalized, inWords } from "./words.js";

const NOT_ARGUMENTS = ["action", "turn", "min", "max"];

export const argumentsOf = (choice) => Object.keys(choice).filter((name) => !NOT_ARGUMENTS.includes(name) && !name.endsWith("_max"));

export const isRanged = (choice, name) => `${name}_max` in choice || (name === "amount" && "max" in choice);

/** Returns the least and the most that may be given for an argument. */
export function rangeOf(choice, name) {
  if (name === "amount" && "max" in choice) return [choice.min, choice.max];
  return [choice[name], choice[`${name}_max`] ?? choice[name]];
}

/** Returns a choice as a move, with the given values for its arguments. */
export function moveFrom(choice, values) {
  const { action, turn } = choice;
  return { action, turn, ...Object.fromEntries(argumentsOf(choice).map((name) => [name, values[name] ?? choice[name]])) };
}

/** Puts a choice into words, as in "Pick number 2". */
export function describe(choice) {
  const values = argumentsOf(choice).map((name) => (name === "amount" ? choice[name] : `${inWords(name)} ${choice[name]}`));
  return capitalized(`${inWords(choice.action)} ${values.join(", ")}`.trim());
}
