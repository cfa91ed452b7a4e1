// One watch on the push socket, kept up through cuts and sleep. Each new connection
// begins with the whole view, so nothing that happened in between is missed.
import { addressOf, request } from "./api.js";

const ANSWER_MS = 10_000;
const TICK_MS = 5000;

// API Gateway cuts a connection after ten idle minutes, and a page cannot send the protocol's own pings.
const PING_MS = 4 * 60_000;

// Pauses grow with each connection in a row that did not last.
const LASTING_MS = 30_000;
const SHORTEST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 60_000;
const FAILURES_BEFORE_POLLING = 2;

export class Watch {
  /** Whether views can be expected. It stays true while connecting for the first time, or again after a working connection was cut. */
  isUp = true;

  #url; // Null if the server has no socket.
  #connection;
  #failures = 0;
  #retry;

  /** onMustAsk means that only a request can tell how the session stands, and onChange that isUp may have changed. */
  constructor(session, token, { onView, onMustAsk, onChange }) {
    Object.assign(this, { session, token, onView, onMustAsk, onChange });
  }

  start() {
    if (!this.#connection && !this.#retry && this.#url !== null) this.#connect();
  }

  stop() {
    const { socket, ticker, overdue } = this.#connection ?? {};
    clearInterval(ticker);
    clearTimeout(overdue);
    clearTimeout(this.#retry);
    this.#connection = this.#retry = undefined;
    socket?.close();
  }

  /** Finds out whether the connection has died unnoticed. */
  ping() {
    if (this.#connection?.socket?.readyState !== WebSocket.OPEN) return;
    this.#expectAnswer();
    this.#send({ type: "ping" });
  }

  async #connect() {
    const connection = (this.#connection = {});
    const ifCurrent = (handle) => (event) => this.#connection === connection && handle(event);
    this.#expectAnswer();
    try {
      this.#url ??= await findSocket();
      if (this.#connection !== connection) return;
      connection.socket = Object.assign(new WebSocket(this.#url), {
        onopen: ifCurrent(() => this.#begin()),
        onmessage: ifCurrent(({ data }) => this.#receive(data)),
        onclose: ifCurrent(() => this.#fail()),
      });
    } catch (error) {
      if (this.#connection !== connection) return;
      if (error.status === 404) this.#url = null;
      this.#fail();
    }
  }

  #begin() {
    this.#send({ type: "watch", session: this.session, token: this.token, every: true });
    let ticked = Date.now();
    this.#connection.ticker = setInterval(() => {
      // A late tick means that the computer slept, or only that the tab is hidden.
      const slept = Date.now() - ticked > 3 * TICK_MS && !document.hidden;
      ticked = Date.now();
      if (slept || ticked - this.#connection.sentAt > PING_MS) this.ping();
    }, TICK_MS);
  }

  #send(frame) {
    this.#connection.sentAt = Date.now();
    this.#connection.socket.send(JSON.stringify(frame));
  }

  #expectAnswer() {
    this.#connection.overdue ??= setTimeout(() => this.#fail(), ANSWER_MS);
  }

  #receive(data) {
    const { type, code, session } = parse(data);
    if (type === "error") this.onMustAsk();
    // A frame with no type is the gateway's own, and means that ours was not taken.
    if (!type || (type === "error" && code !== "too_large")) return this.#fail();
    const connection = this.#connection;
    clearTimeout(connection.overdue);
    connection.overdue = undefined;
    if (type !== "session" && type !== "error") return;
    connection.watchingSince ??= Date.now();
    this.#setUp(true);
    if (type === "session") this.onView(session);
  }

  #fail() {
    const { watchingSince } = this.#connection;
    this.stop();
    this.#failures = Date.now() - watchingSince > LASTING_MS ? 0 : this.#failures + 1;
    this.#setUp(Boolean(watchingSince) && this.#failures <= FAILURES_BEFORE_POLLING);
    const pause = Math.min(SHORTEST_PAUSE_MS * 2 ** this.#failures, LONGEST_PAUSE_MS);
    this.#retry = setTimeout(() => {
      this.#retry = undefined;
      this.start();
    }, pause * (0.5 + Math.random()));
  }

  #setUp(isUp) {
    this.isUp = isUp;
    this.onChange();
  }
}

// A path is surer than the URL, since the server may not know of a proxy's prefix.
async function findSocket() {
  const { url, path } = await request("/api/push");
  return path ? new URL(addressOf(path), location).href.replace(/^http/, "ws") : url;
}

function parse(data) {
  try {
    return JSON.parse(data) ?? {};
  } catch {
    return {};
  }
}
