// The player's access token. It comes in the address's fragment, and stays only in this tab.
import { claimsIn } from "../js/src/index.js";
import { shortened } from "./names.js";
import { useCredentials } from "./server.js";
import { recall, remember } from "./storage.js";

const KEY = "gridstep.auth";
const LAST_PLAYER = "gridstep.player";

/** @type {string | undefined} */
let token = recall(KEY, undefined, "sessionStorage");

/** Takes `auth` out of the address, so that no link or bookmark gets it. */
export function takeToken() {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (parts.has("auth")) {
    token = parts.get("auth") || undefined;
    remember(KEY, token, "sessionStorage");
    parts.delete("auth");
    history.replaceState(null, "", `#${parts}`);
  }
  useCredentials(token);
  if (playerId()) remember(LAST_PLAYER, playerId());
}

/** The token's `sub`. Only the server can tell whether that is true. */
export const playerId = () => claimsIn(token).sub;

/** Whose stars are shown: a new tab has no token, and may have no signal to get one. @returns {string} */
export const lastPlayerId = () => playerId() ?? recall(LAST_PLAYER, "");

/** What to call the player. */
export function playerName() {
  const { sub, name } = claimsIn(token);
  return sub && (typeof name === "string" && name ? name : shortened(String(sub)));
}

export const hasExpired = () => Number(claimsIn(token).exp) * 1000 < Date.now();
