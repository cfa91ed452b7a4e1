// Controls for any game's legal_actions.
import { element } from "./api.js";
import { rangedForm } from "./choice-form.js";
import { argumentsOf, capitalized, describe, isRanged, spoken } from "./choice-words.js";
import { nameOf, tokenOf } from "./play-parts.js";

// Up to this many choices of one action are each spelled out on a button.
const FEW = 3;

/** Returns the controls for a view's choices. They hand play the move to post. */
export function controlsFor(view, seatNamedBy, play) {
  const alike = Map.groupBy(view.legal_actions, (choice) => [choice.action, ...argumentsOf(choice)].join(" "));
  return [...alike.values()].flatMap((choices) => {
    const { action } = choices[0];
    const names = argumentsOf(choices[0]);
    const buttons = (content) => choices.map((choice) => actionButton(action, content(choice), () => play(choice)));
    if (choices.some((choice) => names.some((name) => isRanged(choice, name)))) {
      return rangedForm(choices, actionButton(action, []), play);
    }
    if (choices.every(seatNamedBy)) {
      const player = (seat) => [tokenOf(seat), element("span", {}, ...unlinked(nameOf(seat)))];
      return list("list seats", spoken(action), buttons((choice) => player(seatNamedBy(choice))));
    }
    if (choices.length > FEW && names.length === 1) {
      return list("list", spoken(`${action} ${names[0]}`), buttons((choice) => [choice[names[0]]]));
    }
    return buttons((choice) => [describe(choice, view.state)]);
  });
}

function actionButton(action, content, onClick) {
  const button = element("button", { className: "button", value: action }, ...content);
  // The second half of a double click would land on the next turn's buttons.
  button.addEventListener("click", (event) => (event.detail > 1 ? event.preventDefault() : onClick?.()));
  return button;
}

function list(className, heading, buttons) {
  return element("fieldset", { className }, element("legend", {}, capitalized(heading)), ...buttons);
}

// A registered agent's name is a link, which would take the button's click.
function unlinked(nodes) {
  return nodes.map((node) => (node.href ? element("bdi", { className: node.className }, node.textContent) : node));
}
