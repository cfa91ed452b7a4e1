// The box in which a seat talks. A table that allows no talk has none.
import { namesOf, part } from "./play-parts.js";

const chatBox = part("chat-text");

// The turn in which what is typed was meant to be private, if it was.
let privateTurn;
let isPrivate = false;

export const typed = () => chatBox?.value.trim() ?? "";

/** Says who will hear, or why the seat cannot talk. */
export function drawVoice({ voice = {}, turn }) {
  if (!chatBox) return;
  const form = part("chat");
  if (isPrivate && !voice.private && !voice.muted && typed()) {
    part("chat-refusal").textContent = "Your talk is no longer private. Check what you have typed.";
  }
  isPrivate = Boolean(voice.private);
  if (isPrivate) privateTurn = turn;
  else if (!typed()) privateTurn = undefined;
  form.classList.toggle("private", isPrivate);
  for (const control of form.elements) control.disabled = Boolean(voice.muted);
  part("voice").replaceChildren(...whoHears(voice));
}

function whoHears(voice) {
  if (voice.muted) return [`You cannot talk now: ${voice.muted}.`];
  if (voice.heard_by) return ["Private: only ", ...namesOf(voice.heard_by), " will hear."];
  return [voice.private ? "Nobody will hear you now." : "Everyone will hear."];
}

/** Names the turn, so that the server refuses, once, a private line that has outlasted it. */
export function messageOf(text) {
  const turn = privateTurn;
  if (!isPrivate) privateTurn = undefined;
  return { text, turn };
}

/** Adds to a move whatever is waiting in the box, unless that is already on its way. */
export function sayWith(move) {
  return typed() && !chatBox.disabled && part("chat").ariaBusy !== "true" ? { ...move, say: typed() } : move;
}

/** Empties the box, unless more has been typed since. */
export function wasSaid(text) {
  if (typed() !== text) return;
  chatBox.value = "";
  part("chat-refusal").textContent = "";
}

chatBox?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  chatBox.form.requestSubmit();
});
