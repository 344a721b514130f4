import { GridstepError } from "./errors.js";

/**
 * Gives the access token, or a promise of it.
 * @typedef {() => string | null | undefined | PromiseLike<string | null | undefined>} Auth
 */

/**
 * What an access token says. Only the server can tell whether that is true.
 * @param {string | undefined} token
 * @returns {{sub?: string, name?: string, exp?: number}}
 */
export function claimsIn(token) {
  try {
    const claims = atob((token ?? "").split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    return { ...JSON.parse(new TextDecoder().decode(Uint8Array.from(claims, (letter) => letter.charCodeAt(0)))) };
  } catch {
    return {};
  }
}

/**
 * @param {Auth} auth
 * @returns {Promise<string | undefined>}
 */
export async function accessToken(auth) {
  try {
    return (await auth()) || undefined;
  } catch (cause) {
    throw Object.assign(new GridstepError("bad_token", `can't get an access token: ${cause}`), { cause });
  }
}
