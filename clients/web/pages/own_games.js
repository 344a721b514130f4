/** @import { DeviceSession, Result, Session, Summary } from "../../js/src/index.js" */
/** @import { App } from "../main.js" */
/** @import { KeptSeat } from "../seats.js" */
import { playerId } from "../access.js";
import { canPlayOnDevice, uploads } from "../device.js";
import { el, fill, messageOf, timeLeftText, timeText } from "../dom.js";
import { levelName, placeOf } from "../levels.js";
import { shortened } from "../names.js";
import { ownOutcomeOf } from "../outcome.js";
import { hashOf } from "../routes.js";
import { forgetSeats, keepSeat, keptSeats, tokenFor } from "../seats.js";
import { noteResult } from "../stars.js";
import { link } from "./shell.js";

const MOST_SHOWN = 10;
// Far more than anybody keeps going, so that none of their turns is missing.
const MOST_TURNS = 100;
// `ended` follows `joined` at once, if the game is over.
const END_MS = 300;
const NO_SIGNAL = "The server can't be reached, but you can play alone on this device.";

/**
 * @typedef {object} OwnGame
 * @property {string} session
 * @property {string} game
 * @property {string} [level]
 * @property {number} seat
 * @property {number} [seats]
 * @property {string | number} time
 * @property {boolean} ended
 * @property {Pick<Result, "reason" | "winners">} [result]
 * @property {string[]} [rivals]
 * @property {string} [deadline] Only an open game over days has one.
 * @property {boolean} [isOwnTurn]
 */

/** The server knows a player's games. Without one, only this browser does. @param {App} app @returns {Promise<OwnGame[]>} */
async function loadFromServer({ client }) {
  const player = playerId();
  if (!player) {
    const seats = keptSeats();
    const open = seats.filter(({ ended }) => !ended).filter(({ isOverDays }, place) => isOverDays || place < MOST_SHOWN);
    return [...(await Promise.all(open.map((seat) => lookUp(client, seat)))).flat(), ...seats.filter(({ ended }) => ended).map(fromSeat)];
  }
  const pages = await Promise.all([
    client.sessions({ turn: "mine", limit: MOST_TURNS }),
    .../** @type {const} */ (["running", "waiting", "ended"]).map((state) => client.sessions({ state, limit: 2 * MOST_SHOWN })),
  ]);
  const summaries = new Map(pages.flatMap(({ sessions }) => sessions).map((summary) => [summary.session, summary]));
  // An undo leaves its old session behind.
  for (const { from } of [...summaries.values()]) if (summaries.get(`${from?.session}`)?.result?.reason === "resigned") summaries.delete(`${from?.session}`);
  return [...summaries.values()].map((summary) => fromSummary(summary, player));
}

/** @param {Summary} summary @param {string} player @returns {OwnGame} */
function fromSummary({ session, game, level, players, created_at, result, turn, deadline }, player) {
  const seat = players.indexOf(player);
  const rivals = players.flatMap((name) => (name && name !== player ? shortened(name) : []));
  return { session, game, level, seat, seats: players.length, time: created_at, ended: Boolean(result), result, rivals, deadline, isOwnTurn: turn?.includes(seat) };
}

/** @param {DeviceSession} kept @returns {OwnGame} */
const fromDevice = ({ session, game, level, created_at, result }) => ({ session, game, level, seat: 0, time: created_at, ended: Boolean(result), result });

/** @param {KeptSeat} kept @returns {OwnGame} */
const fromSeat = ({ session, seat, seats, game = "", level, time = 0, ended = false, result }) => ({ session, seat, seats, game, level, time, ended, result });

