// The one way in which a seat's page and a record keep up with a game: it hears of each
// new view, fetches the steps that led to it, and has them played out.
import { retrying, serverNow, sleep } from "./api.js";
import { startClock } from "./clock.js";
import { byId } from "./dom.js";
import { Follower } from "./follow.js";
import { framesIn, getHTML } from "./frames.js";
import { Playback } from "./playback.js";

// A spectator pauses between fetches, so that a burst of moves comes in one.
const SPECTATOR_PAUSE_MS = 250;

// How much of a player's turn may go on watching what led to it.
const SHARE_OF_TURN = 1 / 3;

// A seat that comes this early in a game sees it played from the start.
const OPENING_STEPS = 30;

export class LiveGame {
  #read; // The step up to which frames have been fetched.
  #removals;
  #hasBeenHidden = false;
  #isRefused = false; // Once set, news that was already on its way is dropped.

  /**
   * Besides what Playback needs, the page has hear, which is given each newer view at once, and
   * restart, after which it is given its last `recalled` steps again. seq is for a page that was served up to date.
   */
  constructor(id, page, { token, seq, removals = 0, recalled, notice }) {
    Object.assign(this, { id, page, token, recalled });
    this.#read = seq;
    this.#removals = removals;
    this.keepTrying = retrying(notice, "The connection was lost. Trying again…", token ? 8000 : 30_000);
    this.playback = new Playback(page, byId("skip"));
    this.follower = new Follower(id, { token, seq, keepTrying: this.keepTrying, show: (view) => this.#show(view) });
    document.addEventListener("visibilitychange", () => (this.#hasBeenHidden ||= document.hidden));
  }

  /** Follows until there can be no more news. It rejects with a Refusal if the session is gone, or the token is wrong. */
  async run() {
    try {
      await this.follower.run();
    } catch (error) {
      this.#isRefused = true;
      this.playback.clear();
      throw error;
    }
  }

  async #show(view) {
    if (this.#isRefused) return;
    this.page.hear(view);
    this.playback.endBy(playOutBy(view));
    const isFirst = this.#read === undefined;
    if (isFirst || (view.removals ?? 0) > this.#removals) {
      this.#removals = view.removals ?? 0;
      this.#read = Math.max(0, view.seq - this.recalled);
      this.playback.clear();
      this.page.restart();
      await this.#fetchNews({ isPictured: isFirst && Boolean(this.token) && view.seq <= OPENING_STEPS, isFirst });
    } else if (view.seq > this.#read) {
      // A spectator whose tab was hidden skips to the present.
      await this.#fetchNews({ isPictured: Boolean(this.token) || !this.#hasBeenHidden });
      if (!this.token) await sleep(SPECTATOR_PAUSE_MS);
    }
  }

  async #fetchNews({ isPictured, isFirst }) {
    this.#hasBeenHidden = document.hidden;
    const frames = [];
    let news;
    do {
      const path = `/sessions/${this.id}/news?after=${this.#read}${isPictured && !news ? "" : "&unpictured"}`;
      news = (await this.keepTrying(() => getHTML(path, { bearer: this.token }))).getElementById("news");
      frames.push(...framesIn(news));
      this.#read = Number(news.dataset.reach);
    } while ("more" in news.dataset);
    if (this.#isRefused) return;

    const table = news.querySelector("#present .table");
    const seat = JSON.parse(news.dataset.seat ?? "{}");
    startClock(table);
    if (seat.view) this.playback.endBy(playOutBy(seat.view));
    if (isFirst && seat.view) dropPicturesUpToOwnMove(frames, seat.view.you);
    this.playback.add(frames, { ...seat, table, seq: this.#read, status: news.dataset.status, parts: news });
  }
}

// playOutBy returns the time by which a seat that is to act must have been shown the present.
function playOutBy({ legal_actions, deadline, turn_seconds }) {
  if (legal_actions.length === 0) return Infinity;
  return Date.now() + Date.parse(deadline) - serverNow() - (1 - SHARE_OF_TURN) * 1000 * turn_seconds;
}

function dropPicturesUpToOwnMove(frames, seat) {
  const own = frames.findLastIndex(({ entries }) => entries.some((entry) => entry.matches(`.move.by-${seat}`)));
  for (const frame of frames.slice(0, own + 1)) frame.table = undefined;
}
