// How a finished game went for the seat.
import { byId } from "./dom.js";
import { nameOf } from "./play-names.js";
import { ordinal } from "./words.js";

export function resultInWords({ seats, you }) {
  const { rank, team, score, left } = seats[you - 1];
  if (left) return "You rank last, as you went away";
  if (team && seats.some((other) => other.score > score)) return "Your team loses";
  if (team && !seats.some((other) => other.score === score && other.team !== team)) return "Your team wins";
  const shared = seats.some((other) => other.rank === rank && other.seat !== you);
  if (seats.every((other) => other.rank === 1)) return seats.length > 1 ? "The game is a draw" : "The game is over";
  if (rank === 1) return shared ? `${team ? "Your team shares" : "You share"} the win` : "You win";
  return `You finish ${shared ? "joint " : ""}${ordinal(rank)} of ${seats.length}`;
}

export function drawResult({ seats, you }) {
  const rows = byId("result").querySelector("tbody");
  for (const seat of seats.toSorted((a, b) => a.rank - b.rank)) {
    const row = rows.querySelector(`[data-seat="${seat.seat}"]`);
    row.firstElementChild.textContent = seat.team ?? seat.rank;
    // The seat may have been open when the page was served.
    row.querySelector(".player").replaceChildren(...nameOf(seat.seat));
    row.lastElementChild.textContent = seat.score;
    row.classList.toggle("you", seat.seat === you);
    rows.append(row);
  }
  byId("result").hidden = false;
}
