// Tokens stay in the browser and out of the address, so a link that is passed on gives no seat away.

import { recall, remember } from "./storage.js";

const KEY = "gridstep.seats";
const MOST_KEPT = 50;

/** @returns {{session: string, seat: number, token: string}[]} */
const kept = () => recall(KEY, []);

/** @param {import("../js/src/index.js").Session} session */
export function keepSeat({ id, seat, token }) {
  const others = kept().filter((entry) => entry.token !== token);
  remember(KEY, [{ session: id, seat, token }, ...others].slice(0, MOST_KEPT));
}

/** @param {string} session @param {number} seat */
export function tokenFor(session, seat) {
  return kept().find((entry) => entry.session === session && entry.seat === seat)?.token;
}
