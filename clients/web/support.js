// The page under /admin/. The key stays in this tab, and goes only into the Authorization header.
/** @import { Summary } from "../js/src/index.js" */
import { action, button, el, fill, messageOf, showDialog, timeText, topBar, words } from "./dom.js";
import { cardPage, link, showPage } from "./pages/shell.js";
import { hashOf, recordingPath, route } from "./routes.js";
import { credentials, request, requestJson, useCredentials } from "./server.js";
import { recall, remember } from "./storage.js";
import { runRecording } from "./viewer/replay.js";
import { viewerPage } from "./viewer/viewer.js";

const KEY = "gridstep.admin";
const PAGE_ROWS = 50;

/** @param {string | undefined} key */
function signIn(key) {
  useCredentials(key);
  remember(KEY, key, "sessionStorage");
  showRoute();
}

/** @param {() => void} submit @param {...Node} children */
function form(submit, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => (event.preventDefault(), submit());
  return el("form", { className: "basics", onsubmit }, ...children);
}

/** @param {string} caption @param {HTMLElement} input */
const field = (caption, input) => el("label", "field seed", el("span", "caption", caption), input);

function keyPage() {
  const key = el("input", { type: "password", name: "key", required: true, pattern: "[ -~]+", autocomplete: "off" });
  return cardPage("Support", form(() => signIn(key.value.trim()), field("Admin key", key), el("button", "primary", "Sign in")));
}

/** @param {Summary} summary @returns {HTMLElement} */
function rowOf({ session, game, players, bots, state, created_at, result }) {
  const end = async () => {
    const ended = await requestJson(`admin/sessions/${encodeURIComponent(session)}/end`, { method: "POST" });
    row.replaceWith(rowOf(ended));
  };
  const confirm = () => {
    const dialog = showDialog("End this session?", el("p", {}, `${game}: `, ...names()), el("code", {}, session), action("End it", () => end().finally(() => dialog.close()), "primary"));
  };
  const names = () => [el("span", "players", ...players.map((name, seat) => el("bdi", name ? "" : "nobody", name ?? (bots.includes(seat) ? "bot" : "unknown"))))];
  const about = el(
    "span",
    {},
    el("b", {}, game),
    ` ${result ? `ended, ${words(result.reason).toLowerCase()}` : state}`,
    ...names(),
    el("small", {}, `${timeText(created_at)} · `, el("code", {}, session)),
  );
  const row = el("li", {}, about, state !== "ended" && button("End", confirm), link("View", hashOf({ replay: session })));
  return row;
}

/** @param {Record<string, string>} filters */
async function listPage({ player = "", game = "", state = "", session = "" }) {
  const { games } = await requestJson("games");
  /** @param {string} name @param {string} value @param {string[]} options */
  const select = (name, value, options) =>
    Object.assign(el("select", { name }, el("option", { value: "" }, "Any"), ...options.map((text) => el("option", {}, text))), { value });
  const inputs = {
    player: el("input", { name: "player", value: player, autocomplete: "off" }),
    game: select("game", game, [...new Set([...games.map((/** @type {{name: string}} */ one) => one.name), game].filter(Boolean))]),
    state: select("state", state, ["waiting", "running", "ended"]),
    session: el("input", { name: "session", value: session, autocomplete: "off" }),
  };
  const given = (/** @type {[string, string][]} */ pairs) => Object.fromEntries(pairs.filter(([, value]) => value));
  const find = () => {
    history.pushState(null, "", hashOf(given(Object.entries(inputs).map(([name, { value }]) => [name, name === "session" ? value.trim() : value]))));
    showRoute();
  };

  const list = el("ul", "own-games");
  const more = el("div");
  const load = async (after = "") => {
    const query = new URLSearchParams(given(Object.entries({ player, game, state, after, limit: String(PAGE_ROWS) })));
    /** @type {{sessions: Summary[], next?: string}} */
    const page = session ? { sessions: [await requestJson(`admin/sessions/${encodeURIComponent(session)}`)] } : await requestJson(`admin/sessions?${query}`);
    /** @param {Summary} found */
    const fits = (found) => (!player || found.players.includes(player)) && found.game === (game || found.game) && found.state === (state || found.state);
    list.append(...page.sessions.filter(fits).map(rowOf));
    const nothing = page.sessions.length > 0 ? "That session exists, but doesn't fit the other fields." : "No session fits.";
    fill(more, page.next ? action("More", () => load(page.next)) : !list.hasChildNodes() && nothing);
  };
  // The form stays, to be put right.
  await load().catch((error) => {
    if (error.code === "bad_token") throw error;
    fill(more, el("p", { className: "problem", role: "alert" }, error.code === "unknown_session" ? "There is no such session. Give six or more letters of its id." : messageOf(error)));
  });
  const search = form(find, ...Object.entries(inputs).map(([name, input]) => field(words(name), input)), el("button", "primary", "Find"));
  return el("div", "page", topBar("Support", button("Sign out", () => signIn(undefined))), el("main", "start narrow", el("section", "card", search), el("section", "card", list, more)));
}

/** @param {AbortSignal} signal */
async function pageOfRoute(signal) {
  if (!credentials()) return keyPage();
  const { replay, ...moment } = route();
  if (!replay) return listPage(route());
  const summary = requestJson(`admin/sessions/${encodeURIComponent(replay)}`);
  const [{ games }, recording, { players }] = await Promise.all([requestJson("games"), request(`admin/${recordingPath(replay)}`), summary]);
  return viewerPage({ games, signal }, await runRecording(await recording.blob()), { replay }, moment, players);
}

function showRoute() {
  /** @param {any} error */
  const waysOut = ({ code }) => [code === "bad_token" ? button("Give another key", () => signIn(undefined), "primary") : link("All sessions", "#", "primary")];
  showPage(pageOfRoute, waysOut, (/** @type {any} */ error) => (error.code === "bad_token" ? "That is not this server's admin key." : messageOf(error)));
}

useCredentials(recall(KEY, undefined, "sessionStorage"));
addEventListener("hashchange", showRoute);
showRoute();
