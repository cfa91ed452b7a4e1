import { Frames } from "./record-frames.js";
import { startClocks } from "./table.js";

const byId = (id) => document.getElementById(id);
const numbersIn = (list = "") => list.split(" ").filter(Boolean).map(Number);

// Replay drives the table and its controls. The server draws every picture.
export class Replay {
  #present; // A live game's newest frame, which alone has a clock.
  #work = Promise.resolve();
  #playing;
  #slidTo;
  #addressTimer;

  constructor(id, root) {
    this.root = root;
    this.frames = new Frames(id, Number(root.dataset.window), Number(root.dataset.recent));
    this.open = root.classList.contains("open");
    this.#readRecord();
    this.#listen();
    // The entry on show covers the steps from first to step: a move, and its say.
    this.step = this.wanted = Number(root.dataset.step);
    this.first = Number(byId("lately").lastElementChild.dataset.seq);
    byId("play").hidden = false;
    startClocks(root);
  }

  #readRecord() {
    const { status, seq } = byId("moves").dataset;
    this.ended = status === "finished" || status === "cancelled";
    this.newest = Number(seq);
    this.frames.removals = Number(byId("moves").dataset.removals ?? 0);
    this.chapters = numbersIn(byId("extras").dataset.chapters);
    this.mistakes = numbersIn(byId("analysis")?.dataset.mistakes);
  }

  // update takes in a record that has grown. A reader who has gone back is left there.
  update(present) {
    const following = this.wanted >= this.newest;
    const { removals } = this.frames;
    this.#readRecord();
    this.#present = byId("moves").dataset.status === "finished" ? undefined : present;
    const isStale = this.ended || this.frames.removals !== removals; // The end shows notes, whispers and secrets, and a removal hides words.
    if (isStale) this.frames.forget();
    if (following) this.#go(() => this.newest);
    else if (isStale) this.#go(() => this.wanted);
    else this.#label();
  }

  #listen() {
    const jumps = {
      "chapter-back": () => this.chapters.findLast((seq) => seq < this.first) ?? 1,
      back: () => this.first - 1,
      on: () => this.step + 1,
      "chapter-on": () => this.chapters.find((seq) => seq > this.step) ?? this.newest,
      "mistake-back": () => this.mistakes.findLast((seq) => seq < this.first) ?? this.mistakes.at(-1),
      "mistake-on": () => this.mistakes.find((seq) => seq > this.step) ?? this.mistakes[0],
      "to-live": () => this.newest,
    };
    this.root.addEventListener("submit", (event) => {
      event.preventDefault();
      const jump = jumps[event.submitter?.id];
      if (jump) this.#steer(jump);
      if (jump === jumps["to-live"]) byId("slider").focus(); // That button is about to go.
    });
    this.root.addEventListener("input", ({ target }) => {
      if (target.id === "slider") this.#slide(Number(target.value));
      if (target.id === "all-dice") {
        this.open = target.checked;
        this.#go(() => this.wanted);
      }
    });
    byId("play").addEventListener("click", () => (this.#playing ? this.#pause() : this.#play()));
    document.addEventListener("keydown", (event) => {
      const name = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
      if (!name || event.altKey || event.ctrlKey || event.metaKey || event.target.closest(".figures")) return;
      if (!this.#inSight() || (event.shiftKey && !getSelection().isCollapsed)) return;
      event.preventDefault();
      this.#steer(jumps[event.shiftKey ? `chapter-${name}` : name]);
    });
    document.addEventListener("click", (event) => {
      const link = event.target.closest("a[data-step], a[data-opens]");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#follow(link);
    });
  }

  // follow does what a link's address would, without leaving the page.
  #follow(link) {
    if ("opens" in link.dataset) this.open = byId("all-dice").checked = true;
    this.#steer(() => Number(link.dataset.step ?? this.wanted));
    if (link.dataset.step) this.root.scrollIntoView();
    else if (!this.root.contains(link)) return;
    byId("slider").focus({ preventScroll: true });
    // On a phone the analysis is below the table.
    if ("opens" in link.dataset) this.#work.then(() => byId("analysis").scrollIntoView({ block: "nearest" }));
  }

  #inSight() {
    const { top, bottom } = this.root.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  // However far a drag goes while a window loads, only where it got to is fetched next.
  #slide(step) {
    this.#pause();
    this.#slidTo = step;
    this.#go(() => this.#slidTo, { sliding: true });
  }

  #steer(choose) {
    this.#pause();
    this.#go(choose);
  }

  // go takes requests in turn, as each starts from where the one before ended.
  #go(choose, { sliding = false } = {}) {
    this.#work = this.#work.then(async () => {
      const step = (this.wanted = Math.max(1, Math.min(choose(), this.newest)));
      try {
        const live = step === this.newest && this.#present;
        this.#show(live || (await this.frames.at(step)));
        if (!sliding) byId("slider").value = this.step;
        return true;
      } catch {
        this.wanted = byId("slider").value = this.step;
        byId("trouble").textContent = "That step could not be loaded. Try again.";
        return false;
      }
    });
    return this.#work;
  }

  #show({ first, last, table, openTable, entries, graded = [] }) {
    Object.assign(this, { first, step: last, wanted: last });
    this.root.classList.toggle("open", this.open);
    byId("board").replaceChildren(this.open ? openTable : table);
    byId("graded")?.replaceChildren(...graded);
    byId("lately").replaceChildren(...entries);
    byId("lately").parentElement.scrollTop = 0;
    const judgement = this.root.querySelectorAll(".open .judgement");
    byId("spoken").textContent = [...entries.filter((entry) => Number(entry.dataset.seq) === first), ...judgement].map((part) => part.innerText).join(" ");
    byId("trouble").textContent = "";
    startClocks(this.root);
    this.#label();
  }

  #label() {
    const past = this.step < this.newest;
    this.root.classList.toggle("past", past);
    const present = this.ended ? "Final position" : "Position";
    this.root.querySelector("h2").textContent = past ? `Position at step ${this.step}` : present;
    byId("slider").max = this.newest;
    byId("permalink").textContent = `Step ${this.step} of ${this.newest}`;
    byId("permalink").href = `?step=${this.step}${this.open ? "&dice=all" : ""}#position`;
    for (const link of document.querySelectorAll(".pager a")) link.href = withQuery(link.href, { dice: this.open && "all" });

    // Browsers refuse to change the address many times a second.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", withQuery(location, { step: past && this.step, dice: this.open && "all" })), 300);
  }

  async #play() {
    const run = (this.#playing = Symbol());
    byId("play").textContent = "Pause";
    let next = () => (this.step >= this.newest ? 1 : this.step + 1);
    while (this.#playing === run && (await this.#go(next)) && this.step < this.newest) {
      next = () => this.step + 1;
      await new Promise((resolve) => setTimeout(resolve, readingTime(byId("spoken").textContent)));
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

function readingTime(text) {
  return Math.min(600 + 30 * text.length, 6000);
}
