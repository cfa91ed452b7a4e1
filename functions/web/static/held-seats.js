// The seats that this browser holds. Under a table's id it keeps:
//
//   token.ID    the seat's token
//   joining.ID  a claim: the token that was sent to take a seat, until the server is heard to accept it
//   table.ID    a note, which tells the seat from the others without sending its token
import { forget, keysAfter, recall, recallJSON, remember } from "./storage.js";

export const savedToken = (id) => recall(`token.${id}`);

export const claimedToken = (id) => recall(`joining.${id}`);

export const heldTables = () => [...new Set([...keysAfter("token."), ...keysAfter("joining.")])];

/**
 * A note may have the seat, its name, byKey if the token is a registered key, seenAt,
 * and the table's ending, which becomes null once that is old or the table is gone.
 */
export const noteOf = (id) => recallJSON(`table.${id}`) ?? {};

export const addNote = (id, facts) => remember(`table.${id}`, JSON.stringify({ ...noteOf(id), ...facts }));

export function claimSeat(id, token, facts) {
  remember(`joining.${id}`, token);
  addNote(id, { ...facts, seenAt: Date.now() });
}

export function dropClaim(id) {
  forget(`joining.${id}`);
  if (!savedToken(id)) forget(`table.${id}`);
}

export function keepSeat(id, token, seat) {
  remember(`token.${id}`, token);
  addNote(id, { seat, seenAt: Date.now() });
  dropClaim(id);
}

export function dropSeat(id) {
  forget(`token.${id}`);
  dropClaim(id);
}

/** Finds this browser's seat in a spectator's view, if it can. To ask with the token would bring an away seat back. */
export function seatIn({ id, seats }) {
  const { seat, byKey = false, name = recall("name")?.trim() } = noteOf(id);
  if (seat) return seats[seat - 1];
  const alike = seats.filter((other) => !other.open && !other.bot && other.registered === byKey);
  const only = alike.length === 1 && (byKey || savedToken(id)) ? alike[0] : undefined;
  return alike.find((other) => other.name === name) ?? only;
}

/** Reports whether there is a token for the table, or a claim that the view bears out. */
export const holdsSeat = (view) => Boolean(savedToken(view.id) || (claimedToken(view.id) && seatIn(view)));

/** Keeps what the home page shows of a table that is over, so that it need not ask. */
export function noteEnding({ id, game, status, seats, ended_at }) {
  addNote(id, { ending: { id, game, status, seats, ended_at } });
}
