// What a choice costs, in words. Its terms come from the server: see choiceTerms in choice_terms.go.
import { argumentsOf, describe } from "./choice-arguments.js";
import { element } from "./dom.js";
import { capitalized, counted, inWords } from "./words.js";

/** Returns a button's content for a move: what it is, and under that what it costs. */
export function pricedLabel(move, choice, terms) {
  const cost = terms.cost && terms.cost + ("max" in choice ? move.amount - choice.min : 0);
  const words = cost === 0 ? "costs nothing" : `costs ${counted(cost, "chip")}${cost === terms.stack ? ", all-in" : ""}`;
  return [element("span", {}, nameOf(move, terms, cost)), " ", element("small", {}, words)];
}

function nameOf(move, { bet, toCall }, cost) {
  if (cost === 0 || argumentsOf(move).some((name) => name !== "amount")) return describe(move);
  const action = capitalized(inWords(move.action));
  if (cost <= toCall) return `${action} ${cost}`;
  return `${action} ${bet + toCall > 0 ? "to " : ""}${bet + cost}`;
}

/** Returns the usual sizes of a bet that are on offer, each with its total. A share of the pot comes on top of the call. */
export function usualSizes({ min, max }, { cost, stack, bet, toCall, pot }) {
  const ofPot = (share) => bet + toCall + Math.round(share * (pot + toCall));
  const between = [["Half the pot", ofPot(0.5)], ["The pot", ofPot(1)]].filter(([, total]) => total >= min && total <= max);
  return [["Least", min], ...between, [cost + max - min === stack ? "All-in" : "Most", max]];
}

/** Says which totals may be bet, and why. */
export function wagerRule({ action, min, max }, { cost, stack, bet, toCall, rule }) {
  const isAllIn = cost + max - min === stack;
  return `You may ${inWords(action)} ${bet + toCall > 0 ? "to " : ""}anything from ${min} to ${max}${isAllIn ? ", which is all-in" : ""}. ${rule}`.trim();
}
