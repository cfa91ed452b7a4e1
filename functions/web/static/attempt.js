// Runs what a person asked for: shows that it is under way, and puts a refusal into words for a person.
import { Refusal } from "./api.js";
import { counted } from "./words.js";

const inSeconds = (seconds) => (seconds > 0 ? `in ${counted(seconds, "second")}` : "in a moment");

// The API's own words are for programs, so a page shows none of them.
const USUAL_WORDS = {
  not_found: "This table is gone.",
  rate_limited: ({ retryAfter }) => `That is too much at once. Try again ${inSeconds(retryAfter)}.`,
  too_large: "That is too long. Shorten it, and try again.",
};

/** A problem that the page itself found, and has put into words. */
export class Objection extends Error {}

/**
 * Runs one task at a time for a panel, which is busy meanwhile, and reports whether it was done.
 * words has a sentence, or a function from the Refusal to one, for each code that the task may meet.
 */
export async function attempt(panel, problem, words, task) {
  if (panel.ariaBusy === "true") return false;
  panel.ariaBusy = "true";
  problem.textContent = "";
  try {
    await task();
    return true;
  } catch (error) {
    problem.textContent = explain(error, words);
    return false;
  } finally {
    panel.ariaBusy = "false";
  }
}

function explain(error, words) {
  if (error instanceof Objection) return error.message;
  if (!(error instanceof Refusal)) return "The server could not be reached. Try again.";
  const sentence = words[error.code] ?? USUAL_WORDS[error.code] ?? "The server would not take that. Reload the page, and try again.";
  return typeof sentence === "function" ? sentence(error) : sentence;
}
