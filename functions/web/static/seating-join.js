// The form that takes an open seat, and the recovery of a seat whose reply was lost.
import { Refusal, request } from "./api.js";
import { attempt } from "./attempt.js";
import { byId } from "./dom.js";
import { claimSeat, claimedToken, dropClaim, keepSeat, savedToken } from "./held-seats.js";
import { BAD_NAME, WRONG_KEY, clearOnChange, goToSeat, keyIn, nameIn, newToken, objectTo, requireStorage, withRetries } from "./seat-forms.js";
import { recall } from "./storage.js";

const part = (name) => byId(`join-${name}`);

const about = (name, words) => () => (part(name) ? objectTo(part(name), words).message : words);

const WORDS = {
  name_taken: about("name", "Someone at this table already has the name that you gave. Choose another."),
  invalid: about("name", BAD_NAME),
  unauthorized: about("key", WRONG_KEY),
  no_open_seat: "Someone has just taken the last open seat. You can still watch.",
  not_active: "This table was cancelled, because it did not fill in time.",
};

/** Returns the server's answer, or null if it does not know the bearer. */
async function askAs(bearer, path) {
  try {
    return await request(path, { bearer });
  } catch (error) {
    if (error.status === 401) return null;
    throw error;
  }
}

/** Asks whether a claim took a seat, and keeps the seat if so. */
export async function settleClaim(id) {
  const claimed = claimedToken(id);
  if (!claimed || savedToken(id)) return;
  const view = await askAs(claimed, `/api/sessions/${id}`);
  if (view?.you) keepSeat(id, claimed, view.you);
}

// The claim is stored before it is sent, so that a lost reply loses no seat.
async function claim(id, token, facts, options) {
  claimSeat(id, token, facts);
  try {
    keepSeat(id, token, (await withRetries(() => request(`/api/sessions/${id}/join`, options))).you);
  } catch (error) {
    if (error instanceof Refusal) dropClaim(id);
    throw error;
  }
}

// A registered key is its own token. The operator's seats a guest, and is never stored.
async function join(id) {
  const key = keyIn(part("key"));
  if (key && (await withRetries(() => askAs(key, "/api/me/sessions")))) return claim(id, key, { byKey: true, name: null }, { bearer: key, body: {} });
  if (part("guest").hidden) {
    await withRetries(() => request(`/api/sessions/${id}`, { bearer: key }));
    part("guest").hidden = false;
    throw objectTo(part("name"), "That is the operator's key, which seats a guest. Give a name to play under.");
  }
  const name = nameIn(part("name"));
  const token = claimedToken(id)?.startsWith("seat_") ? claimedToken(id) : newToken();
  return claim(id, token, { byKey: false, name }, { bearer: key, body: { name, token } });
}

/** afterTry is called when a try has left the person on this page. */
export function startJoinForm(id, afterTry) {
  clearOnChange(part("form"), part("problem"));
  part("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    await attempt(part("form"), part("problem"), WORDS, async () => {
      requireStorage();
      await settleClaim(id);
      if (!savedToken(id)) await join(id);
      await goToSeat(id);
    });
    afterTry();
  });
  part("name").value ||= recall("name") ?? "";
  part("start").disabled = false;
}
