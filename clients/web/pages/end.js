/** @import { Ended, Session } from "../../js/src/index.js" */
/** @import { Look } from "../look.js" */
/** @import { App } from "../main.js" */
import { statOf } from "../../js/src/index.js";
import { button, el, messageOf, words } from "../dom.js";
import { formatValue, metersOf, seatName } from "../hud.js";
import { levelOf, noteWin, starText } from "../levels.js";
import { hashOf, recordingPath } from "../routes.js";

/** @param {App} app @param {Session} session @param {Look} look @param {Ended} ended */
export function endCard(app, { id, seat, info }, look, { result, seed }) {
  const { game, seats, config } = info;
  const { reason, winners = [] } = result;
  const problem = el("p", { className: "problem", role: "alert" });
  const start = (/** @type {Parameters<App["create"]>[0]} */ options) =>
    app.create(options).catch((error) => (problem.textContent = messageOf(error)));
  const again = () => start({ game, seats, config, seed: info.secret_seed ? undefined : seed });
  const level = seat !== null && winners.includes(seat) ? levelOf(look.game, config) : -1;
  if (level >= 0) noteWin(look.game, level, result.stats.stars);
  const next = level >= 0 && look.game.levels?.[level + 1];
  const download = { href: `${recordingPath(id)}?frames=1`, download: `${game}-${id}.jsonl` };
  return el(
    "section",
    "card end",
    el("span", "caption", winners.length > 0 ? words(reason) : "Game over"),
    el("h2", {}, winners.length > 0 ? headline(winners, seat) : words(reason)),
    level >= 0 && el("p", "stars", starText(Number(result.stats.stars) || 1), next ? "" : " That was the last level."),
    scores(look, result.stats, info),
    el("p", "seed", "Seed ", el("code", {}, seed)),
    next && button("Next level", () => start({ game, config: next }), "primary"),
    seat !== null && button("Play again", again, next ? "" : "primary"),
    el("a", { className: "button", href: hashOf({ replay: id }) }, "Watch replay"),
    el("a", { className: "button", ...download }, "Download recording"),
    problem,
  );
}

/** @param {number[]} winners @param {number | null} seat */
function headline(winners, seat) {
  if (seat !== null && winners.includes(seat)) return "You win";
  const names = winners.map((winner) => seatName(winner, null));
  return `${names.join(" and ")} ${names.length > 1 ? "win" : "wins"}`;
}

/** @param {Look} look @param {Ended["result"]["stats"]} stats @param {Session["info"]} info */
function scores(look, stats, { seats, seat: own }) {
  const all = Array.from({ length: seats }, (_, seat) => seat);
  const lasting = metersOf(look, stats).filter(
    ({ stat, gauge = "text", quiet }) =>
      gauge === "text" && !quiet && statOf(stats, stat, 0) !== undefined,
  );
  const rows = lasting.map(({ stat, label = words(stat) }) => {
    const values = all.map((seat) => el("td", {}, formatValue(statOf(stats, stat, seat) ?? "")));
    return el("tr", {}, el("th", {}, label), ...values);
  });
  const names = all.map((seat) => el("th", {}, seatName(seat, own)));
  return el("table", {}, seats > 1 && el("tr", {}, el("td"), ...names), ...rows);
}
