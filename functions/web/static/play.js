// A person's seat. It plays through the public API, and follows the game as a record does: see LiveGame.
import { Refusal, request } from "./api.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { LiveGame } from "./live-game.js";
import { closeChat, drawVoice, listenToChat, sayWith, wasSaid } from "./play-chat.js";
import { addPrivateLines, addToLog, clearLog } from "./play-log.js";
import { TurnPanel } from "./play-turn.js";
import { heldToken, offerSeat } from "./seating.js";

const STEPS_RECALLED = 200;

const { id } = byId("play").dataset;
const plainTitle = document.title;
const showSeating = offerSeat(id, { atSeat: true });

class SeatPage {
  #newest; // The latest view heard of.
  #shown; // The view on the page, while nothing is being played out.
  #isRestarted = false;

  constructor(token) {
    this.token = token;
    this.board = new Board(byId("play-table"));
    this.game = new LiveGame(id, this, { token, recalled: STEPS_RECALLED, notice: byId("connection") });
    this.panel = new TurnPanel({ post: (move) => this.#move(move), newestView: () => this.#newest });
    listenToChat((message) => this.#say(message));
  }

  hear(view) {
    if (view.seq >= (this.#newest?.seq ?? 0)) this.#newest = view;
    // The title must not give away an end that is still to be played out before the player's eyes.
    const isSpoiler = this.#newest.status === "finished" && this.#shown?.status !== "finished" && !document.hidden;
    document.title = [!isSpoiler && noticeFor(this.#newest), plainTitle].filter(Boolean).join(" · ");
    showSeating(this.#newest);
    // Who hears a line depends on the newest view, even while earlier steps are still being shown.
    if (this.board.root.hasChildNodes()) drawVoice(this.#newest);
    if (view.seq === this.#shown?.seq) this.#showPrivate(view.recent_messages);
  }

  restart() {
    clearLog();
    this.board.removeBubbles();
    this.#isRestarted = true;
  }

  showSteps(frames, { isPaused }) {
    const unseen = addToLog(frames, this.#newest.you);
    this.#shown = undefined;
    if (isPaused) {
      this.#drawTable(frames.at(-1).table);
      this.panel.narrate(frames.at(-1));
    }
    if (!this.#isRestarted || isPaused) this.board.say(unseen, { fades: true });
  }

  showPresent({ table, view, terms }) {
    this.#drawTable(table);
    this.#shown = view;
    this.hear(view);
    this.#showPrivate(this.#newest.recent_messages);
    this.#isRestarted = false;
    byId("in-words").textContent = view.text;
    byId("play").dataset.seq = view.seq;
    this.panel.draw(view, terms);
  }

  #drawTable(table) {
    byId("play").hidden = false;
    this.board.draw(table);
  }

  #showPrivate(messages) {
    const added = addPrivateLines(messages);
    if (!this.#isRestarted) this.board.say(added, { fades: true });
  }

  /** Asks until the server answers. That is safe, since a move has its turn and a message its key. */
  #post(route, options) {
    return this.game.keepTrying(() => request(`/api/sessions/${id}/${route}`, { bearer: this.token, ...options }));
  }

  async #move(move) {
    const body = sayWith(move);
    try {
      const view = await this.#post("actions", { body });
      wasSaid(body.say);
      await this.game.follower.take(view);
    } catch (error) {
      if (error.status === 409) await this.game.follower.refresh(); // The page is behind.
      throw error;
    }
  }

  async #say(message) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID would need HTTPS.
    const line = await this.#post("messages", { body: message, headers: { "Idempotency-Key": key } });
    wasSaid(message.text);
    this.#showPrivate([line]); // No view has a line that nobody heard.
    await this.game.follower.refresh();
  }
}

function noticeFor({ status, legal_actions }) {
  if (legal_actions.length > 0) return "● Your move";
  return { waiting: "Waiting for players", finished: "Game over", cancelled: "Cancelled" }[status];
}

function showInstead(notice, heading) {
  byId("play").hidden = true;
  byId(notice).hidden = false;
  document.title = [heading, plainTitle].filter(Boolean).join(" · ");
}

async function sit() {
  const token = await heldToken(id);
  if (!token) return byId("join-form") ? undefined : showInstead("no-seat");
  try {
    await new SeatPage(token).game.run();
    closeChat();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 404) showInstead("taken-down", "Taken down");
    else showInstead("no-seat");
  }
}

sit();
