// The buttons, keys and links that steer a replay.
import { byId } from "./dom.js";

// These take the arrow keys for themselves.
const KEEPS_ARROWS = 'input:not(#slider, [type="checkbox"]), select, textarea, .figures';

export function listenToControls(replay) {
  const { root } = replay;
  const jumps = {
    "chapter-back": () => replay.chapters.findLast((seq) => seq < replay.first) ?? 1,
    back: () => replay.first - 1,
    on: () => replay.step + 1,
    "chapter-on": () => replay.chapters.find((seq) => seq > replay.step) ?? replay.newest,
    "mistake-back": () => replay.mistakes.findLast((seq) => seq < replay.first) ?? replay.mistakes.at(-1),
    "mistake-on": () => replay.mistakes.find((seq) => seq > replay.step) ?? replay.mistakes[0],
    "to-live": () => replay.newest,
  };
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const { id } = event.submitter ?? {};
    if (jumps[id]) replay.steer(jumps[id], { anchor: id === "to-live" ? byId("slider") : event.submitter });
    if (id === "to-live") byId("slider").focus(); // That button is about to go.
  });
  root.addEventListener("input", ({ target }) => {
    if (target.id === "slider") replay.slide(Number(target.value));
    if (target.id === "all-dice") replay.setOpen(target.checked);
  });
  byId("play").addEventListener("click", () => replay.togglePlaying());

  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.id === "all-dice") {
      event.preventDefault();
      event.target.click();
    }
    const name = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
    if (!name || event.altKey || event.ctrlKey || event.metaKey || event.target.closest(KEEPS_ARROWS)) return;
    if (!isInSight(root) || (event.shiftKey && !getSelection().isCollapsed)) return;
    event.preventDefault();
    replay.steer(jumps[event.shiftKey ? `chapter-${name}` : name]);
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-step], a[data-opens]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(replay, link);
  });
}

// follow does what a link's address would, without leaving the page.
async function follow(replay, link) {
  const opens = "opens" in link.dataset;
  if (opens) replay.open = byId("all-dice").checked = true;
  const shown = replay.steer(() => Number(link.dataset.step ?? replay.wanted));
  if (link.dataset.step) replay.root.scrollIntoView();
  else if (!replay.root.contains(link)) return;
  byId("slider").focus({ preventScroll: true });
  // On a phone the analysis is below the table.
  if (opens && (await shown)) byId("analysis").scrollIntoView({ block: "nearest" });
}

function isInSight(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
