// With `serve --watch`: follows the script's files as they are saved.
/** @import { Client, Session } from "../js/src/index.js" */
import { el, messageOf, setText } from "./dom.js";

const POLL_MS = 150;

const banner = el("pre", { className: "mistake", role: "alert", hidden: true });

/** @param {string | undefined} text */
function showMistake(text) {
  setText(banner, text ?? "");
  banner.hidden = !text;
  // Pages fill the body anew.
  if (!banner.isConnected) document.body.append(banner);
}

/** @typedef {{session: string, tick: number, token?: string}} Moment */

export class Reloader {
  /** @type {Session | undefined} */
  #session;
  /** @type {Moment | undefined} Kept while new scripts end the game before they get there. */
  #unreached;
  /** @type {{script: string, text: string} | undefined} */
  #refusal;
  #client;
  #onChange;

  /**
   * @param {Client} client
   * @param {(session?: Session) => void} onChange With the session that takes the place of the open one.
   */
  constructor(client, onChange) {
    this.#client = client;
    this.#onChange = onChange;
    this.#poll();
  }

  /** @param {Session} session @param {AbortSignal} signal */
  follow(session, signal) {
    this.#session = session;
    signal.addEventListener("abort", () => {
      if (this.#session === session) this.#session = this.#unreached = this.#refusal = undefined;
    });
  }

  async #poll() {
    for (let known; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
      const status = await fetch("watch").then((reply) => reply.json(), () => undefined);
      if (!status?.scripts) continue;
      const scripts = JSON.stringify(status.scripts);
      if (this.#session) await this.#renew(this.#session, status.scripts[this.#session.info.game]);
      else if (known && known !== scripts) this.#onChange();
      known = scripts;
      showMistake(status.mistake ?? this.#refusal?.text ?? this.#session?.ended?.fault);
    }
  }

  /** @param {Session} old @param {string | undefined} script */
  async #renew(old, script) {
    if (script === this.#refusal?.script) return;
    this.#refusal = undefined;
    if (!script || script === old.info.script) return;
    // The server takes a tick that has not come yet for the present one.
    const moment = this.#unreached ?? { session: old.id, tick: Number.MAX_SAFE_INTEGER, token: old.token };
    try {
      const session = await this.#client.create({ from: { ...moment, reload: true } });
      if (this.#session !== old) return session.leave();
      this.#session = session;
      this.#unreached = undefined;
      // One that has ended already says so right after `joined`.
      session.finished().then(({ tick }) => {
        if (tick === session.info.snapshot.tick && this.#session === session) this.#unreached = moment;
      }, () => {});
      this.#onChange(session);
    } catch (error) {
      this.#refusal = { script, text: messageOf(error) };
    }
  }
}
