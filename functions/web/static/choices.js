// Controls for any game's legal_actions.
import { argumentsOf, describe, isRanged, moveFrom, rangeOf } from "./choice-arguments.js";
import { rangedForm } from "./choice-form.js";
import { pricedLabel } from "./choice-price.js";
import { element } from "./dom.js";
import { nameOf, tokenOf } from "./play-names.js";
import { capitalized, inWords } from "./words.js";

// Up to this many choices of one action are each spelled out on a button.
const FEW = 3;

const hasRange = (choice) => argumentsOf(choice).some((name) => isRanged(choice, name) && new Set(rangeOf(choice, name)).size > 1);

/** Returns the controls for some choices, which have their terms in the same order. They hand play the move to post, and its button. */
export function controlsFor(legalActions, allTerms, play) {
  const termsOf = (choice) => allTerms[legalActions.indexOf(choice)];
  const isPriced = allTerms.some((terms) => terms.cost > 0);
  const label = (move, choice) => (isPriced ? pricedLabel(move, choice, termsOf(choice)) : [describe(move)]);

  const alike = Map.groupBy(legalActions, (choice) => [choice.action, ...argumentsOf(choice)].join(" "));
  const controls = [...alike.values()].flatMap((choices) => {
    const { action } = choices[0];
    const names = argumentsOf(choices[0]);
    const buttons = (content) => choices.map((choice) => actionButton(action, content(choice), (button) => play(moveFrom(choice, {}), button)));
    if (choices.some(hasRange)) return rangedForm(choices, { button: actionButton(action, []), label, terms: termsOf(choices[0]), play });
    if (choices.every((choice) => termsOf(choice).player)) {
      const player = (seat) => [tokenOf(seat), element("span", {}, ...unlinked(nameOf(seat)))];
      return list("list seats", inWords(action), buttons((choice) => player(termsOf(choice).player)));
    }
    if (choices.length > FEW && names.length === 1 && !isPriced) {
      return list("list", inWords(`${action} ${names[0]}`), buttons((choice) => [choice[names[0]]]));
    }
    return buttons((choice) => label(moveFrom(choice, {}), choice));
  });
  // A form has a row of its own, after the plain buttons.
  return controls.toSorted((a, b) => a.matches("form") - b.matches("form"));
}

function actionButton(action, content, onClick) {
  const button = element("button", { className: "button", value: action }, ...content);
  // The second half of a double click would land on the next turn's buttons.
  button.addEventListener("click", (event) => (event.detail > 1 ? event.preventDefault() : onClick?.(button)));
  return button;
}

function list(className, heading, buttons) {
  return element("fieldset", { className }, element("legend", {}, capitalized(heading)), ...buttons);
}

// A registered agent's name is a link, which would take the button's click.
function unlinked(nodes) {
  return nodes.map((node) => (node.href ? element("bdi", { className: node.className }, node.textContent) : node));
}
