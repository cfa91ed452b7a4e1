// The box in which a seat talks. A table that allows no talk has none.
import { Objection, attempt } from "./attempt.js";
import { byId } from "./dom.js";
import { labelOf, namesOf } from "./play-names.js";

const MOST_LETTERS = 2000;

const [form, box, hearer, problem] = ["chat", "chat-text", "chat-to", "chat-refusal"].map(byId);

let view;
let isClosed = false;

// The turn in which what is typed was meant to be private, if it was.
let privateTurn;

const typed = () => box?.value.trim() ?? "";
const whisperedTo = () => Number(hearer?.value) || undefined;
const isPrivate = () => Boolean(view?.voice?.private);

const REFUSALS = {
  stale_turn: "The turn has passed, so that was not sent. See who would hear it now, and send it again if you mean to.",
  not_active: "Chat has closed.",
  invalid: "You cannot say that just now.",
  rate_limited: ({ message }) => (message.startsWith("You have sent") ? saidEnough() : "That is too much at once. Try again in a moment."),
};

function saidEnough() {
  if (view.status === "waiting") return "That is all the chat that you may send before the game begins.";
  if (view.status !== "active") return "That is all the chat that you may send after the end.";
  return "That is all the chat that you may send in one turn. Keep it for the next, or let it go with your move.";
}

/** Says who will hear, or why the seat cannot talk. The table must have been drawn. */
export function drawVoice(newest) {
  if (!form) return;
  const [wasPrivate, isNewTurn] = [isPrivate(), newest.turn !== view?.turn || newest.status !== view?.status];
  view = newest;
  if (isNewTurn && !form.classList.contains("exposed")) problem.textContent = "";
  if (wasPrivate && !isPrivate() && !view.voice?.muted && typed()) {
    problem.textContent = "Your talk is no longer private. Check what you have typed.";
    form.classList.add("exposed");
  }
  if (isPrivate()) privateTurn = view.turn;
  else if (!typed()) privateTurn = undefined;
  for (const control of form.elements) control.disabled = isClosed || Boolean(view.voice?.muted);
  if (hearer) offerHearers();
  drawAudience();
}

export function closeChat() {
  isClosed = true;
  if (view) drawVoice(view);
}

// Whoever was chosen stays chosen, so that a whisper never turns into a line for all.
function offerHearers() {
  const seats = view.seats.filter(({ seat, open }) => seat !== view.you && !open).map(({ seat }) => seat);
  const options = [new Option("Say to all", ""), ...seats.map((seat) => new Option(`Whisper to ${labelOf(seat)}`, seat))];
  if (options.every((option, i) => option.text === hearer.options[i]?.text)) return;
  const chosen = hearer.value;
  hearer.replaceChildren(...options);
  hearer.value = chosen;
}

function drawAudience() {
  form.classList.toggle("private", isPrivate() || Boolean(whisperedTo()));
  byId("voice").replaceChildren(...whoHears(view.voice ?? {}, whisperedTo()));
}

function whoHears({ muted, heard_by = [] }, to) {
  if (isClosed) return ["Chat has closed."];
  if (muted) return [`You cannot talk now: ${muted}.`];
  if (!isPrivate()) return to ? ["Only ", ...namesOf([to]), " will hear. All can see that you whispered, and can read it after the game."] : ["Everyone will hear."];
  const hearers = heard_by.filter((seat) => !to || seat === to);
  return hearers.length > 0 ? ["Private: only ", ...namesOf(hearers), " will hear."] : ["Nobody will hear you now."];
}

function checked(text) {
  const letters = [...text].length;
  if (letters > MOST_LETTERS) throw new Objection(`What you typed has ${letters} characters, and a line may have ${MOST_LETTERS}. Shorten it, and try again.`);
  return text;
}

/** Adds to a move whatever is waiting in the box, unless that is already on its way. */
export function sayWith(move) {
  return typed() && !box.disabled && form.ariaBusy !== "true" ? { ...move, say: checked(typed()), to: whisperedTo() } : move;
}

/** Empties the box, unless more has been typed since. */
export function wasSaid(text) {
  if (!form || typed() !== text) return;
  box.value = "";
  clearProblem();
}

function clearProblem() {
  problem.textContent = "";
  form.classList.remove("exposed");
}

/** Has send post each line. It is given a message of the API's. */
export function listenToChat(send) {
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = typed();
    if (!text) return;
    attempt(form, problem, REFUSALS, async () => {
      // A line that was typed in private carries its turn, so the server refuses it, once, if that turn is over.
      const turn = privateTurn;
      if (!isPrivate()) privateTurn = undefined;
      await send({ text: checked(text), to: whisperedTo(), turn });
    });
  });
  box?.addEventListener("input", () => !form.classList.contains("exposed") && clearProblem());
  box?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  hearer?.addEventListener("change", drawAudience);
}
