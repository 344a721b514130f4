/** @import { LinkOptions } from "./link.js" */
/** @import { Game } from "./protocol.js" */
import { GridstepError } from "./errors.js";
import { Session } from "./session.js";

/**
 * @typedef {object} CreateOptions
 * @property {string} game
 * @property {string | number} [seed] Without one, the server draws a secret one.
 * @property {Record<string, unknown>} [config]
 * @property {number} [seats]
 * @property {"realtime" | "lockstep"} [clock]
 * @property {number} [turn_timeout] In ticks.
 */

/** @typedef {Partial<Omit<LinkOptions, "url" | "query">>} ConnectOptions */

/**
 * Each session opens a socket of its own, so there is nothing to close on the client.
 * @param {string | URL} address What `gridstep serve` prints, or its `ws://…/ws` address.
 * @param {ConnectOptions} [options]
 */
export async function connect(address, options = {}) {
  const WebSocket = options.WebSocket ?? globalThis.WebSocket ?? (await nodeWebSocket());
  const defaults = { pingMs: 1000, retryMs: 200, auth: () => undefined };
  return new Client(address, { ...defaults, ...options, WebSocket });
}

/** @returns {Promise<typeof WebSocket>} */
async function nodeWebSocket() {
  // @ts-expect-error `ws` has no types of its own. It offers the browser's interface.
  return (await import("ws")).default;
}

/**
 * In a cluster, this leads all of a session's clients to one node. A new session's id begins with
 * its creator's route.
 * @param {string} [session]
 */
function routeTo(session = Math.random().toString(16).slice(2).padEnd(4, "0")) {
  return `?${new URLSearchParams({ route: String(session).slice(0, 4) })}`;
}

/** A server. `connect` makes one. */
export class Client {
  #base;
  #link;

  /** @param {string | URL} address @param {Required<ConnectOptions>} options */
  constructor(address, options) {
    if (!/^(http|ws)s?:\/\//.test(String(address))) {
      throw new TypeError(`the address must start with http:// or https://, not "${address}"`);
    }
    const { origin, pathname } = new URL(String(address).replace(/^ws/, "http"));
    this.#base = origin + pathname.replace(/\/(ws)?$/, "");
    this.#link = { ...options, url: `${this.#base.replace(/^http/, "ws")}/ws` };
  }

  /** @returns {Promise<Game[]>} */
  async games() {
    return JSON.parse(await this.#get("/games")).games;
  }

  /**
   * Starts a session and takes seat 0.
   * @param {CreateOptions} options
   */
  create(options) {
    return this.#open({ ...options, type: "create" });
  }

  /**
   * Takes the next free seat or, with its token, one's own seat back.
   * @param {string} session
   * @param {{token?: string}} [options]
   */
  join(session, { token } = {}) {
    return this.#open({ type: "join", session, token });
  }

  /** @param {string} session */
  watch(session) {
    return this.#open({ type: "join", session, spectate: true });
  }

  /**
   * A session's recording, as JSON Lines.
   * @param {string} session
   * @param {{frames?: boolean}} [options] With `frames`, the full form.
   */
  recording(session, { frames = false } = {}) {
    const auth = this.#link.auth();
    const query = new URLSearchParams({ ...(frames && { frames: "1" }), ...(auth && { auth }) });
    return this.#get(`/sessions/${encodeURIComponent(session)}/replay?${query}`);
  }

  /**
   * @param {{type: string, session?: string, [field: string]: unknown}} request
   * @returns {Promise<Session>}
   */
  #open(request) {
    return new Promise((resolve, reject) => {
      const session = new Session({ ...this.#link, query: routeTo(request.session) }, request);
      session.on("status", (status) => status === "connected" && resolve(session));
      session.on("error", reject);
    });
  }

  /** @param {string} path */
  async #get(path) {
    const response = await fetch(this.#base + path).catch(() => {
      throw new GridstepError("unreachable", `can't reach ${this.#base}`);
    });
    if (!response.ok) throw await GridstepError.from(response);
    return response.text();
  }
}
