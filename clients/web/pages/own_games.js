/** @import { App } from "../main.js" */
import { playerName } from "../access.js";
import { el, fill, messageOf, timeText, words } from "../dom.js";
import { hashOf } from "../routes.js";
import { keptSeats, tokenFor } from "../seats.js";
import { link } from "./shell.js";

const MOST_SHOWN = 10;

/** @typedef {{session: string, game: string, seat: number, time: string | number, ended: boolean, note?: string}} OwnGame */

/** The server knows a player's games. Without one, only this browser does. @param {App} app @returns {Promise<OwnGame[]>} */
async function load({ client }) {
  const player = playerName();
  if (!player) return keptSeats().map(({ game = "", time = 0, ended = false, ...seat }) => ({ ...seat, game, time, ended }));
  const pages = await Promise.all(
    /** @type {const} */ (["running", "waiting", "ended"]).map((state) => client.sessions({ state, limit: MOST_SHOWN })),
  );
  return pages.flatMap(({ sessions }) => sessions).map(({ session, game, players, created_at, result }) => {
    const seat = players.indexOf(player);
    const rivals = players.filter((name) => name && name !== player).join(", ");
    const note = [rivals && `with ${rivals}`, result && (result.winners?.includes(seat) ? "won" : words(result.reason).toLowerCase())];
    return { session, game, seat, time: created_at, ended: Boolean(result), note: note.filter(Boolean).join(", ") };
  });
}

/** @param {App} app @param {string} title @param {OwnGame[]} games */
function listOf(app, title, games) {
  const rows = games.slice(0, MOST_SHOWN).map(({ session, game, seat, time, ended, note }) => {
    const name = app.games.find((known) => known.name === game)?.title ?? game;
    const back = tokenFor(session, seat) ? hashOf({ play: session, seat }) : hashOf({ join: session });
    const about = el("span", {}, el("b", {}, name), " ", note, el("small", {}, time ? timeText(time) : ""));
    return el("li", {}, about, ended ? link("Replay", hashOf({ replay: session })) : link("Continue", back));
  });
  return rows.length > 0 && el("section", "card", el("h2", {}, title), el("ul", "own-games", ...rows));
}

/** It fills in when it has been loaded. @param {App} app */
export function ownGames(app) {
  const element = el("div", "history");
  load(app).then(
    (games) => fill(element, listOf(app, "Running games", games.filter((game) => !game.ended)), listOf(app, "Past games", games.filter((game) => game.ended))),
    (error) => fill(element, el("p", "problem", messageOf(error))),
  );
  return element;
}
