// A person's seat. It plays through the public API, and shows the table and the log as the server draws them.
import { Refusal, request, retrying } from "./api.js";
import { controlsFor } from "./choices.js";
import { describe } from "./choice-words.js";
import { Follower } from "./follow.js";
import { drawVoice, messageOf, sayWith, typed, wasSaid } from "./play-chat.js";
import { clearLog, drawLog, drawPrivateLines, keepingPlace } from "./play-log.js";
import { part, seatsNamedByChoices } from "./play-parts.js";
import { drawResult, resultInWords } from "./play-result.js";
import { heldToken, offerSeat } from "./seating.js";
import { startClocks } from "./table.js";

const LONGEST_PAUSE_MS = 8000;
const STEPS_RECALLED = 200;

const { id } = part("play").dataset;
const persist = retrying(part("connection"), "The server cannot be reached. Trying again…", LONGEST_PAUSE_MS);
const showSeating = offerSeat(id, { atSeat: true });

let token;
let follower;
let shown; // The view on the page.
let logged; // The seq that the log has reached.

/** Asks until the server answers. That is safe, since a move has its turn and a message its key. */
const ask = (path, options) => persist(() => request(path, { bearer: token, ...options }));

async function show(view) {
  showSeating(view);
  const hasRemoval = shown && view.removals !== shown.removals;
  if (hasRemoval) {
    clearLog();
    logged = undefined;
  }
  if (view.seq !== shown?.seq || hasRemoval) await draw(view);
  drawPrivateLines(view.recent_messages, logged);
}

async function draw(view) {
  logged ??= Math.max(0, view.seq - STEPS_RECALLED);
  const [table, entries] = await Promise.all([ask(`/sessions/${id}/table`).then(parse), newEntries()]);
  part("play").hidden = false;
  keepingPlace(() => {
    part("play-table").replaceChildren(table);
    drawTurn(view, drawLog(entries, logged, view.you));
    drawVoice(view);
  }, { toEnd: view.turn !== shown?.turn });
  startClocks(part("play-table"));
  part("in-words").textContent = view.text;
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
  part("choices").replaceChildren(...controlsFor(view, seatsNamedByChoices(), play));
  part("prompt").textContent = promptFor(view);
  if (view.status === "finished") drawResult(view);
}

function promptFor(view) {
  if (view.status === "cancelled") return view.tournament ? "The tournament was cancelled" : "The table did not fill in time";
  if (view.status === "finished") return resultInWords(view);
  return view.legal_actions.length > 0 ? "Your move" : "Waiting for the others";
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
  attempt(part("turn"), part("refusal"), async () => {
    const body = sayWith(move);
    const view = await ask(`/api/sessions/${id}/actions`, { body });
    wasSaid(body.say);
    await follower.take(view);
  });
}

part("chat")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = typed();
  if (!text) return;
  attempt(part("chat"), part("chat-refusal"), async () => {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID would need HTTPS.
    const line = await ask(`/api/sessions/${id}/messages`, { body: messageOf(text), headers: { "Idempotency-Key": key } });
    wasSaid(text);
    await follower.inTurn(() => drawPrivateLines([line], logged)); // No view has a line that nobody heard.
    await follower.refresh();
  });
});

function showNoSeat() {
  part("play").hidden = true;
  part("no-seat").hidden = false;
}

heldToken(id).then((held) => {
  token = held;
  if (!token) return document.getElementById("join-form") || showNoSeat();
  follower = new Follower(id, { token, show, persist });
  return follower.run();
}).catch((error) => {
  if (!(error instanceof Refusal)) throw error;
  if (error.status === 401) showNoSeat();
  else part("connection").textContent = error.message;
});
