/** @import { Client, Game, Session } from "../js/src/index.js" */
import { playerId, takeToken } from "./access.js";
import { connectPage, createAnywhere, site } from "./device.js";
import { action } from "./dom.js";
import { contestPage } from "./pages/contest.js";
import { inviteOpponent, playPage } from "./pages/play.js";
import { queuePage } from "./pages/queue.js";
import { cardPage, link, showPage } from "./pages/shell.js";
import { startPage } from "./pages/start.js";
import { Reloader } from "./reloading.js";
import { hashOf, recordingPath, rename, route } from "./routes.js";
import { forgetSeats, isOverDays, keepSeat, keptSeats, tokenFor } from "./seats.js";
import { credentials, request } from "./server.js";
import { noteResult } from "./stars.js";
import { runOnDevice, runRecording } from "./viewer/replay.js";
import { askForFile, viewerPage } from "./viewer/viewer.js";

/**
 * What a page is given.
 * @typedef {object} App
 * @property {Client} client
 * @property {Game[]} games
 * @property {AbortSignal} signal Aborts when the page is left.
 * @property {(options: Parameters<Client["create"]>[0] & {game: string}, onMade?: () => void) => Promise<void>} create
 *   Starts a session and shows it. With `device`, that is on the device if it can be.
 * @property {(session: Session) => void} play Shows one in place of this page.
 * @property {(file: File) => void} view Shows a recording.
 */

takeToken();
const client = await connectPage();
const reloader = site.isWatched ? new Reloader(client, showReloaded) : undefined;
/** @type {Game[] | undefined} */
let games;
let isCreating = false;

/** @param {(app: App) => Promise<Node> | Node} build */
function show(build) {
  return showPage(async (signal) => build({ client, games: (games ??= await loadGames()), signal, create, play, view }), waysOut);
}

async function loadGames() {
  return (await client.games()).filter(({ name }) => name === (site.game ?? name));
}

/** @param {Session} [session] */
function showReloaded(session) {
  games = undefined;
  show(session ? (app) => enter(app, session) : pageOfRoute);
}

/** @param {{code?: string}} error */
function waysOut({ code }) {
  const { join, play: own } = route();
  if (code === "unknown_session" && own) forgetSeats(own);
  return [code === "session_full" && link("Watch instead", hashOf({ watch: join })), link("All games", "#", "primary")];
}

/** @param {App} app @param {Session} session */
function enter(app, session) {
  const { seat, info, isOnDevice } = session;
  // Somebody else may have signed in by the time it ends.
  const player = playerId();
  if (seat !== null && !isOnDevice) {
    keepSeat(session, player);
    session.on("ended", () => keepSeat(session, player));
    session.finished().then(({ result }) => player === playerId() && noteResult(info, seat, result), () => {});
  }
  if (app.signal.aborted) {
    session.leave();
    app.signal.throwIfAborted();
  }
  app.signal.addEventListener("abort", () => session.leave());
  rename(session.seat === null ? { watch: session.id } : { play: session.id, seat: session.seat });
  reloader?.follow(session, app.signal);
  return playPage(app, session);
}

/** @type {App["play"]} */
function play(session) {
  show((app) => enter(app, session));
}

/** @type {App["create"]} */
async function create(options, onMade) {
  if (isCreating) return;
  isCreating = true;
  const game = games?.find(({ name }) => name === options.game);
  const ahead = game?.pace === "turns" && !("move_time" in options && options.move_time);
  const session = await createAnywhere(client, game, { ...options, ahead }).finally(() => (isCreating = false));
  onMade?.();
  history.pushState(null, "", "#");
  await show((app) => enter(app, session));
  inviteOpponent(session);
}

/** @param {File} file */
function view(file) {
  // A link to a tick waits for its file, whatever that is called by now.
  const { file: awaited, of, tick, as } = route();
  const moment = awaited && (of || awaited === file.name) ? { of, tick, as } : {};
  history.pushState(null, "", hashOf({ file: file.name }));
  show(async (app) => viewerPage(app, await runOnDevice(client, app.games, file), { file: file.name }, moment));
}

/** @param {App} app @param {string} id */
async function invitation(app, id) {
  const own = keptSeats().find(({ session }) => session === id);
  if (!own) return enter(app, await client.join(id, { recap: "recap" in route() }));
  return cardPage(
    "You have a seat in this game",
    link("Back to my seat", hashOf({ play: id, seat: own.seat }), "primary"),
    !credentials() && action("Join as another player", async () => play(await client.join(id))),
    link("Watch", hashOf({ watch: id })),
  );
}

/** One's own seat if there is one, and otherwise a spectator's view. @param {string} id @param {number} seat */
async function ownSeat(id, seat) {
  const token = tokenFor(id, seat);
  if (token) return client.join(id, { token, recap: isOverDays(id) });
  if (await isOnDevice(id)) return client.join(id);
  const player = playerId();
  // An attempt at a contest can't be watched, but its player can join it.
  const watched = await client.watch(id).catch((error) => (player && error.code === "not_allowed" ? undefined : Promise.reject(error)));
  if (watched && !(player && watched.players.includes(player))) return watched;
  watched?.leave();
  return client.join(id, { recap: Boolean(watched?.info.move_time) });
}

/** @param {string} id */
async function isOnDevice(id) {
  return (await client.deviceSessions().catch(() => [])).some(({ session }) => session === id);
}

/** @param {App} app */
async function pageOfRoute(app) {
  const { play: own, seat, join, watch, match, contest, replay, view: opened, file, ...moment } = route();
  if (own) return enter(app, await ownSeat(own, Number(seat)));
  if (join) return invitation(app, join);
  if (watch) return enter(app, await client.watch(watch));
  if (match) return queuePage(app, route());
  if (contest) return contestPage(app, contest);
  if (replay && (await isOnDevice(replay))) {
    return viewerPage(app, await runOnDevice(client, app.games, new Blob([await client.recording(replay)]), true), { replay }, moment);
  }
  if (replay || opened) {
    const reply = await request(replay ? recordingPath(replay) : "recording");
    const name = /filename\*=UTF-8''(.*)/.exec(reply.headers.get("Content-Disposition") ?? "")?.[1];
    const recording = name ? new File([await reply.blob()], new URLSearchParams(`name=${name}`).get("name") ?? "") : await reply.blob();
    return viewerPage(app, await runRecording(recording), replay ? { replay } : { view: opened }, moment);
  }
  return file ? askForFile(app, file) : startPage(app);
}

function showRoute() {
  takeToken();
  show(pageOfRoute);
}

addEventListener("hashchange", showRoute);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  view(file);
});
showRoute();
