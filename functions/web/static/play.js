// A person's seat. It plays through the public API, and shows the table and the log as the server draws them.
import { Refusal, recall, request, tokenKey } from "./api.js";
import { controlFor, describe } from "./choices.js";
import { startClocks } from "./table.js";

const WAIT_SECONDS = 25;
const PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 8000;
const STEPS_RECALLED = 200;

const part = (id) => document.getElementById(id);
const { id } = part("play").dataset;
const token = recall(tokenKey(id));
const log = part("story").firstElementChild;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const hasEnded = ({ status }) => status === "finished" || status === "cancelled";

// Names are copied as nodes, since as text they would lose their marks.
const copyOfContent = (node) => node?.cloneNode(true).childNodes ?? [];

let shown; // The view on the page.
let logged; // The seq that the log has reached.
let drawing = Promise.resolve();
let retrying = 0;

/** Asks until the server answers. That is safe, since a move has its turn and a message its key. */
async function ask(path, { wait = "", ...options } = {}) {
  for (let delay = PAUSE_MS; ; delay = Math.min(2 * delay, LONGEST_PAUSE_MS)) {
    try {
      // A retry does not wait, or the warning would outlast the fault.
      return await request(delay > PAUSE_MS ? path : path + wait, { bearer: token, ...options });
    } catch (error) {
      if (error instanceof Refusal) throw error;
    } finally {
      if (delay > PAUSE_MS && --retrying === 0) part("connection").textContent = "";
    }
    if (retrying++ === 0) part("connection").textContent = "The server cannot be reached. Trying again…";
    await pause(delay);
  }
}

/** Draws views one at a time, and never an older over a newer. */
function show(view) {
  const drawn = drawing.then(() => (view.seq > (shown?.seq ?? 0) ? draw(view) : undefined));
  drawing = drawn.catch(() => {}); // The caller hears of it.
  return drawn;
}

async function draw(view) {
  logged ??= Math.max(0, view.seq - STEPS_RECALLED);
  const [table, entries] = await Promise.all([ask(`/sessions/${id}/table`).then(parse), newEntries()]);
  part("play").hidden = false;
  part("play-table").replaceChildren(table);
  startClocks(part("play-table"));
  part("in-words").textContent = view.text;
  const story = part("story");
  const following = story.scrollHeight - story.scrollTop - story.clientHeight < 40;
  const lastMove = drawLog(entries, view.you);
  drawTurn(view, lastMove);
  if (following || view.turn !== shown?.turn) story.scrollTop = story.scrollHeight;
  shown = view;
  part("play").dataset.seq = view.seq;
}

// Fragments come from the server's templates, which have escaped the players' words.
function parse(fragment) {
  return Object.assign(document.createElement("template"), { innerHTML: fragment }).content.firstElementChild;
}

async function newEntries() {
  const entries = [];
  for (let more = true; more; ) {
    const page = parse(await ask(`/sessions/${id}/log?after=${logged}`));
    entries.push(...page.children);
    logged = Number(page.dataset.seq);
    more = "more" in page.dataset;
  }
  return entries;
}

/** Returns the entry of the seat's own last move. */
function drawLog(entries, you) {
  log.append(...entries);
  const last = (selector) => [...log.querySelectorAll(selector)].at(-1);
  const lastMove = last(`.move.by-${you}`);
  log.querySelector(".since")?.classList.remove("since");
  lastMove?.nextElementSibling?.classList.add("since");
  const outcome = last(".outcome");
  part("outcome").hidden = !outcome;
  part("outcome").classList.toggle("fresh", Boolean(log.querySelector(".since.outcome, .since ~ .outcome")));
  part("outcome-words").replaceChildren(...copyOfContent(outcome?.querySelector(".deed")));
  return lastMove;
}

