// Tokens stay in the browser and out of the address, so a link that is passed on gives no seat away.
/** @import { Result, Session } from "../js/src/index.js" */
import { playerId } from "./access.js";
import { recall, remember } from "./storage.js";

const KEY = "gridstep.seats";
const MOST_KEPT = 50;

/**
 * @typedef {object} KeptSeat
 * @property {string} session
 * @property {number} seat
 * @property {string} token
 * @property {string} [player] Whose it is, if they were signed in.
 * @property {string} [game]
 * @property {string} [level]
 * @property {number} [seats]
 * @property {number} [time]
 * @property {boolean} [ended]
 * @property {Pick<Result, "reason" | "winners">} [result]
 * @property {boolean} [isOverDays]
 */

/** @returns {KeptSeat[]} */
const everybodys = () => recall(KEY, []);

/** Those of whoever is signed in now, newest first. */
export const keptSeats = () => everybodys().filter(({ player }) => player === playerId());

/** @param {Pick<Session, "id" | "seat" | "token" | "info" | "ended">} session @param {string | undefined} player */
export function keepSeat({ id, seat, token, info, ended }, player) {
  const others = everybodys().filter((entry) => entry.session !== id || entry.seat !== seat);
  const result = ended && { reason: ended.result.reason, winners: ended.result.winners };
  const about = { game: info.game, level: info.level, seats: info.seats, isOverDays: Boolean(info.move_time) };
  const entry = { session: id, seat, token, player, ...about, time: Date.now(), ended: Boolean(ended), result };
  // A game that lasts days must not be pushed out by those played meanwhile.
  remember(KEY, [entry, ...others].filter((one, place) => place < MOST_KEPT || (one.isOverDays && !one.ended)));
}

/** @param {string} session */
export function forgetSeats(session) {
  remember(KEY, everybodys().filter((entry) => entry.session !== session));
}

/** @param {string} session */
export const isOverDays = (session) => keptSeats().some((entry) => entry.session === session && entry.isOverDays);

/** @param {string} session @param {number} seat */
export function tokenFor(session, seat) {
  return keptSeats().find((entry) => entry.session === session && entry.seat === seat)?.token;
}
