/** @import { Auth } from "./access.js" */
import { accessToken } from "./access.js";
import { GridstepError } from "./errors.js";

/**
 * @typedef {object} LinkOptions
 * @property {string} url
 * @property {string} [query]
 * @property {typeof WebSocket} WebSocket
 * @property {() => any} [dial] Gives what stands in for a socket, for a session on the device.
 * @property {number} pingMs
 * @property {number} retryMs The first wait before a new attempt. It doubles with each failure.
 * @property {Auth} auth It is asked for each dial and each HTTP request.
 */

/**
 * @typedef {object} LinkEvents
 * @property {() => boolean} needsToken Whether `opened` must wait for the access token.
 * @property {(token: string | undefined) => void} opened
 * @property {(message: any) => void} received
 * @property {(code: number, error?: GridstepError) => void} lost With an error if it lacked the access token.
 */

const OPEN = 1;
const ABNORMAL_CLOSURE = 1006;
const MAX_RETRY_MS = 5000;
// Counted in pings, not in time, so that a bot that thinks for a minute keeps its connection.
const MAX_SILENT_PINGS = 8;
const STALL_MS = 800;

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
  #unansweredSince = Infinity;
  /** @type {{token?: string, error?: GridstepError} | undefined} Unset until `auth` has answered. */
  #access;
  #isOpen = false;

  /** @param {LinkOptions} options @param {LinkEvents} events */
  constructor(options, events) {
    this.#options = options;
    this.#events = events;
  }

  get isStalled() {
    return performance.now() - this.#unansweredSince > STALL_MS;
  }

  open() {
    /** @type {WebSocket} */
    const socket = this.#options.dial?.() ?? new this.#options.WebSocket(this.#options.url + (this.#options.query ?? ""));
    this.#socket = socket;
    this.#silentPings = 0;
    this.#askForToken(socket);
    // On Node 22 no close event follows the error of a refused dial.
    socket.onerror = () => this.#lose(ABNORMAL_CLOSURE);
    socket.onopen = () => {
      socket.onerror = ignore;
      this.#announceIfReady();
    };
    socket.onmessage = ({ data }) => {
      this.#silentPings = 0;
      this.#unansweredSince = Infinity;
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
    if (this.#isOpen && this.#socket?.readyState === OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = this.#access = undefined;
    this.#isOpen = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.onerror = ignore;
    socket.close();
  }

  /** @param {WebSocket} socket */
  async #askForToken(socket) {
    const access = await accessToken(this.#options.auth).then((token) => ({ token }), (error) => ({ error }));
    if (socket !== this.#socket) return;
    this.#access = access;
    this.#announceIfReady();
  }

  #announceIfReady() {
    if (this.#isOpen || this.#socket?.readyState !== OPEN) return;
    if (this.#events.needsToken()) {
      if (!this.#access) return;
      if (this.#access.error) return this.#lose(ABNORMAL_CLOSURE, this.#access.error);
    }
    this.#isOpen = true;
    this.#events.opened(this.#access?.token);
  }

  #giveUp() {
    const awaitsToken = !this.#isOpen && this.#socket?.readyState === OPEN;
    this.#lose(ABNORMAL_CLOSURE, awaitsToken ? new GridstepError("bad_token", "`auth` gave no access token in time") : undefined);
  }

  #schedulePing() {
    this.#timer = setTimeout(() => {
      if (++this.#silentPings > MAX_SILENT_PINGS) return this.#giveUp();
      this.#unansweredSince = Math.min(this.#unansweredSince, performance.now());
      this.send({ type: "ping" });
      this.#schedulePing();
    }, this.#options.pingMs);
  }

  /** @param {number} code @param {GridstepError} [error] */
  #lose(code, error) {
    this.close();
    this.#events.lost(code, error);
  }
}
