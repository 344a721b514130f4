// HTTP requests to the server that the page came from, and the credentials for them.
import { GridstepError } from "../js/src/index.js";

export const root = new URL("..", import.meta.url);

/** @type {string | undefined} An access token, or on the support page the admin key. */
let bearer;

export const credentials = () => bearer;

/** @param {string | undefined} value */
export function useCredentials(value) {
  bearer = value;
}

/** @param {string} path @param {RequestInit} [init] */
export async function request(path, init) {
  const headers = bearer ? { Authorization: `Bearer ${bearer}` } : undefined;
  const response = await fetch(new URL(path, root), { headers, ...init }).catch(() => {
    throw init?.body ? new Error("the server can't be reached, or refused a file this large") : new GridstepError("unreachable", `can't reach ${root}`);
  });
  if (!response.ok) throw await GridstepError.from(response);
  return response;
}

/** @param {string} path @param {RequestInit} [init] */
export const requestJson = async (path, init) => (await request(path, init)).json();
