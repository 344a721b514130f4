// With storage switched off the page still works. It only forgets on a reload.
/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @template Value @param {string} key @param {Value} otherwise @param {Place} [place] @returns {Value} */
export function recall(key, otherwise, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value @param {Place} [place] */
export function remember(key, value, place = "localStorage") {
  try {
    window[place].setItem(key, JSON.stringify(value ?? null));
  } catch {
    return;
  }
}
