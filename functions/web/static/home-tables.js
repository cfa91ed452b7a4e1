// "Your tables": those at which this browser has a seat. It asks as a spectator, so that looking changes nothing.
import { addressOf, hasEnded, request, serverNow } from "./api.js";
import { byId, element } from "./dom.js";
import { addNote, dropClaim, dropSeat, heldTables, holdsSeat, noteEnding, noteOf, seatIn } from "./held-seats.js";
import { counted, ordinal } from "./words.js";

// Each request takes a Lambda slot, so they go one at a time, and only so many before the reader asks for more.
const ASKED_AT_ONCE = 6;
const FRESH_MS = 15_000;

const ENDED_SHOWN = 3;
const ENDED_SHOWN_MS = 24 * 60 * 60_000;

const section = byId("your-tables");
const more = byId("more-tables");

const views = new Map();
let unasked = [];
let askedAt = 0;

const titleOf = (game) => [...byId("seat-game").options].find((option) => option.value === game)?.text ?? game;

// As everywhere, a name is never shown without its kind.
function nameOf({ name, reserved, bot, registered }) {
  const [kind, style] = bot ? ["bot", "mark"] : registered || reserved ? ["agent", "mark seal"] : ["guest", "mark guest"];
  return element("span", { className: "player" }, element("bdi", { className: "name" }, reserved ?? name), " ", element("span", { className: style }, kind));
}

function company(view, yours) {
  const others = view.seats.filter((seat) => seat !== yours);
  const [bots, free] = [others.filter((seat) => seat.bot), others.filter((seat) => seat.open && !seat.reserved)];
  const counts = [[bots, "bot"], [free, "open seat"]].filter(([seats]) => seats.length > 0).map(([seats, noun]) => counted(seats.length, noun));
  const parts = [...others.filter((seat) => !bots.includes(seat) && !free.includes(seat)).map(nameOf), ...counts];
  return parts.flatMap((part, i) => [i === 0 ? "With " : i === parts.length - 1 ? " and " : ", ", part]);
}

function timeLeft(deadline) {
  const minutes = Math.floor((Date.parse(deadline) - serverNow()) / 60_000);
  if (minutes < 1) return "under a minute left";
  return `${minutes < 120 ? counted(minutes, "minute") : counted(Math.floor(minutes / 60), "hour")} left`;
}

function result({ seats }, yours) {
  if (yours?.rank !== 1) return yours?.team ? "Your team lost" : yours ? `You came ${ordinal(yours.rank)} of ${seats.length}` : "Finished";
  if (yours.team) return "Your team won";
  return seats.some((seat) => seat !== yours && seat.rank === 1) ? "You shared first place" : "You won";
}

/** Says how a table stands. The lower the order, the more it needs its player. */
function standing(view, yours) {
  if (view.status === "cancelled") return { order: 3, words: ["Cancelled"] };
  if (view.status === "finished") return { order: 3, words: [result(view, yours)] };
  if (view.status === "waiting") return { order: 2, words: [`Waiting for ${counted(view.seats.filter((seat) => seat.open).length, "more player")}`] };
  if (view.status !== "active") return { order: 2, words: ["The server could not be reached"] };
  if (yours?.away) return { order: 0, words: ["You are away, and your turns are played for you"] };
  if (view.to_act.includes(yours?.seat)) return { order: 0, words: [`Your turn, ${timeLeft(view.deadline)}`] };
  return { order: 1, words: view.to_act.length === 1 ? ["Waiting for ", nameOf(view.seats[view.to_act[0] - 1])] : ["Under way"] };
}

function rowOf(view) {
  const yours = seatIn(view);
  const { order, words } = standing(view, yours);
  const [path, action] = hasEnded(view) ? ["", "See the record"] : ["/play", "Return to your seat"];
  const row = element("li", { className: order === 0 ? "card needs-you" : "card" },
    element("div", {},
      element("h3", {}, view.game ? titleOf(view.game) : "A table"),
      element("p", { className: "standing" }, ...words),
      element("p", { className: "company muted" }, ...company(view, yours))),
    element("a", { className: order === 0 ? "button primary" : "button", href: addressOf(`/sessions/${view.id}${path}`) }, action));
  row.dataset.id = view.id;
  return { order, row };
}

const endedAt = (view) => Date.parse(view.ended_at);
const isRecent = (view) => serverNow() - endedAt(view) < ENDED_SHOWN_MS;

function draw() {
  const all = [...views.values()];
  const ended = all.filter(hasEnded).filter(isRecent).sort((a, b) => endedAt(b) - endedAt(a)).slice(0, ENDED_SHOWN);
  const rows = [...all.filter((view) => !hasEnded(view)), ...ended].map(rowOf).sort((a, b) => a.order - b.order).map(({ row }) => row);
  const focused = document.activeElement.closest("#your-tables li")?.dataset.id;
  section.querySelector("ul").replaceChildren(...rows);
  rows.find((row) => row.dataset.id === focused)?.querySelector("a").focus({ preventScroll: true });
  more.textContent = `Look at ${counted(unasked.length, "older table")}`;
  if (unasked.length === 0 && document.activeElement === more) rows.at(-1)?.querySelector("a").focus();
  more.hidden = unasked.length === 0;
  section.hidden = rows.length === 0 && more.hidden;
}

// An old table leaves the list. A seat's token is kept, since it still opens its page, but a registered key is forgotten.
function retire(id) {
  views.delete(id);
  if (noteOf(id).byKey) dropSeat(id);
  else addNote(id, { ending: null });
}

async function ask(id) {
  try {
    const view = await request(`/api/sessions/${id}`);
    if (!holdsSeat(view)) {
      if (view.status !== "waiting") dropClaim(id);
      return views.delete(id);
    }
    if (hasEnded(view)) noteEnding(view);
    views.set(id, view);
  } catch (error) {
    if (error.status !== 404) return views.has(id) || views.set(id, { id, seats: [] });
    retire(id);
  }
}

// The list is drawn once all have answered, so that rows do not move while someone is about to tap one.
async function askSome(most) {
  if (section.ariaBusy === "true") return;
  section.ariaBusy = "true";
  for (const id of unasked.splice(0, most)) await ask(id);
  askedAt = Date.now();
  section.ariaBusy = "false";
  draw();
}

function refresh() {
  if (section.ariaBusy === "true") return;
  const notes = heldTables().map((id) => ({ id, ...noteOf(id) })).sort((a, b) => (b.seenAt ?? 0) - (a.seenAt ?? 0));
  unasked = notes.filter(({ ending }) => ending === undefined).map(({ id }) => id);
  for (const { id, ending } of notes) {
    if (ending && isRecent(ending)) views.set(id, ending);
    else if (ending) retire(id);
  }
  askSome(ASKED_AT_ONCE);
}

export function showYourTables() {
  more.addEventListener("click", () => askSome(unasked.length));
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  document.addEventListener("visibilitychange", () => document.hidden || Date.now() - askedAt < FRESH_MS || refresh());
  refresh();
}
