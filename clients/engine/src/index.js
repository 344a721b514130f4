import { Module } from "./module.js";

export { EngineError } from "./module.js";

/**
 * @param {object} [options]
 * @param {URL | BufferSource} [options.wasm] Where `engine.wasm` is, if a bundler has moved it, or its bytes.
 * @param {(line: string) => void} [options.print] Takes what a script prints.
 */
export async function loadEngine({ wasm = new URL("../engine.wasm", import.meta.url), print = console.log } = {}) {
  return new Engine(await Module.load(wasm, print));
}

/** The server's rules, on this device. Give it to `connect` of `gridstep-client`. Its methods throw an `EngineError`. */
export class Engine {
  #module;

  /** Use `loadEngine`. @param {Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** As `/games` lists them. @returns {any[]} */
  games() {
    return JSON.parse(this.#text("gridstep_games")).games;
  }

  /**
   * Adds a game in Lua, in place of any other of its name, and gives its entry in `games`.
   * @param {Record<string, string>} files By their paths in the game's folder: its Lua, `data/` and `levels/`.
   * @param {object} [options]
   * @param {string} [options.entry] The file that returns the game: by default `game.lua`, or the only Lua file.
   * @param {string} [options.assets] The digest of its assets.
   * @param {boolean} [options.isOffered] If false, it serves only the sessions that were begun with it.
   * @returns {any}
   */
  addGame(files, { entry, assets, isOffered = true } = {}) {
    return JSON.parse(this.#text("gridstep_add_game", JSON.stringify({ entry, files, assets }), Number(isOffered)));
  }

  /** A script that it has, as `/games/NAME/script` gives it. @param {string} digest */
  script(digest) {
    return this.#text("gridstep_script", digest);
  }

  /** All that the viewer shows of a recording, as `POST /replay` gives it. @param {string} recording @returns {any} */
  view(recording) {
    return JSON.parse(this.#text("gridstep_view", recording));
  }

  /** Null if a recording replays exactly, and otherwise its first difference. @param {string} recording */
  verify(recording) {
    return this.#text("gridstep_verify", recording) || null;
  }

  /** For the client library: a new session's host, or with a log that session's. */
  host(log = "") {
    return new Host(this.#module, this.#module.require("gridstep_host_new", this.#module.engine, log));
  }

  /** For the client library. @param {string} log @param {boolean} frames */
  recording(log, frames) {
    return this.#text("gridstep_recording", log, Number(frames));
  }

  /** @param {string} name @param {...(string | number)} values */
  #text(name, ...values) {
    return this.#module.text(name, this.#module.engine, ...values);
  }
}

/** It takes the protocol's messages for one session, as a server does. */
export class Host {
  #module;
  #host;

  /** @param {Module} module @param {number} host */
  constructor(module, host) {
    this.#module = module;
    this.#host = host;
  }

  /** @param {string} message */
  send(message) {
    this.#module.call("gridstep_host_send", this.#host, message);
  }

  /** Store `log` before you pass the messages on. Run it again after `wait` milliseconds, unless that is -1. */
  run() {
    const wait = this.#module.call("gridstep_host_run", this.#host);
    const log = this.#module.text("gridstep_host_take_log", this.#host);
    return { wait, log, messages: this.#module.text("gridstep_host_take_messages", this.#host).split("\n").slice(0, -1) };
  }

  free() {
    this.#module.call("gridstep_host_free", this.#host);
    this.#host = 0;
  }
}
