// The players' names and tokens on a seat's page, copied from its table.
// They are copied as nodes, since as text a name would lose the mark of its kind.
import { byId, copyOfContent } from "./dom.js";

const atSeat = (seat, selector) => byId("play-table").querySelector(`[data-seat="${seat}"] ${selector}`);

export const tokenOf = (seat) => atSeat(seat, ".token").cloneNode(true);
export const nameOf = (seat) => copyOfContent(atSeat(seat, ".called"));
export const namesOf = (seats) => seats.flatMap((seat) => [", ", ...nameOf(seat)]).slice(1);

/** Returns a seat's name in plain text, which has its kind first. */
export const labelOf = (seat) => atSeat(seat, ".called").title;
