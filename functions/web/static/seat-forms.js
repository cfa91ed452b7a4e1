// What the form that starts a table shares with the form that joins one.
import { Refusal, addressOf, sleep } from "./api.js";
import { Objection } from "./attempt.js";
import { remember } from "./storage.js";

const LONGEST_NAME = 40;
const RETRY_PAUSES_MS = [1000, 2000];
const LONGEST_PAGE_LOAD_MS = 30_000;

export const WRONG_KEY = "That key was not accepted. Check it, or ask whoever runs this server for one.";
export const BAD_NAME = "That name cannot be shown at a table. Try plain letters.";

/** Returns an Objection, having put the focus in the field that it is about. */
export function objectTo(field, words) {
  field.closest("details")?.setAttribute("open", "");
  field.ariaInvalid = "true";
  field.focus();
  return new Objection(words);
}

/** A problem goes as soon as the form is changed. */
export function clearOnChange(form, problem) {
  const clear = () => {
    problem.textContent = "";
    for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  };
  for (const type of ["input", "submit"]) form.addEventListener(type, clear);
}

/** Returns the name, and keeps it for the next table. */
export function nameIn(field) {
  const name = field.value.trim();
  const { length } = [...name];
  if (length === 0) throw objectTo(field, "Give a name, so that the others know what to call you.");
  if (length > LONGEST_NAME) throw objectTo(field, `A name can have ${LONGEST_NAME} characters at most, and that one has ${length}.`);
  remember("name", name);
  return name;
}

/** The field is absent on a server that is open to all. */
export function keyIn(field) {
  if (!field) return undefined;
  const key = field.value.trim();
  if (!key) throw objectTo(field, "This server is by invitation. Give the key that you had from whoever runs it.");
  if (/[^ -~]/.test(key)) throw objectTo(field, WRONG_KEY); // No header could hold it.
  return key;
}

export function requireStorage() {
  if (!remember("checked", "")) throw new Objection("This browser will not let Parlor remember your seat. Allow site data, and try again.");
}

export function newToken() {
  return `seat_${[...crypto.getRandomValues(new Uint8Array(32))].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** Gives a request that is safe to repeat a few tries. */
export async function withRetries(send) {
  for (const pauseMs of RETRY_PAUSES_MS) {
    try {
      return await send();
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    await sleep(pauseMs);
  }
  return send();
}

/** Resolves only if the person comes back or stays, so that the form is busy while the seat's page loads. */
export function goToSeat(id) {
  const seat = new URL(addressOf(`/sessions/${id}/play`), location.href);
  if (seat.pathname === location.pathname) location.reload();
  else location.assign(seat);
  return Promise.race([sleep(LONGEST_PAGE_LOAD_MS), new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }))]);
}
