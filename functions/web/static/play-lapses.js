// What a player is told of the turns that they have missed.
import { ownEntries } from "./play-log.js";

const MISSES_TO_BE_AWAY = 3;

/** Returns a sentence or two, or "". */
export function lapsesInWords({ seats, you, status, rated, tournament }) {
  const entries = ownEntries(you);
  const sinceChosen = entries.slice(entries.findLastIndex((entry) => entry.matches(".move:not(.missed)")) + 1);
  const cameBack = sinceChosen.findLastIndex((entry) => entry.dataset.kind === "back");
  const missed = sinceChosen.slice(cameBack + 1).filter((entry) => entry.matches(".missed")).length;
  const isOver = status === "finished";

  if (seats[you - 1].away || missed >= MISSES_TO_BE_AWAY) {
    return `You missed three turns in a row, so ${isOver ? "the rest of the game was" : "your moves are being"} played for you.`;
  }
  if (missed === 0) return cameBack < 0 ? "" : `You missed three turns in a row, so moves were played for you.${isOver ? "" : " You are back in the game."}`;
  const past = missed === 1 ? "Time ran out, so your last move was played for you." : "Time ran out twice, so your last two moves were played for you.";
  if (isOver) return past;
  const isAlone = seats.every((seat) => seat.seat === you || seat.bot || seat.away);
  const then = isAlone ? "the game is played to its end without you" : "the game goes on without you";
  return `${past} Miss ${missed === 1 ? "two" : "one"} more in a row, and ${then}${rated || tournament ? ", and you rank last" : ""}.`;
}