function drawTurn(view, lastMove) {
  const yours = view.legal_actions.length > 0;
  const hints = [];
  if (lastMove?.querySelector(".lapse")) {
    hints.push("Time ran out, so your last move was played for you. After three in a row, the game plays on without you.");
  }
  if (yours) hints.push(`If the clock runs out: ${describe(view.default_action).toLowerCase()}.`);
  part("hint").textContent = hints.join(" ");
  part("turn").classList.toggle("yours", yours);

  // A chat line must not wipe an amount that is half typed.
  if (shown && JSON.stringify([view.status, view.legal_actions]) === JSON.stringify([shown.status, shown.legal_actions])) return;
  // The focus goes to the panel and not a button, so that a held key plays nothing.
  if (part("choices").contains(document.activeElement)) part("turn").focus({ preventScroll: true });
  part("choices").replaceChildren(...view.legal_actions.map((choice) => controlFor(choice, view.state, play)));
  part("prompt").textContent = promptFor(view);
  if (view.status === "finished") drawResult(view);
}

function promptFor(view) {
  if (view.status === "cancelled") return "The table did not fill in time";
  if (view.status !== "finished") return view.legal_actions.length > 0 ? "Your move" : "Waiting for the others";
  const { rank } = view.seats[view.you - 1];
  const shared = view.seats.filter((seat) => seat.rank === rank).length > 1;
  if (rank === 1) return shared ? "You share the win" : "You win";
  const ending = { two: "nd", few: "rd", one: "st" }[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)] ?? "th";
  return `You finish ${shared ? "joint " : ""}${rank}${ending} of ${view.seats.length}`;
}

function drawResult(view) {
  const rows = part("result").querySelector("tbody");
  for (const seat of view.seats.toSorted((a, b) => a.rank - b.rank)) {
    const row = rows.querySelector(`[data-seat="${seat.seat}"]`);
    row.firstElementChild.textContent = seat.rank;
    // The seat may have been open when the page was served.
    row.querySelector(".player").replaceChildren(...copyOfContent(part("play-table").querySelector(`[data-seat="${seat.seat}"] .called`)));
    row.lastElementChild.textContent = seat.score;
    row.classList.toggle("you", seat.seat === view.you);
    rows.append(row);
  }
  part("result").hidden = false;
}

/** Runs one task at a time for a panel, and shows the server's reason if it refuses. */
async function attempt(panel, problem, task) {
  if (panel.ariaBusy === "true") return;
  panel.ariaBusy = "true";
  problem.textContent = "";
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problem.textContent = error.message;
  } finally {
    panel.ariaBusy = "false";
  }
}

function play(move) {
  attempt(part("turn"), part("refusal"), async () => show(await ask(`/api/sessions/${id}/actions`, { body: move })));
}

part("chat")?.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(part("chat"), part("chat-refusal"), async () => {
    const text = part("chat-text").value;
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID would need HTTPS.
    await ask(`/api/sessions/${id}/messages`, { body: { text }, headers: { "Idempotency-Key": key } });
    if (part("chat-text").value === text) part("chat-text").value = "";
    await show(await ask(`/api/sessions/${id}`));
  });
});

// Each of these requests also brings the seat back, if it has gone away.
async function follow() {
  await show(await ask(`/api/sessions/${id}`));
  while (!hasEnded(shown)) {
    const after = shown.seq;
    const notBefore = pause(PAUSE_MS);
    const view = await ask(`/api/sessions/${id}`, { wait: `?wait=${WAIT_SECONDS}&after=${after}` });
    await show(view);
    if (view.seq <= after) await notBefore; // A server may hold no waits at all.
  }
}

function showNoSeat() {
  part("play").hidden = true;
  part("no-seat").hidden = false;
}

new ResizeObserver(([{ target }]) => (target.scrollTop = target.scrollHeight)).observe(part("story"));

if (token) {
  follow().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 401) showNoSeat();
    else part("connection").textContent = error.message;
  });
} else {
  showNoSeat();
}
