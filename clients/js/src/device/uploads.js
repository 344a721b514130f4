/** @import { Http } from "../http.js" */
/** @import { Summary } from "../protocol.js" */
/** @import { KeptSessions } from "./kept_sessions.js" */
/** @import { DevicePlayer } from "./player.js" */
/** @import { DeviceSession } from "./types.js" */
import { GridstepError } from "../errors.js";
import { within } from "./waiting.js";

const TOKEN_MS = 10_000;
const UPLOAD_MS = 90_000;
// These say nothing about the recording.
const [BAD_TOKEN, TOO_MANY] = [401, 429];

/** @param {DeviceSession} kept */
export const awaitsUpload = ({ result, summary, played_on }) => Boolean(result) && !summary && !played_on;

export class Uploads {
  /** @type {Summary[]} Those that nobody has asked for yet. */
  summaries = [];
  /** @type {Set<string>} A refusal is tried again at the next start, since a deploy may have put it right. */
  #refused = new Set();
  #parts;

  /**
   * @param {object} parts
   * @param {Http} parts.http
   * @param {KeptSessions} parts.sessions
   * @param {DevicePlayer} parts.player
   * @param {(kept: DeviceSession) => Promise<string>} parts.recordingOf
   * @param {(kept: DeviceSession) => void} parts.onUpload
   */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Whether any is worth another try. */
  async areWaiting() {
    return (await this.#parts.sessions.all()).some((kept) => this.#isDue(kept));
  }

  /** Oldest first. It throws if one has to wait. */
  async send() {
    const { player, sessions } = this.#parts;
    const signedIn = (await this.areWaiting()) && (await within(TOKEN_MS, player.signedIn()));
    if (!signedIn) return;
    /** @type {Map<string, unknown>} A token may be good for some games only. */
    const barred = new Map();
    for (const kept of (await player.sessionsOf(signedIn.player)).reverse()) {
      if (!this.#isDue(kept) || barred.has(kept.game)) continue;
      await this.#sendOne(kept, signedIn.token).catch((error) => (error.status === BAD_TOKEN ? barred.set(kept.game, error) : Promise.reject(error)));
    }
    await sessions.removeOld();
    for (const error of barred.values()) throw error;
  }

  /** @param {DeviceSession} kept */
  #isDue(kept) {
    return awaitsUpload(kept) && !this.#refused.has(kept.session);
  }

  /** @param {DeviceSession} kept @param {string} token */
  async #sendOne(kept, token) {
    const { http, sessions, recordingOf, onUpload } = this.#parts;
    const body = await recordingOf(kept);
    /** @type {Partial<DeviceSession>} */
    let answer;
    try {
      const request = { method: "POST", headers: { Authorization: `Bearer ${token}` }, body, signal: AbortSignal.timeout(UPLOAD_MS) };
      answer = { summary: await http.json(`/me/sessions?clock=${kept.clock}`, request), refusal: undefined };
      if (!answer.summary?.device) throw new GridstepError("unreachable", `${http.base} doesn't answer as a Gridstep server`);
    } catch (error) {
      const { status = 500, code, message } = /** @type {GridstepError} */ (error);
      if (status >= 500 || status === BAD_TOKEN || status === TOO_MANY) throw error;
      answer = { refusal: { code, message } };
      this.#refused.add(kept.session);
    }
    // If there is no room to note the answer, the server's copy is the one to keep.
    await sessions.update(kept.session, answer).catch(() => answer.summary && sessions.remove([kept]));
    if (answer.summary) this.summaries.push(answer.summary);
    onUpload({ ...kept, ...answer });
  }
}
