// Calls to the server, and what its replies say of the time.

// Longer than the longest wait, so that only a dead connection meets it.
const PATIENCE_MS = 35_000;

const FIRST_RETRY_MS = 1000;

// The way from this page to the home page. A proxy may serve both under a prefix.
const ROOT = document.querySelector(".site-brand").getAttribute("href");

/** Turns one of the server's paths, such as /docs, into an address that holds on this page. */
export const addressOf = (path) => ROOT + path.slice(1);

// A fragment's links are relative to its own address. This makes them relative to the page that it is put in.
const relocate = (html) => html.replace(/(\s(?:href|src|action|formaction)=")(?:\.\.?\/)+/g, (_, start) => start + ROOT);

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let serverAheadMs = 0;

/** The server's time, as its last reply gave it: up to a second behind, whatever this computer's clock says. */
export const serverNow = () => Date.now() + serverAheadMs;

export const hasEnded = ({ status }) => status === "finished" || status === "cancelled";

/** An error reply that asking again would not change. */
export class Refusal extends Error {
  constructor(status, detail, { code, retryAfter } = {}) {
    super(detail);
    Object.assign(this, { status, code, retryAfter });
  }
}

/** Asks for one of the server's paths, and returns its JSON or its HTML. Any error but a Refusal may be worth another try. */
export async function request(path, { bearer, body, headers, signal } = {}) {
  const reply = await fetch(addressOf(path), {
    method: body ? "POST" : "GET",
    headers: { ...headers, ...(bearer && { Authorization: `Bearer ${bearer}` }), ...(body && { "Content-Type": "application/json" }) },
    body: JSON.stringify(body),
    signal: AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), signal].filter(Boolean)),
  });
  const date = Date.parse(reply.headers.get("Date"));
  if (date && !reply.headers.get("Cache-Control")?.includes("max-age")) serverAheadMs = date - Date.now();
  const content = await (reply.headers.get("Content-Type")?.includes("json") ? reply.json() : reply.text().then(relocate));
  if (reply.ok) return content;
  const detail = content.detail ?? `The server answered ${reply.status}.`;
  // A 429 without a code is a gateway's throttle, which soon passes. So does any limit on reading.
  if (reply.status >= 500 || (reply.status === 429 && !(body && content.code))) throw new Error(detail);
  throw new Refusal(reply.status, detail, { code: content.code, retryAfter: Number(reply.headers.get("Retry-After")) });
}

/** Returns a function that repeats a task until it succeeds or is refused. The notice holds a warning meanwhile. */
export function retrying(notice, warning, longestPauseMs) {
  let failing = 0;
  return async (task) => {
    for (let retries = 0; ; retries++) {
      try {
        return await task(retries > 0);
      } catch (error) {
        if (error instanceof Refusal) throw error;
      } finally {
        if (retries > 0 && --failing === 0) notice.textContent = "";
      }
      failing++;
      notice.textContent = warning;
      await sleep(Math.min(FIRST_RETRY_MS * 2 ** retries, longestPauseMs));
    }
  };
}
