// A game's pack of levels, and the stars that this browser has won in it.
/** @import { Game } from "../js/src/index.js" */
/** @import { App } from "./main.js" */
import { el, messageOf } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @param {Game} game @returns {Record<string, number>} By the level's place in the pack. */
const starsIn = (game) => recall(`gridstep.stars.${game.name}`, {});

/** -1 if it is none of the pack. @param {Game} game @param {object} config */
export function levelOf({ levels = [] }, config) {
  return levels.findIndex((level) => JSON.stringify(level) === JSON.stringify(config));
}

/** @param {Game} game @param {number} level */
export function levelName({ levels = [] }, level) {
  return String(levels[level].name || `Level ${level + 1}`);
}

/** A win counts as one star, unless the game has a stat `stars`. @param {Game} game @param {number} level @param {unknown} stars */
export function noteWin(game, level, stars) {
  const won = starsIn(game);
  remember(`gridstep.stars.${game.name}`, { ...won, [level]: Math.max(won[level] ?? 0, Number(stars) || 1) });
}

/** @param {number} count */
export const starText = (count) => "★".repeat(Math.min(count, 5));

/** @param {App} app @param {Game} game */
export function levelPicker(app, game) {
  if (!game.levels) return null;
  const won = starsIn(game);
  const next = game.levels.findIndex((_, level) => !won[level]);
  const problem = el("p", { className: "problem", role: "alert" });
  const buttons = game.levels.map((config, level) => {
    const onclick = () => app.create({ game: game.name, config }).catch((error) => (problem.textContent = messageOf(error)));
    const className = level === next ? "level primary" : "level";
    const title = levelName(game, level);
    return el("button", { type: "button", className, title, onclick }, `${level + 1}`, el("small", {}, starText(won[level] ?? 0)));
  });
  return el("section", "card levels", el("h2", {}, "Levels"), el("div", {}, ...buttons), problem);
}
