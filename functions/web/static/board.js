// Where a page shows the table, with what was last said at the seat that said it.
import { showTime } from "./clock.js";
import { element } from "./dom.js";

const speakingMs = (text) => Math.min(5000 + 50 * text.length, 15_000);
const hasWords = (bubble) => bubble.querySelector("bdi").textContent !== "";

export class Board {
  #bubbles = []; // The newest is last.

  constructor(root) {
    this.root = root;
    let width = innerWidth;
    addEventListener("resize", () => {
      if (width !== innerWidth) root.style.minHeight = "";
      width = innerWidth;
    });
  }

  /** The board never shrinks, so that what is below it stays still. */
  draw(table) {
    this.root.style.minHeight = `${this.root.getBoundingClientRect().height}px`;
    this.root.replaceChildren(table);
    this.#placeBubbles();
    showTime();
  }

  /** Shows the talk among some entries of a log. With fades, it goes once it has been read. */
  say(entries, { fades }) {
    for (const said of entries.flatMap((entry) => [...entry.querySelectorAll(".said:has(> bdi, > i)")])) {
      const bubble = bubbleFor(said);
      this.#bubbles.push(bubble);
      if (fades) setTimeout(() => this.removeBubbles(bubble), speakingMs(bubble.textContent));
    }
    this.#placeBubbles();
  }

  /** Takes away one bubble, or all of them. */
  removeBubbles(one) {
    for (const bubble of one ? [one] : this.#bubbles) bubble.remove();
    this.#bubbles = this.#bubbles.filter((bubble) => one && bubble !== one);
  }

  // Each side of the table has room for one. A whisper that cannot be read gives way to words.
  #placeBubbles() {
    const taken = new Set();
    for (const bubble of this.#bubbles.toReversed().sort((a, b) => hasWords(b) - hasWords(a))) {
      const place = this.root.querySelector(`.place[data-seat="${bubble.dataset.from}"]`);
      if (taken.has(place?.parentElement)) this.removeBubbles(bubble);
      else if (bubble.parentElement !== place) place?.append(bubble);
      taken.add(place?.parentElement);
    }
  }
}

// The log has the same words in full, and is what a screen reader reads.
function bubbleFor(said) {
  const { from, to } = said.dataset;
  const isPrivate = said.matches(".private, .whisper");
  const audience = isPrivate ? [element("i", {}, said.matches(".whisper") ? `Whispers to seat ${to}` : "Privately"), " "] : [];
  const words = element("span", {}, ...audience, element("bdi", {}, said.querySelector(":scope > bdi")?.textContent ?? ""));
  const bubble = element("p", { className: isPrivate ? "bubble hushed" : "bubble", ariaHidden: "true" }, words);
  bubble.dataset.from = from;
  return bubble;
}
