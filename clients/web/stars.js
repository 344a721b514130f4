// The stars that a player has won in a game's levels. The server knows a signed-in player's, but for those that wait on this device.
/** @import { Client, Game, Result, Values } from "../js/src/index.js" */
import { statOf } from "../js/src/index.js";
import { lastPlayerId, playerId } from "./access.js";
import { recall, remember } from "./storage.js";

/** @typedef {[level: string, stars: number]} Win */

/** @param {string} game */
const keyOf = (game) => `gridstep.wins.${game}.${lastPlayerId()}`;

/** A win counts as one star, unless the game has a stat `stars`. @param {Values} stats */
export const starsFor = (stats, seat = 0) => Number(statOf(stats, "stars", seat)) || 1;

/** @param {Win[]} wins The best of each level stays. */
const bestOf = (wins) => new Map(wins.sort((a, b) => a[1] - b[1]));

/** @param {{game: string, level?: string}} session @param {number} seat @param {Result} result */
export function noteResult({ game, level }, seat, { winners, stats }) {
  if (level && winners?.includes(seat)) remember(keyOf(game), [...bestOf([...recall(keyOf(game), []), [level, starsFor(stats, seat)]])]);
}

/** What this browser knows, by the level's id. @param {Client} client @param {Game} game */
export async function knownStars(client, { name, level_ids: ids = [] }) {
  const waiting = (await client.deviceSessions().catch(() => [])).filter(({ game, summary, refusal }) => game === name && !summary && !refusal);
  /** @type {Record<string, number>} Version 0.1.0 kept them by the level's place. */
  const byPlace = recall(`gridstep.stars.${name}`, {});
  return bestOf([
    ...recall(keyOf(name), []),
    ...ids.flatMap((id, place) => (byPlace[place] ? [/** @type {Win} */ ([id, byPlace[place]])] : [])),
    ...waiting.flatMap(({ level, result }) => (level && result?.winners?.includes(0) ? [/** @type {Win} */ ([level, starsFor(result.stats)])] : [])),
  ]);
}

/** @param {Client} client @param {Game} game */
export async function fetchStars(client, { name }) {
  const key = keyOf(name);
  if (playerId()) remember(key, (await client.levels(name)).flatMap(({ level, best }) => (best ? [[level, starsFor(best.stats)]] : [])));
}

/** @param {number} count */
export const starText = (count) => "★".repeat(Math.min(count, 5));
