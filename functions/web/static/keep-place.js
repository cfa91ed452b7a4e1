// Changes a page without taking away the reader's place.
import { byId } from "./dom.js";

const FOCUSABLE = "a, button, input, summary, [tabindex]";

// What a reader may be looking at, and can be found again once it has been replaced.
const LANDMARKS = "main > [id], main section[id], #moves li[data-seq]";

const topOf = (node) => node.getBoundingClientRect().top;

/** Makes a change, and scrolls so that the anchor, or else what is being read, stays where it is on the screen. */
export function keepingPlace(change, anchor = beingRead()) {
  if (!anchor) return change();
  const before = topOf(anchor);
  change();
  const same = anchor.isConnected ? anchor : document.querySelector(anchor.id ? `#${anchor.id}` : `#moves .${anchor.classList[0]}[data-seq="${anchor.dataset.seq}"]`);
  const moved = same?.checkVisibility() ? topOf(same) - before : 0;
  if (Math.abs(moved) >= 1) scrollBy({ top: moved, behavior: "instant" });
}

function beingRead() {
  if (scrollY === 0) return undefined;
  return [...document.querySelectorAll(LANDMARKS)].findLast((landmark) => topOf(landmark) <= innerHeight / 3 && landmark.checkVisibility());
}

export const isAtEnd = (box) => box.scrollHeight - box.scrollTop - box.clientHeight < 40;

/** Makes a change, and has a scrolling box follow its end, unless the reader has scrolled away from that. */
export function followingEnd(box, change) {
  const { scrollTop } = box;
  const wasAtEnd = isAtEnd(box);
  change();
  box.scrollTop = wasAtEnd ? box.scrollHeight : scrollTop;
}

/** Swaps in each element of the source that is marked data-part, keeping the focus, and what was opened or scrolled. */
export function replaceParts(source) {
  for (const part of source.querySelectorAll("[data-part]")) {
    const old = byId(part.id);
    if (!old) continue;
    const all = (root, selector) => [...root.querySelectorAll(selector)];
    all(old, "details").forEach((details, i) => all(part, "details")[i]?.toggleAttribute("open", details.open));
    if (old.isEqualNode(part)) continue;
    const focus = all(old, FOCUSABLE).indexOf(document.activeElement);
    const scrolls = all(old, "[tabindex]").map((box) => [box.scrollLeft, box.scrollTop]);
    old.replaceWith(part);
    scrolls.forEach((scroll, i) => all(part, "[tabindex]")[i]?.scrollTo(...scroll));
    all(part, FOCUSABLE)[focus]?.focus({ preventScroll: true });
  }
}
