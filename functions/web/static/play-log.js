// A seat's account of what was done and said.
import { byId, element } from "./dom.js";
import { followingEnd, isAtEnd } from "./keep-place.js";
import { nameOf, namesOf, tokenOf } from "./play-names.js";

const story = byId("story");
const log = story.firstElementChild;

// A private line is in the server's log only once a step follows it. Until then it is drawn here.
const early = new Map();

let logged = 0; // The step that the log has reached.

export function clearLog() {
  log.replaceChildren();
  early.clear();
  logged = 0;
}

/** Adds some frames, and returns those of their entries that the player has not yet seen. */
export function addToLog(frames, you) {
  const entries = frames.flatMap((frame) => frame.entries);
  const seen = new Set([...early.values()].map(wordsOf));
  logged = frames.at(-1).last;
  followingEnd(story, () => {
    log.append(...entries);
    for (const [key, entry] of early) {
      if (Number(entry.dataset.seq) > logged) {
        log.append(entry);
      } else {
        entry.remove();
        early.delete(key);
      }
    }
    log.querySelector(".since")?.classList.remove("since");
    ownEntries(you).findLast((entry) => entry.matches(".move"))?.nextElementSibling?.classList.add("since");
  });
  return entries.filter((entry) => !seen.has(wordsOf(entry)));
}

const wordsOf = (entry) => `${entry.dataset.seq} ${entry.querySelector(".said.private > bdi")?.textContent}`;

export const ownEntries = (you) => [...log.querySelectorAll(`.entry.by-${you}`)];

/** Returns the game's latest announcement, and whether it came after the player's last move. */
export function latestOutcome() {
  const entry = [...log.querySelectorAll(".outcome")].at(-1);
  return { words: entry?.querySelector(".deed"), isFresh: Boolean(entry?.matches(".since, .since ~ *")) };
}

/** Returns the latest move, as a list of one, unless it is the player's own or the game has announced something since. */
export function moveToAnswer(you) {
  return [...log.querySelectorAll(".move, .outcome")].slice(-1).filter((entry) => entry.matches(`.move:not(.by-${you})`));
}

/** Adds the private lines that the log has yet to reach, and returns their entries. */
export function addPrivateLines(messages) {
  const added = [];
  for (const message of messages) {
    const key = JSON.stringify([message.at, message.seat, message.text]);
    if (!message.audience || message.seq <= logged || early.has(key)) continue;
    early.set(key, privateEntry(message));
    added.push(early.get(key));
  }
  followingEnd(story, () => log.append(...added));
  return added;
}

// It matches the "entry" template.
function privateEntry({ seq, seat, audience, text, removed }) {
  const hearers = audience.filter((other) => other !== seat);
  const privacy = hearers.length > 0 ? ["Privately to ", ...namesOf(hearers)] : ["Heard by nobody"];
  const words = removed ? element("span", { className: "removed" }, "Removed by the operator") : element("bdi", {}, text);
  const entry = element("li", { className: `entry message by-${seat}` },
    element("p", { className: "deed" }, tokenOf(seat), " ", element("b", {}, ...nameOf(seat)), " says"),
    element("p", { className: "said private" }, element("i", { className: "privacy" }, ...privacy), " ", words));
  entry.dataset.seq = seq;
  entry.lastElementChild.dataset.from = seat;
  return entry;
}

// A box that changes its size keeps to its end, if that is where it was.
let wasAtEnd = true;
story.addEventListener("scroll", () => (wasAtEnd = isAtEnd(story)));
new ResizeObserver(() => wasAtEnd && (story.scrollTop = story.scrollHeight)).observe(story);
