// The box in which a seat talks. A table that allows no talk has none.
import { namesOf, part } from "./play-parts.js";

const chatBox = part("chat-text");

export const typed = () => chatBox?.value.trim() ?? "";

/** Says who will hear, or why the seat cannot talk. */
export function drawVoice(voice = {}) {
  if (!chatBox) return;
  const form = part("chat");
  if (form.classList.contains("private") && !voice.private && !voice.muted && typed()) {
    part("chat-refusal").textContent = "Your talk is no longer private. Check what you have typed.";
  }
  form.classList.toggle("private", Boolean(voice.private));
  for (const control of form.elements) control.disabled = Boolean(voice.muted);
  part("voice").replaceChildren(...whoHears(voice));
}

function whoHears(voice) {
  if (voice.muted) return [`You cannot talk now: ${voice.muted}.`];
  if (voice.heard_by) return ["Private: only ", ...namesOf(voice.heard_by), " will hear."];
  return [voice.private ? "Nobody will hear you now." : "Everyone will hear."];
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
