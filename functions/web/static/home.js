// The take-a-seat form.
import { Refusal, addressOf, element, request } from "./api.js";
import { keepSeat, savedToken } from "./held-seats.js";
import { recall, remember } from "./storage.js";

const [form, name, game, count, seconds, bots, key, problem, start] = "form name game count seconds bots key problem start"
  .split(" ").map((part) => document.getElementById(`seat-${part}`));

const chosenBots = () => [...bots.querySelectorAll("select")].map((select) => select.value);

function offerCounts() {
  const { min, max, usual } = game.selectedOptions[0].dataset;
  const wanted = Number(count.value || usual - 1);
  count.replaceChildren();
  for (let n = min - 1; n < max; n++) count.add(new Option(`${n} ${n === 1 ? "bot" : "bots"}`, n));
  count.value = Math.min(Math.max(wanted, min - 1), max - 1);
  offerBots();
}

function offerBots() {
  const kinds = game.selectedOptions[0].dataset.bots.trim().split(" ");
  const chosen = chosenBots();
  bots.replaceChildren(...Array.from({ length: count.value }, (_, i) => {
    const select = element("select", {}, ...kinds.map((kind) => new Option(kind)));
    select.value = kinds.includes(chosen[i]) ? chosen[i] : kinds[0];
    return element("label", { className: "field" }, element("span", {}, `Bot ${i + 1}`), select);
  }));
}

async function takeSeat() {
  if (!remember("name", name.value)) {
    throw new Refusal(0, "This browser will not let Parlor store your seat's token. Allow site data, and try again.");
  }
  const session = await request("/api/sessions", {
    bearer: key?.value.trim(),
    body: { game: game.value, turn_seconds: Number(seconds.value), seats: [{ name: name.value }, ...chosenBots().map((bot) => ({ bot }))] },
  });
  keepSeat(session.id, session.tokens[0].token);
  location.assign(addressOf(`/sessions/${session.id}/play`));
}

function explain(error) {
  if (!(error instanceof Refusal)) return "The server could not start a game just now. Try again.";
  return error.status === 401 ? "That key was not accepted. Ask this server's operator for one." : error.message;
}

let starting = false;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (starting) return;
  starting = true;
  problem.textContent = "";
  try {
    await takeSeat();
  } catch (error) {
    problem.textContent = explain(error);
    starting = false;
  }
});

// The Back button restores the form's fields after this script has run.
addEventListener("pageshow", () => {
  starting = false;
  offerCounts();
});
game.addEventListener("change", () => {
  // Each game starts from its own usual table.
  count.replaceChildren();
  bots.replaceChildren();
  offerCounts();
});
count.addEventListener("change", offerBots);

const asked = new URLSearchParams(location.search).get("game");
if ([...game.options].some((option) => option.value === asked)) game.value = asked;
name.value ||= recall("name") ?? "";
offerCounts();
start.disabled = false;

for (const row of document.querySelectorAll('.game-list :is([data-status="waiting"], [data-status="active"])')) {
  if (savedToken(row.dataset.id)) {
    row.append(element("a", { className: "button primary", href: addressOf(`/sessions/${row.dataset.id}/play`) }, "Return to your seat"));
  }
}
