/** @import { Device, DeviceOptions } from "./device/device.js" */
/** @import { DeviceSession } from "./device/types.js" */
/** @import { LinkOptions } from "./link.js" */
/** @import { Clock, Contest, Game, Leaderboard, LevelProgress, Summary } from "./protocol.js" */
import { accessToken } from "./access.js";
import { GridstepError } from "./errors.js";
import { Http } from "./http.js";
import { fromNode } from "./node.js";
import { Session } from "./session.js";

/**
 * @typedef {object} CreateOptions
 * @property {string} game
 * @property {string | number} [seed] Without one, the server draws a secret one.
 * @property {Record<string, unknown>} [config]
 * @property {string} [level] One of the game's `level_ids`, in place of `config`.
 * @property {boolean} [device] Plays it here, with the client's engine.
 * @property {number} [seats]
 * @property {Clock} [clock]
 * @property {number} [turn_timeout] In ticks.
 * @property {number} [move_time] In seconds, for the correspondence clock.
 * @property {boolean} [ahead] Has each turn sent at once. For a game with turns, in real time.
 * @property {number} [bots] How many of the last seats they play.
 */

/**
 * @typedef {object} PlayOnOptions
 * @property {{session?: string, recording?: string, tick: number, reload?: boolean, token?: string}} from
 *   A session's id or a recording's text, and the tick to go on from.
 * @property {Clock} [clock]
 * @property {number} [move_time]
 * @property {number} [turn_timeout]
 * @property {number} [bots]
 * @property {boolean} [ahead]
 * @property {boolean} [device] Plays on here, from a recording or from one of this device's sessions.
 * @property {string} [game] With `device`, the game whose script is to be loaded first.
 */

/**
 * @typedef {object} MatchOptions
 * @property {string} game
 * @property {number} [seats] 2 by default.
 * @property {Record<string, unknown>} [config]
 * @property {string} [level]
 * @property {string} [pool] Any text. Those who give the same, and agree on all else, are matched.
 * @property {string} [room] A code. Those who give the same are matched, on the terms of the first.
 * @property {number} [turn_timeout] In ticks.
 * @property {"realtime" | "correspondence"} [clock]
 * @property {number} [move_time] In seconds, for the correspondence clock.
 * @property {boolean} [ahead] It holds only if all who are matched ask for it.
 * @property {number} [bots_after] Ticks of waiting, after which bots take the empty seats.
 * @property {AbortSignal} [signal] Withdraws.
 * @property {() => void} [onQueued] Called each time that the server has put the player in line.
 */

/** @typedef {Omit<LinkOptions, "url" | "query" | "dial">} NetworkOptions */
/** @typedef {Partial<NetworkOptions & DeviceOptions>} ConnectOptions */

/**
 * Each session opens a socket of its own, so there is nothing to close on the client.
 * @param {string | URL | null} address What `gridstep serve` prints, or its `ws://…/ws` address. With an engine, it may be null.
 * @param {ConnectOptions} [options]
 */
