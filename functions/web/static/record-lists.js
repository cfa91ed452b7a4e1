// The lists of moves and chat on a live record. Those that reach the present grow with
// the game, past the end of a page, since a reader would lose their place at a new one.
import { byId } from "./dom.js";
import { getHTML } from "./frames.js";
import { followingEnd } from "./keep-place.js";

const section = byId("moves");
const moves = section.querySelector("ol");
const chat = document.querySelector("#chat ol");
const transcript = chat.parentElement;

export class Lists {
  after = Number(section.dataset.after);
  #grows = !("later" in section.dataset);
  #reach = Number(section.dataset.seq);

  constructor({ isLive }) {
    if (isLive) transcript.scrollTop = transcript.scrollHeight;
  }

  add(frames) {
    const fresh = frames.filter((frame) => frame.first > this.#reach);
    if (fresh.length === 0) return;
    this.#reachTo(fresh.at(-1).last);
    if (!this.#grows) return;
    for (const frame of fresh) moves.append(...frame.moves);
    followingEnd(transcript, () => fresh.forEach((frame) => chat.append(...frame.chat)));
  }

  /** Returns the record's pages that hold what is listed, given the first. */
  async pagesFrom(first, path) {
    const pages = [first];
    const later = () => pages.at(-1).getElementById("moves").dataset.later;
    while (this.#grows && later()) pages.push(await getHTML(`${path}?after=${later()}`));
    return pages;
  }

  /** Draws the lists again from those pages, which may reveal words or drop them. */
  replace(pages) {
    const reach = Number(pages.at(-1).getElementById("moves").dataset.seq);
    const redraw = (list, selector) => {
      const newer = [...list.children].filter((line) => Number(line.dataset.seq) > reach);
      list.replaceChildren();
      for (const page of pages) list.append(...page.querySelector(selector).children);
      list.append(...newer);
    };
    redraw(moves, "#moves ol");
    followingEnd(transcript, () => redraw(chat, "#chat ol"));
    this.#reachTo(Math.max(reach, this.#reach));
  }

  #reachTo(seq) {
    this.#reach = seq;
    for (const number of document.querySelectorAll(this.#grows ? ".pager :is(.to, .of)" : ".pager .of")) number.textContent = seq;
    for (const link of document.querySelectorAll(".pager .last")) link.href = link.href.replace(/after=\d+/, `after=${seq - 1}`);
  }
}
