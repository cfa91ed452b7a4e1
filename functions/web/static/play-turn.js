// The panel under the table, which says what is going on and holds the player's choices.
import { attempt } from "./attempt.js";
import { argumentsOf, describe } from "./choice-arguments.js";
import { controlsFor } from "./choices.js";
import { byId, copyOfContent } from "./dom.js";
import { lapsesInWords } from "./play-lapses.js";
import { latestOutcome, moveToAnswer } from "./play-log.js";
import { namesOf } from "./play-names.js";
import { drawResult, resultInWords } from "./play-result.js";

const TOO_LATE = "That came too late: the turn had already passed.";
const REFUSALS = {
  stale_turn: TOO_LATE,
  not_your_turn: TOO_LATE,
  not_active: "That came too late: the game is over.",
  illegal_action: "That move is no longer on offer. Choose again.",
  invalid: "What you typed cannot be said just now. Clear it, and move again.",
};

// Up to this many players are named as being waited for.
const FEW = 2;

const panel = byId("turn");
const offerIn = (view) => JSON.stringify(view.legal_actions);

export class TurnPanel {
  #offer; // The choices on the page.
  #turn;
  #refusedIn; // The turn in which the player can have read a refusal.

  /** post sends a move. newestView returns the latest view that the page has heard of, shown or not. */
  constructor({ post, newestView }) {
    Object.assign(this, { post, newestView });
  }

  /** Tells of a step while it is on show. Choices that still hold stay, as in a turn that all take at once. */
  narrate({ entries, isResult }) {
    if (this.#offer === offerIn(this.newestView()) && byId("choices").hasChildNodes()) return;
    this.#setChoices([]);
    this.#offer = undefined;
    panel.className = "card telling";
    byId("prompt").textContent = this.newestView().legal_actions.length > 0 ? "Your clock is running" : "At the table";
    showNow(entries);
    if (isResult) bringTableBack();
  }

  draw(view, terms) {
    const isYours = view.legal_actions.length > 0;
    panel.className = isYours ? "card yours" : "card";
    showNow(isYours ? moveToAnswer(view.you) : []);
    byId("prompt").replaceChildren(...promptFor(view));
    byId("lapses").textContent = lapsesInWords(view);
    byId("hint").textContent = isYours ? hintFor(view) : "";
    byId("cancelled").hidden = view.status !== "cancelled";
    if (view.status === "finished") drawResult(view);
    drawOutcome();
    this.#turn = view.turn;
    if (this.#turn > this.#refusedIn) byId("refusal").textContent = "";

    // A chat line must not wipe an amount that is half typed.
    if (this.#offer === offerIn(view)) return;
    this.#offer = offerIn(view);
    this.#setChoices(controlsFor(view.legal_actions, terms, (move, button) => this.#play(move, button)));
    if (isYours) bringIntoView();
  }

  #setChoices(controls) {
    // The focus goes to the panel and not a button, so that a held key plays nothing.
    if (byId("choices").contains(document.activeElement)) panel.focus({ preventScroll: true });
    byId("choices").replaceChildren(...controls);
  }

  async #play(move, button) {
    if (byId("choices").ariaBusy === "true") return;
    button.classList.add("sends");
    this.#refusedIn = Infinity;
    await attempt(byId("choices"), byId("refusal"), REFUSALS, () => this.post(move));
    this.#refusedIn = this.newestView().turn;
    button.classList.remove("sends");
  }
}

function promptFor(view) {
  if (view.status === "cancelled") return [view.tournament ? "The tournament was cancelled" : "The table did not fill in time"];
  if (view.status === "finished") return [resultInWords(view)];
  if (view.status === "waiting") return ["Waiting for the table to fill"];
  if (view.legal_actions.length > 0) return ["Your move"];
  return view.to_act.length <= FEW ? ["Waiting for ", ...namesOf(view.to_act)] : ["Waiting for the others"];
}

function hintFor({ legal_actions, default_action, talk }) {
  const isOnlyWords = talk !== "none" && legal_actions.length === 1 && argumentsOf(default_action).length === 0;
  return `If the clock runs out: ${isOnlyWords ? "your turn passes in silence" : describe(default_action).toLowerCase()}.`;
}

function showNow(entries) {
  byId("now").replaceChildren(...entries.map((entry) => entry.cloneNode(true)));
  for (const entry of byId("now").children) entry.classList.remove("since");
}

function drawOutcome() {
  const { words, isFresh } = latestOutcome();
  byId("outcome").hidden = !words;
  byId("outcome").classList.toggle("fresh", isFresh);
  byId("outcome-words").replaceChildren(...copyOfContent(words));
}

// On a phone the choices may be below the screen. A player who has scrolled past them is left there.
function bringIntoView() {
  if (byId("choices").getBoundingClientRect().bottom > innerHeight) byId("choices").scrollIntoView({ block: "end" });
}

// That may have put the far seats off the screen. A player who has scrolled to the log is left there.
function bringTableBack() {
  if (byId("prompt").getBoundingClientRect().top > 0) byId("play-table").scrollIntoView({ block: "nearest" });
}
