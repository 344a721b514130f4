// Every page is named by the address's fragment, so the server has only the one to serve.

export const route = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Record<string, string | number>} parts */
export function hashOf(parts) {
  return `#${new URLSearchParams(Object.entries(parts).map(([key, value]) => [key, `${value}`]))}`;
}

/** @param {Record<string, string | number>} parts */
export function urlOf(parts) {
  return new URL(hashOf(parts), location.href).href;
}

/** Renames the page that is shown, for a reload. @param {Record<string, string | number>} parts */
export function rename(parts) {
  history.replaceState(null, "", hashOf(parts));
}

/** @param {string} session */
export function recordingPath(session) {
  return `sessions/${encodeURIComponent(session)}/replay`;
}
