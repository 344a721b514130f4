// With `serve --watch`: follows the script's files as they are saved.
/** @import { Client, Session } from "../js/src/index.js" */
import { messageOf, showMistake } from "./dom.js";
import { recall, remember } from "./storage.js";

const POLL_MS = 150;
const UNREACHED = "gridstep.unreached";

/** @typedef {{session: string, tick: number, token?: string}} Moment */

export class Reloader {
  /** @type {Session | undefined} */
  #session;
  /** @type {{entry: string, text: string} | undefined} */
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
      if (this.#session === session) this.#session = this.#refusal = undefined;
    });
  }

  async #poll() {
    /** @type {Record<string, string> | undefined} By game, as the open page was made with them. */
    let known;
    for (; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
      const status = await fetch("watch").then((reply) => reply.json(), () => undefined);
      if (!status?.entries) continue;
      known ??= status.entries;
      const session = this.#session;
      const game = session?.info.game ?? "";
      const isGone = session?.info.script && !status.entries[game];
      const isStale = session?.info.script && !isGone && (status.scripts[game] !== session.info.script || status.entries[game] !== known?.[game]);
      if (!isStale) this.#refusal = undefined;
      if (isStale) await this.#renew(session, status.entries[game]);
      else if (!session && JSON.stringify(known) !== JSON.stringify(status.entries)) this.#onChange();
      if (!this.#refusal) known = status.entries;
      const renamed = isGone && `No script is called "${game}" any more. Go to All games to play it under its new name.`;
      showMistake("scripts", status.mistake ?? (renamed || this.#refusal?.text || this.#session?.ended?.fault));
    }
  }

  /** @param {Session} old @param {string} entry */
  async #renew(old, entry) {
    if (entry === this.#refusal?.entry) return;
    this.#refusal = undefined;
    /** @type {{by?: string, moment?: Moment}} Kept while new scripts end the game before they get there. */
    const unreached = recall(UNREACHED, {}, "sessionStorage");
    // The server takes a tick that has not come yet for the present one.
    const moment = (unreached.by === old.id && unreached.moment) || { session: old.id, tick: Number.MAX_SAFE_INTEGER, token: old.token };
    try {
      const session = await this.#client.create({ from: { ...moment, reload: true } });
      if (this.#session !== old) return session.leave();
      this.#session = session;
      // One that has ended already says so right after `joined`.
      session.finished().then(({ tick }) => {
        if (tick === session.info.snapshot.tick) remember(UNREACHED, { by: session.id, moment }, "sessionStorage");
      }, () => {});
      this.#onChange(session);
    } catch (error) {
      this.#refusal = { entry, text: messageOf(error) };
    }
  }
}