/** The game may have gone on since. It is watched, which takes nobody's seat. @param {App["client"]} client @param {KeptSeat} kept @returns {Promise<OwnGame[]>} */
async function lookUp(client, kept) {
  const { session, seat, token } = kept;
  /** @type {Session} */
  let live;
  try {
    live = await client.watch(session);
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code !== "unknown_session") return [fromSeat(kept)];
    forgetSeats(session);
    return [];
  }
  const leaving = setTimeout(() => live.leave(), live.deadlineAt ? 0 : END_MS);
  const ended = await live.finished().catch(() => undefined);
  clearTimeout(leaving);
  if (ended) keepSeat({ id: session, seat, token, info: live.info, ended }, undefined);
  if (ended) noteResult(live.info, seat, ended.result);
  const isOwnTurn = Boolean(live.deadlineAt) && [seat, "all"].includes(/** @type {number | string} */ (live.state.stats.turn));
  return [{ ...fromSeat(kept), seats: live.info.seats, ended: Boolean(ended), result: ended?.result, deadline: live.deadlineAt ?? undefined, isOwnTurn }];
}

/** With its level, if it has one. @param {App} app @param {{game: string, level?: string}} session */
export function titleOf({ games }, { game: name, level }) {
  const game = games.find((known) => known.name === name);
  const place = game && level ? placeOf(game, { level }) : -1;
  return game ? game.title + (place < 0 ? "" : `: ${levelName(game, place)}`) : name;
}

/** @param {App} app @param {string} title @param {OwnGame[]} games @param {Set<string>} onDevice */
function listOf(app, title, games, onDevice) {
  const rows = games.map((own) => {
    const { session, game, seat, seats = 1, time, ended, result, rivals = [], deadline, isOwnTurn } = own;
    const back = hashOf(onDevice.has(session) || tokenFor(session, seat) ? { play: session, seat } : { join: session, ...(deadline && { recap: 1 }) });
    const look = app.games.find(({ name }) => name === game)?.look ?? {};
    const company = rivals.length > 0 ? `with ${rivals.join(", ")}` : seats > 1 && `${seats} players`;
    const note = [company, result && ownOutcomeOf(result, look, seats, seat)].filter(Boolean).join(", ");
    const when = deadline ? timeLeftText(deadline) : time ? timeText(time) : "";
    const about = el("span", {}, el("b", {}, titleOf(app, own)), " ", note, el("small", {}, `${when} · ${session.slice(0, 6)}`));
    return el("li", {}, about, ended ? link("Replay", hashOf({ replay: session })) : isOwnTurn ? link("Move", back, "primary") : link("Continue", back));
  });
  return rows.length > 0 && el("section", "card", el("h2", {}, title), el("ul", "own-games", ...rows));
}

/**
 * Both fill in when they have been loaded. `turns` has the games that wait for the player, the most urgent first.
 * @param {App} app
 * @param {(problem: string) => void} onProblem Is told why the server can't tell, or else empty text.
 */
export function ownGames(app, onProblem) {
  const [turns, history] = [el("div", "history"), el("div", "history")];
  /** @param {DeviceSession[]} kept @param {OwnGame[]} [served] */
  const show = (kept, served) => {
    const here = kept.filter(({ summary }) => !summary || !served?.some(({ session }) => session === summary.session));
    const onDevice = new Set(here.map(({ session }) => session));
    const games = [...here.map(fromDevice), ...(served ?? [])].sort((a, b) => new Date(b.time).getTime() - new Date(a.time).getTime());
    const due = games.filter((game) => game.isOwnTurn && !game.ended);
    const others = (/** @type {boolean} */ ended) => games.filter((game) => game.ended === ended && !due.includes(game)).slice(0, MOST_SHOWN);
    fill(turns, listOf(app, "Your turn", due.sort((a, b) => Date.parse(`${a.deadline}`) - Date.parse(`${b.deadline}`)), onDevice));
    fill(history, listOf(app, "Running games", others(false), onDevice), listOf(app, "Past games", others(true), onDevice));
  };
  const load = async () => {
    const kept = await app.client.deviceSessions().catch(() => []);
    if (!history.hasChildNodes()) show(kept);
    await loadFromServer(app).then((served) => (show(kept, served), onProblem("")), (error) => onProblem(error.code === "unreachable" && app.games.some(canPlayOnDevice) ? NO_SIGNAL : messageOf(error)));
  };
  load();
  uploads.addEventListener("upload", load, { signal: app.signal });
  return { turns, history };
}
