// The player's access token. It comes in the address's fragment, and stays only in this tab.
import { useCredentials } from "./server.js";
import { recall, remember } from "./storage.js";

const KEY = "gridstep.auth";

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
}

/** The token's `sub`, for display alone. @returns {string | undefined} */
export function playerName() {
  try {
    const claims = atob((token ?? "").split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(claims, (letter) => letter.charCodeAt(0)))).sub;
  } catch {
    return undefined;
  }
}
