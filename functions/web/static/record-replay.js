import { sleep } from "./api.js";
import { Board } from "./board.js";
import { startClock } from "./clock.js";
import { byId } from "./dom.js";
import { keepingPlace } from "./keep-place.js";
import { readingMs } from "./playback.js";
import { listenToControls } from "./record-controls.js";
import { Frames } from "./record-frames.js";

const numbersIn = (list = "") => list.split(" ").filter(Boolean).map(Number);

// Replay shows a record at any of its steps. The server draws every picture.
export class Replay {
  #present; // A live game's newest frame, which alone has a clock.
  #frame;
  #work = Promise.resolve();
  #playing;
  #slidTo;
  #addressTimer;

  constructor(id, root) {
    this.root = root;
    this.board = new Board(byId("board"));
    this.frames = new Frames(id, Number(root.dataset.window), Number(root.dataset.recent));
    this.open = root.classList.contains("open");
    this.newest = Number(root.dataset.seq);
    this.#readRecord();

    const entries = [...byId("lately").children];
    const table = byId("board").firstElementChild;
    // The entry on show covers the steps from first to step: a move, and its say.
    this.first = Number(entries.at(-1).dataset.seq);
    this.step = this.wanted = Number(root.dataset.step);
    if (this.isAtNewest()) this.#present = { first: this.first, last: this.step, table, openTable: table, entries };
    startClock(table);
    this.board.say(this.#ownEntries(entries), { fades: this.isAtNewest() });
    listenToControls(this);
    byId("play").hidden = false;
  }

  #readRecord() {
    const { status, removals, chapters } = byId("extras").dataset;
    this.isFinished = status === "finished";
    this.frames.removals = Number(removals);
    this.chapters = numbersIn(chapters);
    this.mistakes = numbersIn(byId("analysis")?.dataset.mistakes);
  }

  isAtNewest() {
    return this.wanted >= this.newest;
  }

  /** Takes a live game's newest frame. A reader who has gone back is left there. */
  grow(present) {
    const isFollowing = this.isAtNewest();
    this.#present = present;
    this.newest = present.last;
    if (!isFollowing) return this.#label();
    this.wanted = this.newest;
    this.#go(() => this.wanted, { isLive: true });
  }

  addChapters(starts) {
    this.chapters = [...new Set([...this.chapters, ...starts])];
  }

  /** Takes in parts of the page that were replaced. The end shows notes, whispers and secrets, and a removal hides words. */
  reread() {
    const before = [this.isFinished, this.frames.removals].join();
    this.#readRecord();
    if (byId("all-dice")) byId("all-dice").checked = this.open;
    if (before === [this.isFinished, this.frames.removals].join()) return;
    this.frames.forget();
    this.#go(() => this.wanted, { isLive: this.isAtNewest() });
  }

  /** Goes where the reader chose, and reports whether it could. The anchor, a control, stays under their finger. */
  steer(choose, options) {
    this.#pause();
    this.root.dispatchEvent(new Event("steer"));
    return this.#go(choose, options);
  }

  // However far a drag goes while a window loads, only where it got to is fetched next.
  slide(step) {
    this.#slidTo = step;
    this.steer(() => this.#slidTo, { isSliding: true, anchor: byId("slider") });
  }

  setOpen(open) {
    this.open = open;
    this.#go(() => this.wanted, { anchor: byId("all-dice") });
  }

  // go takes requests in turn, as each starts from where the one before ended.
  #go(choose, { isLive, isSliding, anchor } = {}) {
    this.#work = this.#work.then(async () => {
      const step = (this.wanted = Math.max(1, Math.min(choose(), this.newest)));
      try {
        // Only a finished game's own frames have its secrets.
        const frame = (step === this.newest && !this.isFinished && this.#present) || (await this.frames.at(step));
        if (this.wanted !== step) return true; // The game has gone on meanwhile.
        keepingPlace(() => this.#show(frame, isLive), anchor);
        if (!isSliding) byId("slider").value = this.step;
        return true;
      } catch {
        this.wanted = byId("slider").value = this.step;
        byId("trouble").textContent = "That step could not be loaded. Try again.";
        return false;
      }
    });
    return this.#work;
  }

  #show(frame, isLive) {
    const { first, last, table, openTable, entries, graded = [] } = (this.#frame = frame);
    Object.assign(this, { first, step: last, wanted: last });
    this.root.classList.toggle("open", this.open);
    this.board.draw(this.open ? openTable : table);
    if (!isLive) {
      this.board.removeBubbles();
      this.board.say(this.#ownEntries(entries), { fades: this.isAtNewest() });
    }
    byId("graded")?.replaceChildren(...graded);
    byId("lately").replaceChildren(...entries);
    if (!isLive) byId("lately").parentElement.scrollTop = 0;
    const judgement = this.root.querySelectorAll(".open .judgement");
    byId("spoken").textContent = [...this.#ownEntries(entries), ...judgement].map((part) => part.innerText).join(" ");
    byId("trouble").textContent = "";
    this.#label();
  }

  #ownEntries(entries) {
    return entries.filter((entry) => Number(entry.dataset.seq) === this.first);
  }

  #label() {
    const isPast = this.wanted < this.newest;
    this.root.classList.toggle("past", isPast);
    this.root.querySelector("h2").textContent = isPast ? `Position at step ${this.step}` : this.isFinished ? "Final position" : "Position";
    byId("slider").max = this.newest;
    byId("permalink").textContent = `Step ${this.step} of ${this.newest}`;
    byId("permalink").href = `?step=${this.step}${this.open ? "&dice=all" : ""}#position`;
    const place = { step: isPast && this.step, dice: this.open && "all" };
    for (const link of document.querySelectorAll(".pager a")) link.href = withQuery(link.href, place);

    // Browsers refuse to change the address many times a second.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", withQuery(location, place)), 300);
  }

  async togglePlaying() {
    if (this.#playing) return this.#pause();
    const run = (this.#playing = Symbol());
    byId("play").textContent = "Pause";
    let next = () => (this.step >= this.newest ? 1 : this.step + 1);
    while (this.#playing === run && (await this.#go(next)) && this.step < this.newest) {
      next = () => this.step + 1;
      await sleep(readingMs({ ...this.#frame, entries: this.#ownEntries(this.#frame.entries) }));
    }
    if (this.#playing === run) this.#pause();
  }

  #pause() {
    this.#playing = undefined;
    byId("play").textContent = "Play";
  }
}

// withQuery sets each parameter that has a value, and drops the others that it is given.
function withQuery(url, parameters) {
  const address = new URL(url);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  return address;
}
