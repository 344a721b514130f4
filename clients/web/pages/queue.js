/** @import { App } from "../main.js" */
import { TICKS_PER_SECOND } from "../../js/src/index.js";
import { action, el, linkField, messageOf, setText } from "../dom.js";
import { gameNamed } from "../look.js";
import { hashOf } from "../routes.js";
import { cardPage, link } from "./shell.js";

/** How long people get to come, before bots take the seats. */
export const BOTS_AFTER = 20 * TICKS_PER_SECOND;
/** With a session's id, it is the room in which its players meet again. */
export const REMATCH = "rematch:";
const REMATCH_PATIENCE_MS = 20_000;

/** The fields that ask for a game over days, if it has a time for each move. @param {number | undefined} move_time */
export const timing = (move_time) => (move_time ? { clock: /** @type {const} */ ("correspondence"), move_time } : {});

/**
 * The address of the page that waits for these players. Whoever opens it waits with them.
 * @param {{game: string, seats: number, config?: object, level?: string, room?: string, turn_timeout?: number, move_time?: number, bots_after?: number}} terms
 */
export function queueHash({ game, config, ...others }) {
  const given = Object.entries({ ...others, config: config && JSON.stringify(config) }).filter(([, value]) => value);
  return hashOf({ match: game, ...Object.fromEntries(given) });
}

/** @param {App} app @param {Record<string, string>} terms Links of version 0.1.0 call the room `pool`. */
export function queuePage(app, { match, pool, room = pool, level, config = "{}", ...numbers }) {
  const game = gameNamed(app.games, match);
  const [seats = 2, turn_timeout, move_time, bots_after] = ["seats", "turn_timeout", "move_time", "bots_after"].map((name) => Number(numbers[name]) || undefined);
  const setting = { game: game.name, seats, ...(level ? { level } : { config: JSON.parse(config) }), ...timing(move_time) };
  const isRematch = room?.startsWith(REMATCH);
  const state = el("p", { role: "status" }, "Connecting…");
  const bots = bots_after ? ` After ${Math.round(bots_after / TICKS_PER_SECOND)} seconds, bots take the empty seats.` : "";
  const waiting = isRematch ? "Waiting for the others to play again." : room ? "Waiting for the others. The first player's settings hold." : `${game.title} begins when ${seats} players are here.`;
  const onQueued = () => setText(state, waiting + bots);
  if (isRematch && !bots_after) setTimeout(() => state.className || setText(state, "The others haven't come back, and may have gone."), REMATCH_PATIENCE_MS);
  app.client
    .match({ ...setting, room: room || undefined, turn_timeout, bots_after, ahead: game.pace === "turns" && !move_time, signal: app.signal, onQueued })
    .then(app.play, (error) => Object.assign(state, { className: "problem", textContent: messageOf(error) }));
  return cardPage(
    isRematch ? "Rematch" : room ? `Room ${room.toUpperCase()}` : "Looking for players",
    state,
    room && !isRematch && linkField("Invite to this room", location.href),
    action("Play a bot instead", () => app.create({ ...setting, bots: seats - 1 })),
    link("Cancel", "#"),
  );
}
