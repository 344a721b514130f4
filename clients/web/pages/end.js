/** @import { Ended, Session } from "../../js/src/index.js" */
/** @import { Look } from "../look.js" */
/** @import { App } from "../main.js" */
import { statOf } from "../../js/src/index.js";
import { action, el, repeatedly, save, setText, words } from "../dom.js";
import { formatValue, metersOf } from "../hud.js";
import { seatName } from "../names.js";
import { outcomeOf } from "../outcome.js";
import { hashOf } from "../routes.js";
import { starsFor, starText } from "../stars.js";
import { BOTS_AFTER, queueHash, REMATCH, timing } from "./queue.js";
import { link } from "./shell.js";

const REMATCH_POLL_MS = 1500;
const REMATCH_MS = 300_000;

/** @param {App} app @param {Session} session @param {Look} look @param {Ended} ended */
export function endCard(app, session, look, { result, seed }) {
  const { id, seat, info } = session;
  const { game, contest, level } = info;
  const { caption, headline } = outcomeOf(result, look, info.seats, session);
  const ids = app.games.find(({ name }) => name === game)?.level_ids ?? [];
  const hasWonLevel = seat !== null && level && result.winners?.includes(seat);
  const next = hasWonLevel && !contest && ids.includes(level) && ids[ids.indexOf(level) + 1];
  const download = async () => save(`${game}-${id}.jsonl`, new Blob([await app.client.recording(id, { frames: true })]));
  const stars = hasWonLevel && [...starText(starsFor(result.stats, seat))].map((star) => el("b", {}, star));

  const outcome = [
    el("span", "caption", caption),
    el("h2", {}, headline),
    stars && el("p", "stars", ...stars),
    stars && !next && !contest && el("p", {}, "That was the last level."),
    scores(look, result.stats, session),
  ];
  const ways = [
    contest && link("Leaderboard", hashOf({ contest }), "primary"),
    next && action("Next level", () => app.create({ game, level: next, device: true }), "primary"),
    ...(seat !== null && !contest ? again(app, session, seed, next ? "" : "primary") : []),
    // An attempt is secret until its contest has closed.
    seed !== undefined && link("Watch replay", hashOf({ replay: id })),
    seed !== undefined && action("Download recording", download),
    seed !== undefined && el("p", "seed", "Seed ", el("code", {}, seed)),
  ];
  return el("section", "card end", el("div", {}, ...outcome), el("div", {}, ...ways));
}

/** @param {App} app @param {Session} session @param {string} seed @param {string} className */
function again(app, session, seed, className) {
  const { game, seats, level, turn_timeout, move_time, bots = [], secret_seed } = session.info;
  const setting = { game, seats, ...(level ? { level } : { config: session.info.config }), turn_timeout };
  if (seats - bots.length > 1) {
    const room = REMATCH + session.id;
    const bots_after = bots.length > 0 ? BOTS_AFTER : undefined;
    return [rematchNews(app, session, room), link("Play again", queueHash({ ...setting, room, move_time, bots_after }), className)];
  }
  const options = { ...setting, ...timing(move_time), bots: bots.length, seed: secret_seed ? undefined : seed, device: session.isOnDevice };
  return [action("Play again", () => app.create(options), className)];
}

/** Tells of the others who wait to play again. @param {App} app @param {Session} session @param {string} room */
function rematchNews({ client, signal }, session, room) {
  const news = el("p", { className: "news", role: "status" });
  const other = session.info.seats === 2 ? seatName(1 - Number(session.seat), session) : "Somebody";
  const polling = new AbortController();
  signal.addEventListener("abort", () => polling.abort());
  setTimeout(() => polling.abort(), REMATCH_MS);
  repeatedly(polling.signal, REMATCH_POLL_MS, async () => {
    if ((await client.waitingIn(room)) > 0) setText(news, `${other} wants to play again.`);
    else if (news.textContent) setText(news, `${other} has gone.`);
  });
  return news;
}

/** @param {Look} look @param {Ended["result"]["stats"]} stats @param {Session} session */
function scores(look, stats, session) {
  const all = Array.from({ length: session.info.seats }, (_, seat) => seat);
  /** @param {import("../look.js").Meter} meter A goal that has been reached has nothing to tell. */
  const lasts = ({ stat, gauge = "text", max, icon, quiet }) => {
    const isNumber = gauge === "text" || Array.isArray(look.source(max, stats, 0));
    return isNumber && statOf(stats, stat, 0) !== undefined && (!quiet || (all.length === 1 && icon && statOf(stats, stat, 0)));
  };
  const has = (/** @type {string} */ stat) => statOf(stats, stat, 0) !== undefined;
  const lasting = metersOf(look, stats).filter(lasts);
  const rows = lasting.map(({ stat, label = words(stat), icon }) => {
    // A count that starts over, such as a chain, is told by its best.
    const [shown, name] = has(`best_${stat}`) ? [`best_${stat}`, `Best ${label.toLowerCase()}`] : [stat, label];
    const values = all.map((seat) => el("td", {}, formatValue(statOf(stats, shown, seat) ?? "")));
    const isShared = lasting.filter((other) => other.label === label).length > 1;
    return el("tr", {}, el("th", {}, isShared && icon ? `${name} ${icon}` : name), ...values);
  });
  const names = all.map((seat) => el("th", {}, seatName(seat, session)));
  return el("table", {}, all.length > 1 && el("tr", {}, el("td"), ...names), ...rows);
}
