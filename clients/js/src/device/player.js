/** @import { Auth } from "../access.js" */
/** @import { KeptSessions } from "./kept_sessions.js" */
/** @import { DeviceStorage } from "./types.js" */
import { accessToken, claimsIn } from "../access.js";
import { within } from "./waiting.js";

// A login service that can't be reached may take long to say so.
const PATIENCE_MS = 1000;

/** Whose the sessions on this device are. Without a token, that is whoever signed in last. */
export class DevicePlayer {
  #auth;
  #storage;
  #sessions;

  /** @param {Auth} auth @param {DeviceStorage} storage @param {KeptSessions} sessions */
  constructor(auth, storage, sessions) {
    this.#auth = auth;
    this.#storage = storage;
    this.#sessions = sessions;
  }

  /** Null if nobody has ever signed in. @returns {Promise<string | null>} */
  async name() {
    const signedIn = await within(PATIENCE_MS, this.signedIn()).catch(() => undefined);
    return signedIn?.player ?? (await this.#storage.get("player")) ?? null;
  }

  /** Undefined without a token that names a player. */
  async signedIn() {
    const token = await accessToken(this.#auth);
    const player = claimsIn(token).sub;
    if (!token || typeof player !== "string" || !player) return undefined;
    // With full storage, uploading is what makes room.
    if ((await this.#storage.get("player")) !== player) await this.#storage.put("player", player).catch(() => {});
    return { token, player };
  }

  /** What was played before anybody signed in becomes the first player's. @param {string | null} name */
  async sessionsOf(name) {
    const own = (await this.#sessions.all()).filter(({ player }) => player === name || player === null);
    return Promise.all(own.map((kept) => (kept.player === name ? kept : this.#sessions.update(kept.session, { player: name }))));
  }
}
