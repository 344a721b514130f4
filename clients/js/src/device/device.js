// Play on this device. Only a client that has an engine loads this folder.
/** @import { Auth } from "../access.js" */
/** @import { Http } from "../http.js" */
/** @import { OpenLog } from "./kept_sessions.js" */
/** @import { DeviceSession, DeviceStorage, Engine } from "./types.js" */
import { GridstepError } from "../errors.js";
import { DeviceGames } from "./games.js";
import { KeptSessions } from "./kept_sessions.js";
import { DevicePlayer } from "./player.js";
import { DeviceSocket } from "./socket.js";
import { openStorage } from "./storage.js";
import { Uploads } from "./uploads.js";

/**
 * @typedef {object} DeviceOptions
 * @property {Engine | (() => Promise<Engine>)} engine A function is called when the engine is first needed.
 * @property {string | DeviceStorage} [storage] In a browser the name of an IndexedDB database, and in Node a folder.
 * @property {(session: DeviceSession) => void} [onUpload] Called when the server has taken a session, or refused it.
 */

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

export class Device {
  #loadEngine;
  /** @type {Promise<Engine> | undefined} */
  #engine;
  #games;
  #sessions;
  #player;
  #uploads;
  /** @type {Promise<unknown>} */
  #syncing = Promise.resolve();
  /** @type {any} */
  #retry;
  #failures = 0;

  /** @param {Http | null} http @param {DeviceOptions & {auth: Auth}} options */
  constructor(http, { engine, storage: given, auth, onUpload = () => {} }) {
    const storage = openStorage(given, http?.base ?? "");
    const sessions = (this.#sessions = new KeptSessions(storage));
    const player = (this.#player = new DevicePlayer(auth, storage, sessions));
    this.#loadEngine = async () => (typeof engine === "function" ? engine() : engine);
    this.#games = new DeviceGames(storage, http);
    this.#uploads = http && new Uploads({ http, sessions, player, onUpload, recordingOf: (kept) => this.recordingOf(kept, false) });
    this.#syncQuietly();
    globalThis.addEventListener?.("online", () => this.#syncQuietly());
  }

  /** What a session's link dials. */
  dial() {
    return new DeviceSocket((request) => (request.type === "create" ? this.#create(request) : this.#join(request)));
  }

  /** The server's as they were last seen, or else the engine's. */
  async games() {
    this.#games.refresh().catch(() => {});
    return (await this.#games.listed()) ?? (await this.#useEngine()).games();
  }

  async sessions() {
    return this.#player.sessionsOf(await this.#player.name());
  }

  /** Undefined if it is not one of this device's. @param {string} session */
  async find(session) {
    const kept = await this.#sessions.find(session).catch(() => undefined);
    if (!kept?.player || kept.player === (await this.#player.name())) return kept;
    throw new GridstepError("not_allowed", "this session is another player's");
  }

  /** @param {DeviceSession} kept */
  forget(kept) {
    return this.#sessions.remove([kept]);
  }

  /** @param {DeviceSession} kept @param {boolean} frames */
  async recordingOf(kept, frames) {
    const engine = frames || !kept.result ? await this.#engineFor(kept) : await this.#useEngine();
    return engine.recording(await this.#sessions.logOf(kept.session), frames);
  }

  /** @param {string} recording */
  async view(recording) {
    const { game, script } = JSON.parse(/^\s*(.*)/.exec(recording)?.[1] ?? "");
    await this.#games.load(await this.#useEngine(), game);
    return (await this.#engineFor({ script })).view(recording);
  }

  async sync() {
    await this.#sync();
    return this.#uploads?.summaries.splice(0) ?? [];
  }

  #sync() {
    const refreshed = this.#games.refresh();
    const synced = Promise.allSettled([this.#syncing.then(() => this.#uploads?.send()), refreshed]).then(async (outcomes) => {
      const failure = outcomes.find((outcome) => outcome.status === "rejected");
      clearTimeout(this.#retry);
      if (await this.#uploads?.areWaiting().catch(() => true)) {
        this.#retry = setTimeout(() => this.#syncQuietly(), Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS));
        this.#retry.unref?.();
      } else {
        this.#failures = 0;
      }
      if (failure) throw failure.reason;
    });
    this.#syncing = synced.catch(() => {});
    return synced;
  }

  // Whatever has failed is tried again, and `sync` tells why.
  #syncQuietly() {
    this.#sync().catch(() => {});
  }

  #useEngine() {
    return (this.#engine ??= this.#loadEngine().catch((cause) => {
      this.#engine = undefined;
      throw Object.assign(new GridstepError("no_engine", `the engine can't be loaded: ${cause}`), { cause });
    }));
  }

  /** A session keeps its script through every deploy. @param {{script?: string}} kept */
  async #engineFor({ script }) {
    const engine = await this.#useEngine();
    const isCurrent = !script || engine.games().some((game) => game.script === script);
    const text = !isCurrent && (await this.#sessions.scriptOf(script));
    if (text) engine.addGame(JSON.parse(text).files, { entry: JSON.parse(text).entry, isOffered: false });
    return engine;
  }

  /** @param {any} request */
  async #create({ from, ...request }) {
    const source = from?.session && (await this.find(from.session));
    const engine = await (source ? this.#engineFor(source) : this.#useEngine());
    const [player] = await Promise.all([this.#player.name(), !source && request.game && this.#games.load(engine, request.game)]);
    if (from) request.from = source ? { recording: await this.recordingOf(source, false), tick: from.tick } : from;
    /** @param {string} line @param {string} joined */
    const begin = (line, joined) => {
      const { session, game, level, script, clock } = JSON.parse(joined);
      const kept = { session, game, level, script, clock, player, created_at: new Date().toISOString(), played_on: from && true };
      return this.#sessions.create(kept, line, script && engine.script(script));
    };
    return { host: engine.host(), request, keeper: this.#keeperOf(undefined, begin) };
  }

  /** @param {any} request */
  async #join(request) {
    const kept = await this.find(request.session);
    const engine = await (kept ? this.#engineFor(kept) : this.#useEngine());
    const log = await this.#sessions.open(request.session);
    return { host: engine.host(log.text), request, keeper: this.#keeperOf(log) };
  }

  /**
   * @param {OpenLog | undefined} log
   * @param {(line: string, joined: string) => Promise<OpenLog>} [begin] Makes it, for a new session.
   * @returns {import("./socket.js").Keeper}
   */
  #keeperOf(log, begin) {
    return {
      add: async (line, [joined]) => (log ? log.add(line) : !line || Boolean((log = await begin?.(line, joined)))),
      end: async (result) => {
        await log?.end(result);
        this.#syncQuietly();
      },
      makeRoom: () => this.#sessions.removeOld(0),
    };
  }
}
