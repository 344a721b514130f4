// A game's pack of levels.
/** @import { Game } from "../js/src/index.js" */
/** @import { App } from "./main.js" */
import { canPlayOnDevice, engine, uploads } from "./device.js";
import { el, messageOf, setText } from "./dom.js";
import { fetchStars, knownStars, starText } from "./stars.js";

/** Its place in the pack, or -1. @param {Game} game @param {{level?: string, config?: object}} session */
export function placeOf({ levels = [], level_ids: ids = [] }, { level, config }) {
  return level ? ids.indexOf(level) : levels.findIndex((other) => JSON.stringify(other) === JSON.stringify(config));
}

/** @param {Game} game @param {number} place */
export function levelName({ levels = [] }, place) {
  return String(levels[place].name || `Level ${place + 1}`);
}

/** @param {App} app @param {Game} game @param {{seed: string}} choices */
export function levelPicker(app, game, choices) {
  const ids = game.level_ids;
  if (!ids) return null;
  if (canPlayOnDevice(game)) engine().catch(() => {});
  const problem = el("p", { className: "problem", role: "alert" });
  const buttons = ids.map((level, place) => {
    const options = () => ({ game: game.name, level, seed: choices.seed || undefined, device: true });
    const onclick = () => app.create(options()).catch((error) => (problem.textContent = messageOf(error)));
    return el("button", { type: "button", className: "level", title: levelName(game, place), onclick }, `${place + 1}`, el("small"));
  });
  const showStars = async () => {
    const stars = await knownStars(app.client, game);
    const next = ids.findIndex((level) => !stars.has(level));
    buttons.forEach((button, place) => {
      button.classList.toggle("primary", place === next);
      setText(/** @type {Element} */ (button.lastChild), starText(stars.get(ids[place]) ?? 0));
    });
  };
  // The start page says so if the server can't be asked.
  const renew = () => fetchStars(app.client, game).then(showStars, () => {});
  showStars().then(renew);
  uploads.addEventListener("upload", renew, { signal: app.signal });
  return el("section", "card levels", el("h2", {}, "Levels"), el("div", {}, ...buttons), problem);
}
