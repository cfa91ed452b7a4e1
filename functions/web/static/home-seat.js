// The form that starts a table.
import { Refusal, request } from "./api.js";
import { attempt } from "./attempt.js";
import { byId } from "./dom.js";
import { keepSeat } from "./held-seats.js";
import { agentFields, noSuchAgent, otherSeats, resetOthers, restoreOthers } from "./home-others.js";
import { BAD_NAME, WRONG_KEY, clearOnChange, goToSeat, keyIn, nameIn, newToken, objectTo, requireStorage, withRetries } from "./seat-forms.js";
import { forget, recall, recallJSON, remember } from "./storage.js";

const JOIN_SECONDS = 24 * 60 * 60;

// The request that is under way, or whose reply was lost. Sent again, it gives the same table.
const UNANSWERED = "starting";

const [form, name, game, seconds, talk, key, problem, start] = "form name game seconds talk key problem start"
  .split(" ").map((part) => byId(`seat-${part}`));

const optionFields = () => [...form.querySelectorAll("[data-options]:not([hidden]) input")];

function inAWhile(waitSeconds) {
  const [amount, unit] = waitSeconds > 90 ? [Math.ceil(waitSeconds / 60), "minute"] : [waitSeconds, "second"];
  return amount > 0 ? new Intl.RelativeTimeFormat("en").format(amount, unit) : "later";
}

const WORDS = {
  unauthorized: () => (key ? objectTo(key, WRONG_KEY).message : "This server now needs a key. Reload the page."),
  invalid: () => objectTo(name, BAD_NAME).message,
  rate_limited({ retryAfter }) {
    const words = `You have started as many tables as this server allows for now. Try again ${inAWhile(retryAfter)}.`;
    if (retryAfter > 0) setTimeout(() => problem.textContent === words && problem.replaceChildren(), 1000 * retryAfter);
    return words;
  },
};

function optionIn(field) {
  if (field.validity.valid) return [field.dataset.option, field.valueAsNumber];
  const [min, max] = [field.min, field.max].map((limit) => Number(limit).toLocaleString("en"));
  throw objectTo(field, `For ${field.labels[0].textContent}, give a whole number from ${min} to ${max}.`);
}

function readSpec() {
  const you = nameIn(name);
  const seats = [{ name: you }, ...otherSeats(you)];
  return {
    game: game.value,
    seats,
    turn_seconds: Number(seconds.value),
    join_seconds: JOIN_SECONDS,
    talk: talk.value,
    options: Object.fromEntries(optionFields().map(optionIn)),
    listed: !seats.some((seat) => seat.open), // A stranger could take a friend's seat at a listed table.
  };
}

function restore(spec) {
  chooseGame(spec.game);
  [name.value, seconds.value, talk.value] = [spec.seats[0].name, spec.turn_seconds, spec.talk];
  restoreOthers(spec.seats.slice(1));
  for (const field of optionFields()) field.value = spec.options[field.dataset.option] ?? field.value;
}

// The refusal does not say, in words for a person, which field it is about.
async function objectToUnknownAgents() {
  for (const field of agentFields()) {
    await request(`/api/agents/${field.value.trim()}`).catch((error) => {
      throw error.status === 404 ? noSuchAgent(field) : error;
    });
  }
}

async function startTable() {
  requireStorage();
  const spec = readSpec();
  const bearer = keyIn(key);
  const earlier = recallJSON(UNANSWERED);
  const token = JSON.stringify(earlier?.spec) === JSON.stringify(spec) ? earlier.token : newToken();
  remember(UNANSWERED, JSON.stringify({ spec, token }));
  let session;
  try {
    session = await withRetries(() => request("/api/sessions", { bearer, body: { ...spec, token } }));
  } catch (error) {
    // A wrong key does not tell whether an earlier try made a table, so that try is remembered.
    if (error instanceof Refusal && !(error.status === 401 && token === earlier?.token)) forget(UNANSWERED);
    if (error.code === "invalid") await objectToUnknownAgents();
    throw error;
  }
  keepSeat(session.id, token, session.tokens[0].seat);
  forget(UNANSWERED);
  await goToSeat(session.id);
}

// The form is taller than a phone, so a problem goes under the row that it is about.
function placeProblem() {
  const field = form.querySelector("[aria-invalid]");
  if (field) (field === name ? game : field).closest("#seat-form > *").after(problem);
  else start.before(problem);
}

const isOffered = (id) => [...game.options].some((option) => option.value === id);

let drawnGame;

function chooseGame(id) {
  game.value = drawnGame = id;
  for (const options of form.querySelectorAll("[data-options]")) options.hidden = options.dataset.options !== id;
  resetOthers();
}

export function startSeatForm() {
  clearOnChange(form, problem);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await attempt(form, problem, WORDS, startTable))) placeProblem();
  });
  game.addEventListener("change", () => chooseGame(game.value));
  // The Back button restores the form's fields after this script has run.
  addEventListener("pageshow", () => game.value === drawnGame || chooseGame(game.value));

  const asked = new URLSearchParams(location.search).get("game");
  chooseGame(isOffered(asked) ? asked : game.value);
  name.value ||= recall("name") ?? "";
  const { spec } = recallJSON(UNANSWERED) ?? {};
  if (isOffered(spec?.game)) {
    restore(spec);
    problem.textContent = "You asked for this table, and the answer never came. “Deal me in” takes you to it.";
  }
  start.disabled = false;
}
