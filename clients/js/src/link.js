/**
 * @typedef {object} LinkOptions
 * @property {string} url
 * @property {string} [query]
 * @property {typeof WebSocket} WebSocket
 * @property {number} pingMs
 * @property {number} retryMs The first wait before a new attempt. It doubles with each failure.
 * @property {() => string | undefined} auth Gives the access token, each time that one is sent.
 */

/**
 * @typedef {object} LinkEvents
 * @property {() => void} opened
 * @property {(message: any) => void} received
 * @property {(code: number) => void} lost
 */

const OPEN = 1;
const ABNORMAL_CLOSURE = 1006;
const MAX_RETRY_MS = 5000;
// Counted in pings, not in time, so that a bot that thinks for a minute keeps its connection.
const MAX_SILENT_PINGS = 8;

// Node's `ws` throws an error event that nobody listens for.
const ignore = () => {};

/** A WebSocket of JSON messages that notices a silent network, and can dial again. */
export class Link {
  #options;
  #events;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #silentPings = 0;

  /** @param {LinkOptions} options @param {LinkEvents} events */
  constructor(options, events) {
    this.#options = options;
    this.#events = events;
  }

  open() {
    const socket = new this.#options.WebSocket(this.#options.url + (this.#options.query ?? ""));
    this.#socket = socket;
    this.#silentPings = 0;
    // On Node 22 no close event follows the error of a refused dial.
    socket.onerror = () => this.#lose(ABNORMAL_CLOSURE);
    socket.onopen = () => {
      socket.onerror = ignore;
      this.#events.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#silentPings = 0;
      this.#events.received(JSON.parse(data));
    };
    socket.onclose = ({ code }) => this.#lose(code);
    this.#schedulePing();
  }

  /**
   * Opens again after a wait, which is partly random so that clients don't all return at once.
   * @param {number} failures
   */
  retry(failures) {
    this.close();
    const wait = Math.min(this.#options.retryMs * 2 ** failures, MAX_RETRY_MS);
    this.#timer = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.onerror = ignore;
    socket.close();
  }

  #schedulePing() {
    this.#timer = setTimeout(() => {
      if (++this.#silentPings > MAX_SILENT_PINGS) return this.#lose(ABNORMAL_CLOSURE);
      this.send({ type: "ping" });
      this.#schedulePing();
    }, this.#options.pingMs);
  }

  /** @param {number} code */
  #lose(code) {
    this.close();
    this.#events.lost(code);
  }
}
