// A seat's account of what was done and said.
import { element } from "./api.js";
import { copyOfContent, nameOf, namesOf, part, tokenOf } from "./play-parts.js";

const story = part("story");
const log = story.firstElementChild;

// A private line is in the server's log only once a step follows it. Until then it is drawn here.
const early = new Map();

/** Makes a change, and follows the log's end unless the reader has scrolled away from it. */
export function keepingPlace(change, { toEnd = false } = {}) {
  const following = story.scrollHeight - story.scrollTop - story.clientHeight < 40;
  change();
  if (following || toEnd) story.scrollTop = story.scrollHeight;
}

/** Empties the log, so that it can be drawn again without a line that the operator removed. */
export function clearLog() {
  log.replaceChildren();
  early.clear();
}

/** Adds the entries up to the seq logged, and returns that of the seat's own last move. */
export function drawLog(entries, logged, you) {
  log.append(...entries);
  for (const [key, entry] of early) {
    if (Number(entry.dataset.seq) > logged) {
      log.append(entry);
    } else {
      entry.remove();
      early.delete(key);
    }
  }
  const last = (selector) => [...log.querySelectorAll(selector)].at(-1);
  const lastMove = last(`.move.by-${you}`);
  log.querySelector(".since")?.classList.remove("since");
  lastMove?.nextElementSibling?.classList.add("since");
  const outcome = last(".outcome");
  part("outcome").hidden = !outcome;
  part("outcome").classList.toggle("fresh", Boolean(log.querySelector(".since.outcome, .since ~ .outcome")));
  part("outcome-words").replaceChildren(...copyOfContent(outcome?.querySelector(".deed")));
  return lastMove;
}

/** Adds the private lines that the log has yet to reach. */
export function drawPrivateLines(messages, logged) {
  for (const message of messages) {
    const key = JSON.stringify([message.at, message.seat, message.text]);
    if (!message.audience || message.seq <= logged || early.has(key)) continue;
    early.set(key, privateEntry(message));
    keepingPlace(() => log.append(early.get(key)));
  }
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
  return entry;
}

new ResizeObserver(() => (story.scrollTop = story.scrollHeight)).observe(story);
