/** @import { Client, CreateOptions, Game, Session } from "../js/src/index.js" */
import { connect, GridstepError } from "../js/src/index.js";
import { el, fill, messageOf, topBar } from "./dom.js";
import { gameNamed } from "./look.js";
import { playPage } from "./pages/play.js";
import { startPage } from "./pages/start.js";
import { Reloader } from "./reloading.js";
import { hashOf, recordingPath, rename } from "./routes.js";
import { keepSeat, tokenFor } from "./seats.js";
import { fetchRecording, runRecording } from "./viewer/replay.js";
import { askForFile, viewerPage } from "./viewer/viewer.js";

/**
 * What a page is given.
 * @typedef {object} App
 * @property {Client} client
 * @property {Game[]} games
 * @property {AbortSignal} signal Aborts when the page is left.
 * @property {(options: CreateOptions) => Promise<void>} create Starts a session and shows it.
 * @property {(file: File) => void} view Shows a recording.
 */

const client = await connect(new URL(".", location.href));
/** @type {Game[] | undefined} */
let games;
/** @type {Reloader | undefined} */
let reloader;
let current = new AbortController();

const route = () => new URLSearchParams(location.hash.slice(1));

/** @param {(app: App) => Promise<Node> | Node} build */
async function show(build) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  document.title = "Gridstep";
  fill(document.body, topBar(""), el("p", "loading", "Loading…"));
  try {
    games ??= await loadGames();
    const page = await build({ client, games, signal, create, view });
    if (!signal.aborted) fill(document.body, page);
  } catch (error) {
    if (!signal.aborted) fill(document.body, topBar(""), failure(error));
  }
}

async function loadGames() {
  const reply = await fetch("games");
  if (!reply.ok) throw await GridstepError.from(reply);
  const listed = await reply.json();
  if (listed.watch) reloader ??= new Reloader(client, showReloaded);
  return /** @type {Game[]} */ (listed.games);
}

/** @param {Session} [session] */
function showReloaded(session) {
  games = undefined;
  show(session ? (app) => enter(app, session) : pageOfRoute);
}

/** @param {unknown} error */
function failure(error) {
  const invited = route().get("join");
  return el(
    "section",
    "card failure",
    el("h2", {}, "That didn't work"),
    el("p", { role: "alert" }, messageOf(error)),
    invited && el("a", { className: "button", href: hashOf({ watch: invited }) }, "Watch instead"),
    el("a", { className: "button primary", href: "#" }, "All games"),
  );
}

/** @param {App} app @param {Session} session */
function enter(app, session) {
  if (session.seat !== null) keepSeat(session);
  if (app.signal.aborted) {
    session.leave();
    app.signal.throwIfAborted();
  }
  app.signal.addEventListener("abort", () => session.leave());
  rename(session.seat === null ? { watch: session.id } : { play: session.id, seat: session.seat });
  reloader?.follow(session, app.signal);
  return playPage(app, session);
}

/** @param {CreateOptions} options */
async function create(options) {
  const session = await client.create({ ...options, ahead: gameNamed(games ?? [], options.game).pace === "turns" });
  history.pushState(null, "", "#");
  await show((app) => enter(app, session));
}

/** @param {File} file */
function view(file) {
  // A link to a tick of a file waits for that very file.
  const tick = route().get("file") === file.name ? Number(route().get("tick") ?? NaN) : NaN;
  const source = { file: file.name };
  history.pushState(null, "", hashOf(source));
  show(async (app) => viewerPage(app, await runRecording(file), source, tick));
}

/** @param {App} app */
async function pageOfRoute(app) {
  const { play, seat, join, watch, replay, view: opened, file, tick } = Object.fromEntries(route());
  if (play) {
    const token = tokenFor(play, Number(seat));
    return enter(app, await (token ? client.join(play, { token }) : client.watch(play)));
  }
  if (join) return enter(app, await client.join(join));
  if (watch) return enter(app, await client.watch(watch));
  if (replay || opened) {
    const recording = await fetchRecording(replay ? recordingPath(replay) : "recording");
    /** @type {Record<string, string>} */
    const source = replay ? { replay } : { view: opened };
    return viewerPage(app, await runRecording(recording), source, Number(tick));
  }
  return file ? askForFile(app, file) : startPage(app);
}

addEventListener("hashchange", () => show(pageOfRoute));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  view(file);
});
show(pageOfRoute);
