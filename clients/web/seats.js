// Tokens stay in the browser and out of the address, so a link that is passed on gives no seat away.
import { recall, remember } from "./storage.js";

const KEY = "gridstep.seats";
const MOST_KEPT = 50;

/** @typedef {{session: string, seat: number, token: string, game?: string, time?: number, ended?: boolean}} KeptSeat */

/** Newest first. @returns {KeptSeat[]} */
export const keptSeats = () => recall(KEY, []);

/** @param {import("../js/src/index.js").Session} session */
export function keepSeat({ id, seat, token, info, ended }) {
  const others = keptSeats().filter((entry) => entry.session !== id || entry.seat !== seat);
  const entry = { session: id, seat, token, game: info.game, time: Date.now(), ended: Boolean(ended) };
  remember(KEY, [entry, ...others].slice(0, MOST_KEPT));
}

/** @param {string} session */
export function forgetSeats(session) {
  remember(KEY, keptSeats().filter((entry) => entry.session !== session));
}

/** @param {string} session @param {number} seat */
export function tokenFor(session, seat) {
  return keptSeats().find((entry) => entry.session === session && entry.seat === seat)?.token;
}
