// Follows a session for a seat or a spectator: by push, or by ?wait while there is no socket that answers.
import { hasEnded, request, serverNow, sleep } from "./api.js";
import { Watch } from "./follow-socket.js";

const WAIT_SECONDS = 25;
const CHAT_AFTER_END_MS = 5 * 60_000;
const SHORTEST_GAP_MS = 1000;
const UNHELD_GAP_MS = 3000;
const LONGEST_QUIET_MS = 5 * 60_000;

// Timers stand still while a computer sleeps, so the clock is read this often.
const LONGEST_NAP_MS = 5000;

// A spectator asks less often than a seat, since there may be many and no game waits on them.
const SEAT = { afterDeadlineMs: 250, quietMs: (turnMs) => turnMs / 3, longestGapMs: SHORTEST_GAP_MS, restsWhenHidden: false };
const SPECTATOR = { afterDeadlineMs: 2000 + 3000 * Math.random(), quietMs: (turnMs) => Math.max(turnMs, 30_000), longestGapMs: 5000, restsWhenHidden: true };

const heard = (view) => view.asides_heard ?? 0;
const removals = (view) => view.removals ?? 0;
const isNewer = (view, other) => (view.seq - other.seq || heard(view) - heard(other) || removals(view) - removals(other)) > 0;
const canTalk = ({ talk, seats }) => talk !== "none" && seats.some((seat) => !seat.bot && !seat.open);
const chatClosesAt = (view) => (canTalk(view) ? Date.parse(view.ended_at) + CHAT_AFTER_END_MS : 0);

export class Follower {
  #newest;
  #shown;
  #drawing = Promise.resolve();
  #watch;
  #pace;
  #gapMs = SHORTEST_GAP_MS;
  #checkedAt = Date.now(); // When there was last news, or a request that found none.
  #mustAsk = false;
  #failure;
  #heldWait;
  #wake = () => {};

  /**
   * show is given one view at a time, each newer than the last, and than the seq that the page began with.
   * keepTrying is a function that retrying has returned.
   */
  constructor(id, { token, seq = 0, show, keepTrying }) {
    Object.assign(this, { path: `/api/sessions/${id}`, token, show, keepTrying });
    this.#newest = this.#shown = { seq };
    this.#pace = token ? SEAT : SPECTATOR;
    this.#watch = new Watch(id, token, {
      onView: (view) => this.take(view).catch((error) => this.#interrupt(error)),
      onMustAsk: () => {
        this.#mustAsk = true;
        this.#wake();
      },
      onChange: () => this.#wake(),
    });
  }

  /** Follows until there can be no more news. It rejects with a Refusal if the session is gone, or the token is wrong. */
  async run() {
    const resume = () => {
      if (document.hidden) this.#heldWait?.abort();
      if (this.#isResting()) this.#watch.stop();
      else if (!document.hidden) this.#watch.ping();
      this.#wake();
    };
    document.addEventListener("visibilitychange", resume);
    addEventListener("online", resume);
    try {
      if (this.#newest.seq === 0) await this.refresh();
      while (!this.#isOver()) {
        await this.#step();
        if (this.#failure) throw this.#failure;
      }
    } finally {
      this.#watch.stop();
    }
    await this.#drawing;
  }

  /** Takes a view from any source, and resolves once the page shows it or a newer one. */
  take(view) {
    if (isNewer(view, this.#newest)) this.#checkedAt = Date.now();
    if (!isNewer(this.#newest, view)) this.#newest = view;
    this.#wake();
    const done = this.#drawing.then(async () => {
      const newest = this.#newest;
      if (!isNewer(newest, this.#shown)) return;
      await this.show(newest);
      this.#shown = newest;
    });
    this.#drawing = done.catch(() => {}); // The caller gets the error from done.
    return done;
  }

  /** Asks for the view, and reports whether it was news. With a token, that also brings an away seat back. */
  async refresh(query = "", signal = undefined) {
    const known = this.#newest;
    const view = await this.keepTrying(async (isRetry) => {
      // A retry does not wait, or the warning would outlast the fault.
      if (isRetry) return request(this.path, { bearer: this.token });
      return request(this.path + query, { bearer: this.token, signal }).catch((error) => (signal?.aborted ? null : Promise.reject(error)));
    });
    if (!view) return false;
    this.#checkedAt = Date.now();
    await this.take(view);
    return isNewer(view, known);
  }

  #isResting() {
    return this.#pace.restsWhenHidden && document.hidden;
  }

  #isOver() {
    return hasEnded(this.#newest) && serverNow() >= chatClosesAt(this.#newest);
  }

  async #step() {
    if (this.#isResting()) return this.#nap(LONGEST_NAP_MS);
    this.#watch.start();
    if (!this.#mustAsk && !this.#watch.isUp) return this.#wait();
    const dueMs = this.#mustAsk ? 0 : this.#msUntilCheck();
    if (dueMs > 0) return this.#nap(dueMs);
    this.#mustAsk = false;
    if (await this.refresh()) this.#watch.ping(); // Push missed this news, so its connection may be dead.
  }

  // The page also asks now and then, since a pushed frame can be lost, and on AWS a deadline fires on time only if someone asks.
  #msUntilCheck() {
    const view = this.#newest;
    if (hasEnded(view)) return Math.max(1, chatClosesAt(view) - serverNow());
    const sinceMs = Date.now() - this.#checkedAt;
    const quietMs = Math.min(this.#pace.quietMs(1000 * (view.turn_seconds ?? 0)), LONGEST_QUIET_MS) - sinceMs;
    const deadlineMs = view.deadline ? Date.parse(view.deadline) + this.#pace.afterDeadlineMs - serverNow() : Infinity;
    return Math.max(Math.min(quietMs, deadlineMs), SHORTEST_GAP_MS - sinceMs);
  }

  // The server holds no wait once a game has ended. A browser has six connections to it, so a hidden tab holds none either.
  async #wait() {
    if (hasEnded(this.#newest) || document.hidden) {
      const dueMs = this.#checkedAt + UNHELD_GAP_MS - Date.now();
      return dueMs > 0 ? this.#nap(dueMs) : this.refresh();
    }
    const asked = Date.now();
    this.#heldWait = new AbortController();
    if (await this.refresh(`?wait=${WAIT_SECONDS}&after=${this.#newest.seq}&heard=${heard(this.#newest)}`, this.#heldWait.signal)) {
      this.#gapMs = SHORTEST_GAP_MS;
    } else if (Date.now() - asked < (WAIT_SECONDS - 1) * 1000) {
      await sleep(this.#gapMs); // A server may hold no waits at all, and Lambda holds none for a spectator.
      this.#gapMs = Math.min(1.5 * this.#gapMs, this.#pace.longestGapMs);
    }
  }

  #nap(ms) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.min(ms, LONGEST_NAP_MS));
      this.#wake = () => resolve(clearTimeout(timer));
    });
  }

  #interrupt(error) {
    this.#failure = error;
    this.#wake();
  }
}
