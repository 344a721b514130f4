// The server's games, as this device last saw them.
/** @import { Http } from "../http.js" */
/** @import { Game } from "../protocol.js" */
/** @import { DeviceStorage, Engine } from "./types.js" */
import { GridstepError } from "../errors.js";
import { within } from "./waiting.js";

const LIST_MS = 10_000;
const SCRIPT_MS = 120_000;
// With a list from an earlier day, a weak signal holds nobody up for longer.
const PATIENCE_MS = 1500;

/** All of a game's entry that a session on the device depends on. @param {Game | undefined} game */
const versionOf = (game) => JSON.stringify([game?.rules, game?.script, game?.assets, game?.level_ids, game?.levels]);

export class DeviceGames {
  #storage;
  #http;
  /** @type {Promise<unknown>} */
  #refreshed = Promise.resolve();
  /** @type {Map<string, string>} What has been fetched in this run, in case the storage is full. */
  #fetched = new Map();

  /** @param {DeviceStorage} storage @param {Http | null} http */
  constructor(storage, http) {
    this.#storage = storage;
    this.#http = http;
  }

  /** Fetches the list, and the scripts that have changed. @returns {Promise<Game[] | undefined>} */
  refresh() {
    const http = this.#http;
    if (!http) return Promise.resolve(undefined);
    const refreshed = (async () => {
      /** @type {{games: Game[]}} */
      const { games } = await http.json("/games", { signal: AbortSignal.timeout(LIST_MS) });
      for (const game of games.filter(({ on_device, script }) => on_device && script)) {
        if ((await this.#read(`game/${game.name}`))?.version === versionOf(game)) continue;
        const script = await http.json(`/games/${encodeURIComponent(game.name)}/script`, { signal: AbortSignal.timeout(SCRIPT_MS) });
        await this.#write(`game/${game.name}`, { ...script, version: script.script === game.script && versionOf(game) });
      }
      await this.#write("games", games);
      return games;
    })();
    this.#refreshed = refreshed.catch(() => {});
    return refreshed;
  }

  /** Undefined if the server has never been reached. @returns {Promise<Game[] | undefined>} */
  async listed() {
    await ((await this.#read("games")) ? within(PATIENCE_MS, this.#refreshed) : this.#refreshed);
    return this.#read("games");
  }

  /**
   * Has the engine play a game as the server does, since the server takes nothing else.
   * @param {Engine} engine
   * @param {string} name
   */
  async load(engine, name) {
    const listed = (await this.listed())?.find((game) => game.name === name);
    if (!listed) return;
    if (!listed.on_device) throw new GridstepError("not_allowed", `${name} doesn't have on_device, so only the server plays it`);
    const own = engine.games().find((game) => game.name === name);
    if (versionOf(own) === versionOf(listed)) return;
    const script = listed.script && (await this.#read(`game/${name}`));
    if (!script) throw new GridstepError("unknown_game", `this engine doesn't have the server's rules of ${name}`);
    engine.addGame(script.files, script);
  }

  /** @param {string} key @returns {Promise<any>} */
  async #read(key) {
    return JSON.parse(this.#fetched.get(key) ?? (await this.#storage.get(key).catch(() => undefined)) ?? "null") ?? undefined;
  }

  /** @param {string} key @param {unknown} value */
  async #write(key, value) {
    const text = JSON.stringify(value);
    if (text === this.#fetched.get(key)) return;
    this.#fetched.set(key, text);
    await this.#storage.put(key, text).catch(() => {});
  }
}
