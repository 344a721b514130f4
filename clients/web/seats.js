// Tokens stay in the browser and out of the address, so a link that is passed on gives no seat away.

const KEY = "gridstep.seats";
const MOST_KEPT = 50;

/** @returns {{session: string, seat: number, token: string}[]} */
function kept() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {import("../js/src/index.js").Session} session */
export function keepSeat({ id, seat, token }) {
  const others = kept().filter((entry) => entry.token !== token);
  const seats = [{ session: id, seat, token }, ...others].slice(0, MOST_KEPT);
  try {
    localStorage.setItem(KEY, JSON.stringify(seats));
  } catch {
    // With storage switched off the game still plays. Only a reload loses the seat.
  }
}

/** @param {string} session @param {number} seat */
export function tokenFor(session, seat) {
  return kept().find((entry) => entry.session === session && entry.seat === seat)?.token;
}
