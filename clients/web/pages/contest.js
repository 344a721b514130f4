/** @import { App } from "../main.js" */
import { playerId } from "../access.js";
import { action, el, fill, repeatedly, timeText, topBar, words } from "../dom.js";
import { formatValue } from "../hud.js";
import { shortened } from "../names.js";
import { hashOf } from "../routes.js";

const TOP_ROWS = 20;
const OWN_ROWS = 5;
const RENEW_MS = 5000;

/** @param {App} app @param {string} name */
export async function contestPage(app, name) {
  const main = el("main", "start narrow", ...(await contestNow(app, name)));
  repeatedly(app.signal, RENEW_MS, async () => {
    const renewed = el("main", {}, ...(await contestNow(app, name)));
    if (renewed.textContent !== main.textContent) fill(main, ...renewed.childNodes);
  });
  return el("div", "page", topBar("Contest"), main);
}

/** @param {App} app @param {string} name */
async function contestNow({ client, games, create }, name) {
  const player = playerId();
  const [contest, top, near] = await Promise.all([
    client.contest(name),
    client.leaderboard(name, { limit: TOP_ROWS }),
    player ? client.leaderboard(name, { limit: OWN_ROWS, around: player }) : undefined,
  ]);
  const isOpen = new Date(contest.closes_at).getTime() > Date.now();
  const title = games.find((game) => game.name === contest.game)?.title ?? contest.game;
  const rows = [...top.rows, ...(near?.rows ?? []).filter(({ rank }) => rank > TOP_ROWS)].map((row) =>
    el(
      "tr",
      row.player === player ? "own" : "",
      el("td", {}, String(row.rank)),
      el("td", "name", isOpen ? shortened(row.player) : el("a", { href: hashOf({ replay: row.session }) }, shortened(row.player))),
      el("td", {}, row.value === null ? "Shown at the close" : formatValue(row.value)),
    ),
  );
  const attempts = `${contest.attempts} attempt${contest.attempts === 1 ? "" : "s"}`;
  const card = el(
    "section",
    "card",
    el("h2", {}, "Leaderboard"),
    rows.length === 0
      ? el("p", {}, "Nobody has finished yet.")
      : el("table", "list", el("tr", {}, ...["#", "Player", words(contest.rank_by)].map((text) => el("th", {}, text))), ...rows),
    el("small", {}, `${top.entrants} entered. ${isOpen ? "Replays open when the contest closes." : "Choose a player to see their game."}`),
  );
  const left = contest.attempts_left ?? contest.attempts;
  return [
    el("h1", {}, name),
    el("p", "lead", `${title}, one deal for all, ${attempts}. It ${isOpen ? "closes" : "closed"} ${timeText(contest.closes_at)}.`),
    isOpen && left < contest.attempts && el("p", {}, left > 0 ? `You have ${left} left.` : "You have no attempt left."),
    isOpen && left > 0 && action("Play", () => create({ contest: name, game: contest.game }), "primary"),
    card,
  ];
}
