// A record's part in following a game: see LiveGame.
import { Refusal, hasEnded, sleep } from "./api.js";
import { byId } from "./dom.js";
import { getHTML } from "./frames.js";
import { keepingPlace, replaceParts } from "./keep-place.js";
import { LiveGame } from "./live-game.js";
import { Lists } from "./record-lists.js";

// The whole page is large, and grows with the game's chart, so a longer game reloads it less often.
const reloadGapMs = (steps) => 1000 + 3 * steps;

export class LiveRecord {
  #recent = [...byId("lately").children].map((entry) => ({ first: Number(entry.dataset.seq), entries: [entry] }));
  #status = byId("extras").dataset.status;
  #hasHeardEnd = false;
  #isRestarted = false;
  #due; // What the next reload must bring: "parts", or "lists" too.
  #isReloading = false;

  constructor(id, replay, showSeating) {
    Object.assign(this, { path: `/sessions/${id}`, replay, showSeating });
    this.lists = new Lists({ isLive: this.#status === "active" });
    this.removals = Number(byId("extras").dataset.removals);
    this.game = new LiveGame(id, this, {
      // A page opened at an earlier step has yet to fetch the present.
      seq: replay.isAtNewest() ? replay.newest : undefined,
      removals: this.removals,
      recalled: 2 * replay.frames.recent,
      notice: byId("trouble"),
    });
    replay.root.addEventListener("steer", () => this.game.playback.skip());
  }

  async run() {
    try {
      await this.game.run();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      byId("trouble").textContent = "This game has been taken down.";
      document.title = `Taken down · ${document.title}`;
      for (const sign of document.querySelectorAll(".clock, .badge.live")) sign.remove();
    }
  }

  hear(view) {
    this.#hasHeardEnd = hasEnded(view);
    this.showSeating(view);
    if ((view.removals ?? 0) > this.removals) this.#reload("lists");
    this.removals = view.removals ?? 0;
  }

  restart() {
    this.#recent = [];
    this.#isRestarted = true;
    this.replay.board.removeBubbles();
  }

  showSteps(frames, { isPaused }) {
    const headed = frames.filter(({ moves }) => moves[0]?.matches(".chapter"));
    this.replay.addChapters(headed.map((frame) => frame.first));
    this.#recent = [...this.#recent, ...frames].slice(-this.replay.frames.recent);
    keepingPlace(() => this.lists.add(frames));
    if (this.replay.isAtNewest() && !this.#isRestarted) this.replay.board.say(frames.flatMap((frame) => frame.entries), { fades: true });
    if (isPaused) this.#showTable(frames.at(-1).table, frames.at(-1).last);
    if (!this.replay.isAtNewest()) this.game.playback.skip();
    // The chart would give away an end that is still being played out.
    const movesChart = frames.some((frame) => frame.isResult) && byId("board").querySelector(".stack");
    if (movesChart && !this.#hasHeardEnd) this.#reload("parts");
  }

  showPresent({ table, seq, status, parts }) {
    this.#isRestarted = false;
    keepingPlace(() => replaceParts(parts));
    this.#showTable(table, seq);
    if (status !== this.#status || status === "waiting") this.#reload(hasEnded({ status }) ? "lists" : "parts");
    this.#status = status;
  }

  #showTable(table, last) {
    const entries = this.#recent.flatMap((frame) => frame.entries);
    this.replay.grow({ first: this.#recent.at(-1).first, last, table, openTable: table, entries });
  }

  // reload fetches the whole page, for what the news lacks: the chart, the players, and all that the end reveals.
  async #reload(what) {
    if (this.#due !== "lists") this.#due = what;
    if (this.#isReloading) return;
    this.#isReloading = true;
    try {
      while (this.#due) {
        const withLists = this.#due === "lists";
        this.#due = undefined;
        await this.game.keepTrying(() => this.#fetchPage(withLists));
        const until = Date.now() + reloadGapMs(this.replay.newest);
        while (this.#due !== "lists" && Date.now() < until) await sleep(100);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // The follower meets the same refusal, and reports it.
    } finally {
      this.#isReloading = false;
    }
  }

  async #fetchPage(withLists) {
    const page = await getHTML(`${this.path}?after=${this.lists.after}`);
    const pages = withLists ? await this.lists.pagesFrom(page, this.path) : undefined;
    document.title = page.title;
    keepingPlace(() => {
      replaceParts(page);
      if (pages) this.lists.replace(pages);
    });
    this.replay.reread();
  }
}
