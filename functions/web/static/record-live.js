import { Refusal, retrying, sleep } from "./api.js";
import { Follower } from "./follow.js";
import { getHTML } from "./record-frames.js";

const longestPauseMs = 30_000;

// A burst of moves is fetched together.
const breathMs = 250;

// The whole page costs the server a replay, so a new chapter asks for it only this often.
const reloadEveryMs = 15_000;

const byId = (id) => document.getElementById(id);
const shownSeq = () => Number(byId("moves").dataset.seq);
const shownRemovals = () => Number(byId("moves").dataset.removals ?? 0);

// follow keeps the page up with a game, as a spectator.
export async function follow(id, replay, showSeating) {
  const page = new LivePage(id, replay);
  const persist = retrying(byId("trouble"), "The connection was lost. Trying again…", longestPauseMs);

  // A page opened at an earlier step has yet to fetch the present table, which alone has a clock.
  let hasPresent = Boolean(byId("board").querySelector(".clock"));
  if (hasPresent) replay.update(presentIn(document));
  async function show(view) {
    showSeating(view);
    const { seq, removals = 0 } = view;
    const hasRemoval = removals > shownRemovals();
    if (hasPresent && seq <= shownSeq() && !hasRemoval) return;
    await persist(() => (hasRemoval ? page.reload() : page.catchUp()));
    hasPresent = true;
    await sleep(breathMs);
  }

  try {
    await new Follower(id, { seq: hasPresent ? shownSeq() : 0, show, persist }).run();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId("trouble").textContent = error.status === 404 ? "This game has been taken down." : error.message;
  }
}

class LivePage {
  #reloaded = 0;

  constructor(id, replay) {
    this.path = `/sessions/${id}`;
    this.replay = replay;
  }

  async catchUp() {
    const news = await getHTML(`${this.path}/news?after=${shownSeq()}`);
    const table = news.querySelector(".table");
    const { seq, status, chapter = "0" } = table.dataset;
    const shown = byId("moves").dataset;
    const joined = status === "waiting" && seq !== shown.seq;
    if (status !== shown.status || joined || "more" in news.getElementById("news").dataset) return this.reload();

    if (!shown.after) {
      byId("moves").querySelector("ol").append(...news.getElementById("new-moves").children);
      byId("chat").querySelector("ol").append(...news.getElementById("new-chat").children);
    }
    shown.seq = seq;
    const present = presentIn(news);
    replaceParts(news);
    this.replay.update(present);
    if (chapter !== shown.chapter && Date.now() - this.#reloaded > reloadEveryMs) await this.reload();
  }

  // reload brings what only a replay can: the chart, the chapters, and all that the end reveals.
  async reload() {
    const { after } = byId("moves").dataset;
    const page = await getHTML(after ? `${this.path}?after=${after}` : this.path);
    this.#reloaded = Date.now();
    document.title = page.title;
    const present = presentIn(page);
    replaceParts(page);
    this.replay.update(present);
  }
}

function presentIn(source) {
  const table = source.querySelector(".table");
  const entries = [...source.getElementById("lately").children];
  return { first: Number(entries.at(-1).dataset.seq), last: Number(table.dataset.seq), table, openTable: table, entries };
}

// replaceParts keeps the reader's place: the focus, and how far the chat is scrolled.
function replaceParts(source) {
  const focusable = "a, button, summary, [tabindex]";
  const scrolled = document.querySelector(".transcript").scrollTop;
  for (const part of source.querySelectorAll("[data-part]")) {
    const old = byId(part.id);
    if (old.isEqualNode(part)) continue;
    const focus = [...old.querySelectorAll(focusable)].indexOf(document.activeElement);
    part.querySelector("details")?.toggleAttribute("open", Boolean(old.querySelector("details[open]")));
    old.replaceWith(part);
    part.querySelectorAll(focusable)[focus]?.focus({ preventScroll: true });
  }
  document.querySelector(".transcript").scrollTop = scrolled;
}
