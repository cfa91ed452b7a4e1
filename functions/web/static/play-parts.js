// What the parts of a seat's page share.

export const part = (id) => document.getElementById(id);

// Names are copied as nodes, since as text they would lose their marks.
export const copyOfContent = (node) => [...(node?.cloneNode(true).childNodes ?? [])];

const atSeat = (seat, selector) => part("play-table").querySelector(`[data-seat="${seat}"] ${selector}`);

export const tokenOf = (seat) => atSeat(seat, ".token").cloneNode(true);
export const nameOf = (seat) => copyOfContent(atSeat(seat, ".called"));
export const namesOf = (seats) => seats.flatMap((seat) => [", ", ...nameOf(seat)]).slice(1);

/** Returns a seat's name in plain text, which has its kind first. */
export const labelOf = (seat) => atSeat(seat, ".called").title;
