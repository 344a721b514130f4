// What the storage holds of each session. What devices have stored must open in every later release.
//
//   session/ID   a `DeviceSession`, as JSON
//   log/ID/N     the lines of its log, while it runs. Whoever adds the next number has the session.
//   ended/ID     its whole log, once it has ended
//   script/DIGEST   the script that it runs
/** @import { Result } from "../protocol.js" */
/** @import { DeviceSession, DeviceStorage } from "./types.js" */
import { GridstepError } from "../errors.js";

// The server has these, or never will. They are kept only to be looked at again.
const MOST_DONE_WITH = 20;

/** @param {string} session @param {number} number */
const lineKey = (session, number) => `log/${session}/${String(number).padStart(9, "0")}`;

export class KeptSessions {
  #storage;

  /** @param {DeviceStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** Of all players, newest first. @returns {Promise<DeviceSession[]>} */
  async all() {
    const sessions = (await this.#storage.list("session/")).map((text) => JSON.parse(text));
    return sessions.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
  }

  /** @param {string} session @returns {Promise<DeviceSession | undefined>} */
  async find(session) {
    return JSON.parse((await this.#storage.get(`session/${session}`)) ?? "null") ?? undefined;
  }

  /** @param {string} session @param {Partial<DeviceSession>} change */
  async update(session, change) {
    const old = await this.find(session);
    const kept = /** @type {DeviceSession} */ ({ ...old, ...change });
    if (old) await this.#storage.put(`session/${session}`, JSON.stringify(kept));
    return kept;
  }

  /** @param {DeviceSession} kept @param {string} firstLine @param {string | undefined} script */
  async create(kept, firstLine, script) {
    if (script) await this.#storage.add(`script/${kept.script}`, script);
    await this.#storage.put(lineKey(kept.session, 0), firstLine);
    await this.#storage.put(`session/${kept.session}`, JSON.stringify(kept));
    return new OpenLog(this.#storage, this, kept.session, [firstLine]);
  }

  /** Takes the session from whichever tab has it. @param {string} session */
  async open(session) {
    for (;;) {
      const lines = await this.#storage.list(`log/${session}/`);
      const kept = await this.find(session);
      if (!kept) throw new GridstepError("unknown_session", `this device has no session ${session}`);
      if (kept.result) return new OpenLog(this.#storage, this, session, [await this.logOf(session)], true);
      if (await this.#storage.add(lineKey(session, lines.length), "")) return new OpenLog(this.#storage, this, session, [...lines, ""]);
    }
  }

  /** @param {string} session */
  async logOf(session) {
    const lines = await this.#storage.list(`log/${session}/`);
    return (await this.#storage.get(`ended/${session}`)) ?? lines.join("");
  }

  /** @param {string} digest */
  scriptOf(digest) {
    return this.#storage.get(`script/${digest}`);
  }

  /** @param {DeviceSession[]} sessions */
  async remove(sessions) {
    for (const { session } of sessions) {
      for (const prefix of [`session/${session}`, `log/${session}/`, `ended/${session}`]) await this.#storage.remove(prefix);
    }
    const needed = sessions.length > 0 ? (await this.all()).map(({ script }) => script) : [];
    for (const { script } of sessions) if (script && !needed.includes(script)) await this.#storage.remove(`script/${script}`);
  }

  async removeOld(most = MOST_DONE_WITH) {
    await this.remove((await this.all()).filter(({ summary, played_on, result }) => summary || (played_on && result)).slice(most));
  }
}

/** One tab's right to add to a session's log. */
export class OpenLog {
  #storage;
  #sessions;
  #session;
  #lines;
  #hasEnded;

  /** @param {DeviceStorage} storage @param {KeptSessions} sessions @param {string} session @param {string[]} lines */
  constructor(storage, sessions, session, lines, hasEnded = false) {
    this.#storage = storage;
    this.#sessions = sessions;
    this.#session = session;
    this.#lines = lines;
    this.#hasEnded = hasEnded;
  }

  get text() {
    return this.#lines.join("");
  }

  /** False if another tab has taken the session. With empty text, it only asks. @param {string} line */
  async add(line) {
    if (this.#hasEnded) return true;
    const key = lineKey(this.#session, this.#lines.length);
    // If the other tab has ended it, the numbers are free again.
    const kept = await this.#sessions.find(this.#session);
    if (!kept || kept.result) return false;
    if (!line) return (await this.#storage.get(key)) === undefined;
    return (await this.#storage.add(key, line)) && this.#lines.push(line) > 0;
  }

  /** @param {Result} result */
  async end(result) {
    if (this.#hasEnded) return;
    await this.#storage.put(`ended/${this.#session}`, this.text);
    await this.#sessions.update(this.#session, { result });
    await this.#storage.remove(`log/${this.#session}/`);
    this.#hasEnded = true;
  }
}