export async function connect(address, { engine, storage, onUpload, ...options } = {}) {
  const WebSocket = options.WebSocket ?? globalThis.WebSocket ?? (await nodeWebSocket());
  const network = { pingMs: 1000, retryMs: 200, ...options, auth: options.auth ?? (() => undefined), WebSocket };
  const http = engine && address === null ? null : new Http(String(address));
  const device = engine && new (await import("./device/device.js")).Device(http, { engine, storage, onUpload, auth: network.auth });
  return new Client(address, network, globalThis.crypto ?? (await fromNode("crypto")).webcrypto, device);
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
  #http;
  #network;
  #crypto;
  #device;

  /** @param {string | URL | null} address @param {NetworkOptions} network @param {Crypto} [crypto] @param {Device} [device] */
  constructor(address, network, crypto = globalThis.crypto, device) {
    this.#http = address === null ? null : new Http(address);
    this.#network = network;
    this.#crypto = crypto;
    this.#device = device;
  }

  /** With an engine, it gives the last list while the server can't be reached. @returns {Promise<Game[]>} */
  async games() {
    return this.#device ? this.#device.games() : (await this.#server.json("/games")).games;
  }

  /**
   * One game's entry: as it is now, or as it was under an earlier script.
   * @param {string} name
   * @param {{script?: string}} [options]
   * @returns {Promise<Game>}
   */
  async game(name, { script = "" } = {}) {
    return this.#server.json(`/games/${encodeURIComponent(name)}?${new URLSearchParams({ script })}`);
  }

  /**
   * The addresses of a game's pictures and sounds, by the names that its look gives them.
   * @param {string | undefined} digest The `assets` of a game or a session.
   * @returns {Promise<Record<string, string>>}
   */
  async assets(digest) {
    const files = digest ? await this.#server.json(`/assets/${encodeURIComponent(digest)}.json`) : {};
    return Object.fromEntries(Object.entries(files).map(([name, file]) => [name, `${this.#server.base}/assets/${file}`]));
  }

  /**
   * Starts a session and takes seat 0.
   * @param {CreateOptions | PlayOnOptions | {contest: string, ahead?: boolean, device?: false}} options
   */
  create({ device, ...options }) {
    return this.#open({ retry_key: this.#newRetryKey(), ...options, type: "create" }, { device });
  }

  /**
   * Waits for opponents, through restarts of the server too.
   * @param {MatchOptions} options
   */
  match({ signal, onQueued, ...options }) {
    const request = { retry_key: this.#newRetryKey(), ...options, type: "match" };
    return this.#open(request, { signal, onQueued });
  }

  /**
   * Takes the next free seat, or one's own back: with its token, or as the same player.
   * @param {string} session
   * @param {{token?: string, recap?: boolean}} [options] With `recap`, the moves that others have made
   *   since this seat's last are played again.
   */
  async join(session, { token, recap } = {}) {
    const proof = token === undefined ? { retry_key: this.#newRetryKey() } : { token };
    const device = Boolean(this.#device && (await this.#device.find(session)));
    return this.#open({ type: "join", session, ...proof, ...(recap && { recap }) }, { device });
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
  async recording(session, { frames = false } = {}) {
    const kept = await this.#device?.find(session);
    if (kept) return this.#onDevice.recordingOf(kept, frames);
    const query = await this.#query({ frames: frames ? "1" : undefined });
    return this.#server.text(`/sessions/${encodeURIComponent(session)}/replay?${query}`);
  }

  /**
   * The player's own sessions, newest first. `after` takes the `next` of the page before.
   * @param {{game?: string, state?: Summary["state"], turn?: "mine", limit?: number, after?: string}} [options]
   * @returns {Promise<{sessions: Summary[], next: string | null}>}
   */
  async sessions(options = {}) {
    return this.#server.json(`/me/sessions?${await this.#query(options)}`);
  }

  /**
   * What the player has done in each level of a game, as far as the server knows.
   * @param {string} game
   * @returns {Promise<LevelProgress[]>}
   */
  async levels(game) {
    return (await this.#server.json(`/me/levels?${await this.#query({ game })}`)).levels;
  }

  /** How many wait in a room. @param {string} code @returns {Promise<number>} */
  async waitingIn(code) {
    return (await this.#server.json(`/rooms/${encodeURIComponent(code)}?${await this.#query({})}`)).waiting;
  }

  /**
   * Uploads the ended sessions that the server lacks, and fetches the current scripts and levels. The client also does so by
   * itself. It resolves with the summaries that are new since the last call, and rejects if anything has to wait.
   * @returns {Promise<Summary[]>}
   */
  async sync() {
    return this.#onDevice.sync();
  }

  /** Runs a recording on the device, and gives what `POST /replay` would. @param {string} recording @returns {Promise<any>} */
  async view(recording) {
    return this.#onDevice.view(recording);
  }

  /** The player's sessions on this device, newest first. @returns {Promise<DeviceSession[]>} */
  async deviceSessions() {
    return this.#device?.sessions() ?? [];
  }

  /** Deletes one of those, whether or not the server has it. @param {string} session */
  async forget(session) {
    const kept = await this.#onDevice.find(session);
    if (kept) await this.#onDevice.forget(kept);
  }

  /**
   * @param {string} name
   * @returns {Promise<Contest>}
   */
  async contest(name) {
    return this.#server.json(`/contests/${encodeURIComponent(name)}?${await this.#query({})}`);
  }

  /**
   * @param {string} contest
   * @param {{limit?: number, around?: string, after?: string}} [options] `around` names a player, and `after` takes a `next`.
   * @returns {Promise<Leaderboard>}
   */
  async leaderboard(contest, options = {}) {
    const path = `/contests/${encodeURIComponent(contest)}/leaderboard`;
    return this.#server.json(`${path}?${await this.#query(options)}`);
  }

  get #server() {
    if (this.#http) return this.#http;
    throw new GridstepError("unreachable", "this client has no server; it plays only with device: true");
  }

  get #onDevice() {
    if (this.#device) return this.#device;
    throw new GridstepError("no_engine", "to play on the device, give `connect` an engine");
  }

  /** @param {string | undefined} session @param {boolean | undefined} isOnDevice @returns {LinkOptions} */
  #linkTo(session, isOnDevice) {
    if (!isOnDevice) return { ...this.#network, url: `${this.#server.base.replace(/^http/, "ws")}/ws`, query: routeTo(session) };
    const device = this.#onDevice;
    return { ...this.#network, url: "the device", auth: () => undefined, dial: () => device.dial() };
  }

  /** With it, a request that is sent again gets the same seat. */
  #newRetryKey() {
    return this.#crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
  }

  /** @param {Record<string, string | number | undefined>} parameters */
  async #query(parameters) {
    const given = Object.entries({ ...parameters, auth: await accessToken(this.#network.auth) });
    return new URLSearchParams(given.flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]])));
  }

  /**
   * @param {{type: string, session?: string, [field: string]: unknown}} request
   * @param {Pick<MatchOptions, "signal" | "onQueued"> & {device?: boolean}} [how]
   * @returns {Promise<Session>}
   */
  #open(request, { signal, onQueued, device } = {}) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return reject(signal.reason);
      const session = new Session(this.#linkTo(request.session, device), request);
      const withdraw = () => (session.leave(), reject(signal?.reason));
      signal?.addEventListener("abort", withdraw);
      session.on("queued", () => onQueued?.());
      session.on("status", (status) => {
        signal?.removeEventListener("abort", withdraw);
        if (status === "connected") resolve(session);
      });
      session.on("error", reject);
    });
  }
}
