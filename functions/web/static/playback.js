// Plays a game's new steps out in order, at a pace at which they can be read.
import { sleep } from "./api.js";

// No step is shown later than this after the page got it.
const LONGEST_LAG_MS = 20_000;

// A step that cannot have this long is passed over.
const SHORTEST_STEP_MS = 200;
const SHORTEST_RESULT_MS = 1500;

const TICK_MS = 50;

/** Returns how long a frame's words take to read. */
export function readingMs({ entries, isResult }) {
  const letters = (selector) => entries.flatMap((entry) => [...entry.querySelectorAll(selector)]).reduce((sum, part) => sum + part.textContent.length, 0);
  if (isResult) return Math.min(3000 + 12 * letters(".deed"), 6500);
  return Math.min(650 + 9 * letters(".deed") + 30 * letters(".said"), 5000);
}

export class Playback {
  #queue = [];
  #present;
  #isRunning = false;
  #isSkipping = false;
  #endBy = Infinity;

  /**
   * The page's showSteps is given every frame once, in runs. With isPaused, the run's last frame stays a while.
   * Its showPresent is given the present whenever no frame is left.
   */
  constructor(page, skipButton) {
    Object.assign(this, { page, skipButton });
    skipButton.addEventListener("click", () => this.skip());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.skip());
  }

  add(frames, present) {
    this.#queue.push(...frames);
    this.#present = present;
    if (!this.#isRunning) this.#run();
  }

  /** Has what is waiting, and what comes next, played out by a time. */
  endBy(time) {
    this.#endBy = time;
  }

  skip() {
    this.#isSkipping = this.#isRunning;
  }

  /** Drops the frames that have not been shown. */
  clear() {
    this.#queue = [];
    this.#present = undefined;
    this.skip();
  }

  async #run() {
    this.#isRunning = true;
    try {
      while (this.#queue.length > 0) {
        const { frames, ms } = this.#nextRun();
        this.#offerSkip(ms > 0);
        this.page.showSteps(frames, { isPaused: ms > 0 });
        if (ms > 0) await this.#pause(ms);
      }
    } finally {
      this.#isRunning = this.#isSkipping = false;
    }
    if (this.#present) this.page.showPresent(this.#present);
    this.#offerSkip(false);
  }

  #offerSkip(isOffered) {
    if (!isOffered && document.activeElement === this.skipButton) this.skipButton.closest("[tabindex]").focus({ preventScroll: true });
    this.skipButton.hidden = !isOffered;
  }

  // nextRun takes the frames up to the next one that there is time to stop at.
  #nextRun() {
    const frames = [];
    let ms = 0;
    while (ms === 0 && this.#queue.length > 0) {
      ms = this.#msForNext();
      frames.push(this.#queue.shift());
    }
    return { frames, ms };
  }

  // Results keep their time for as long as there is any, and the other steps share the rest.
  #msForNext() {
    const [next] = this.#queue;
    if (this.#isSkipping || !next.table) return 0;
    const pictured = this.#queue.filter((frame) => frame.table);
    for (const frame of pictured) {
      frame.ms ??= readingMs(frame);
      frame.dueAt = document.hidden ? Infinity : Math.min(frame.dueAt ?? Infinity, Date.now() + LONGEST_LAG_MS);
    }
    const msLeft = Math.min(next.dueAt, this.#endBy) - Date.now();
    if (next.isResult) return msLeft < SHORTEST_RESULT_MS ? 0 : Math.min(next.ms, msLeft);
    if (pictured.length === 1 && !next.entries.some((entry) => entry.matches(".outcome"))) return 0; // The present follows, and looks the same.
    const total = (frames) => frames.reduce((sum, frame) => sum + frame.ms, 0);
    const results = pictured.filter((frame) => frame.isResult).slice(0, 2);
    const ms = next.ms * Math.min(1, (msLeft - total(results)) / total(pictured.filter((frame) => !frame.isResult)));
    return ms < SHORTEST_STEP_MS ? 0 : ms;
  }

  // Time in a hidden tab does not count, so that a player who comes back sees what they missed.
  async #pause(ms) {
    while (ms > 0 && !this.#isSkipping && Date.now() < this.#endBy) {
      const [since, wasHidden] = [Date.now(), document.hidden];
      await sleep(TICK_MS);
      if (!wasHidden && !document.hidden) ms -= Date.now() - since;
    }
  }
}
