/** @import { Result } from "../js/src/index.js" */
/** @import { Look } from "./look.js" */
/** @import { Seating } from "./names.js" */
import { words } from "./dom.js";
import { seatName } from "./names.js";

// The game didn't decide these.
const REASONS = new Map([
  ["stopped", "The game was stopped"],
  ["abandoned", "The game was abandoned"],
  ["too_long", "The game ran out of time"],
  ["fault", "The rules went wrong"],
]);

/**
 * How a session ended, in plain words.
 * @param {Result} result
 * @param {Look} look
 * @param {number} seats
 * @param {Seating} [table]
 */
export function outcomeOf({ reason, winners = [] }, look, seats, table) {
  const competes = seats > 1 && !look.data.cooperative;
  const why = words(reason);
  if (REASONS.has(reason)) return { caption: "Game over", headline: String(REASONS.get(reason)) };
  if (winners.length === 0) return competes ? { caption: why, headline: "A draw" } : { caption: "Game over", headline: why };
  const names = winners.map((winner) => seatName(winner, table)).join(" and ");
  if (competes && winners.length > 1) return { caption: why, headline: winners.length === seats ? "A tie" : `${names} tie` };
  if (winners.includes(table?.seat ?? -1)) return { caption: why, headline: "You win" };
  return { caption: why, headline: `${names} ${winners.length > 1 ? "win" : "wins"}` };
}

/**
 * The same in a word or two, for one seat's list of games.
 * @param {Pick<Result, "reason" | "winners">} result
 * @param {{cooperative?: boolean}} look
 * @param {number} seats
 * @param {number} seat
 */
export function ownOutcomeOf({ reason, winners = [] }, { cooperative }, seats, seat) {
  const competes = seats > 1 && !cooperative;
  if (winners.includes(seat)) return competes && winners.length > 1 ? "a tie" : "won";
  if (winners.length > 0) return "lost";
  return competes && !REASONS.has(reason) ? "a draw" : words(reason).toLowerCase();
}
