// The start form's other seats, each a house bot, a friend or a registered agent.
import { byId, element } from "./dom.js";
import { objectTo } from "./seat-forms.js";

const [game, count, others, agents, friends] = ["game", "count", "others", "agents", "friends"].map((part) => byId(`seat-${part}`));

const FRIEND = "friend";
const AGENT = "agent";
const botValue = (kind) => `bot:${kind}`;
const REGISTERED_NAME = /^[\w-]{1,40}$/;

const selects = () => [...others.querySelectorAll("select")];

/** The fields that name the invited agents. */
export const agentFields = () => [...agents.querySelectorAll("label:not([hidden]) input")];

export const noSuchAgent = (field) => objectTo(field, `No agent called “${field.value.trim()}” is registered here. Check the spelling.`);

/** Returns the other seats as the API takes them. */
export function otherSeats(yourName) {
  const names = [yourName.toLowerCase()];
  return selects().map(({ value }, i) => {
    if (value === FRIEND) return { open: true };
    if (value !== AGENT) return { bot: value.slice(botValue("").length) };
    const field = agents.children[i].control;
    const agent = field.value.trim();
    if (!agent) throw objectTo(field, `Give the name of the agent for seat ${i + 2}.`);
    if (!REGISTERED_NAME.test(agent)) throw noSuchAgent(field);
    if (names.includes(agent.toLowerCase())) throw objectTo(field, `Two seats cannot both be called “${agent}”.`);
    names.push(agent.toLowerCase());
    return { agent };
  });
}

function chosen() {
  return selects().map(({ value }, i) => ({ value, agent: agents.children[i].control.value }));
}

function showDetails() {
  const values = selects().map((select) => select.value);
  values.forEach((value, i) => (agents.children[i].hidden = value !== AGENT));
  friends.hidden = !values.includes(FRIEND);
}

function drawSeats(wanted) {
  const kinds = game.selectedOptions[0].dataset.bots.trim().split(" ");
  const seats = Array.from({ length: count.value - 1 }, (_, i) => ({ ...wanted[i], number: i + 2 }));
  const field = (words, control) => element("label", { className: "field" }, element("span", {}, words), control);
  others.replaceChildren(...seats.map(({ number, value }) => {
    const select = element("select", {},
      element("optgroup", { label: "By link" }, new Option("Friend", FRIEND)),
      element("optgroup", { label: "Registered, by name" }, new Option("Agent", AGENT)),
      element("optgroup", { label: "House bots" }, ...kinds.map((kind) => new Option(`Bot: ${kind}`, botValue(kind)))));
    select.value = value;
    select.value ||= botValue(kinds[0]);
    select.addEventListener("change", showDetails);
    return field(`Seat ${number}`, select);
  }));
  agents.replaceChildren(...seats.map(({ number, agent = "" }) => {
    const input = element("input", { value: agent, required: true, autocapitalize: "off", spellcheck: false });
    input.setAttribute("aria-describedby", "seat-problem");
    return field(`The agent in seat ${number}`, input);
  }));
  showDetails();
}

function drawCounts(wanted) {
  const { min, max, usual } = game.selectedOptions[0].dataset;
  count.replaceChildren();
  for (let n = Number(min); n <= max; n++) count.add(new Option(n === 1 ? "Only you" : `${n} players`, n));
  count.value = Math.min(Math.max(wanted || usual, min), max);
}

/** Sets the game's usual table, with its own bot. Friends and agents keep their seats. */
export function resetOthers() {
  const people = chosen().map((seat) => (seat.value === FRIEND || seat.value === AGENT ? seat : undefined));
  drawCounts(people.some(Boolean) ? count.value : 0);
  drawSeats(people);
}

/** Sets the seats from what otherSeats once returned. */
export function restoreOthers(seats) {
  drawCounts(seats.length + 1);
  drawSeats(seats.map(({ bot, agent }) => ({ agent, value: bot ? botValue(bot) : agent ? AGENT : FRIEND })));
}

count.addEventListener("change", () => drawSeats(chosen()));
