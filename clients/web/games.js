// Finds how a session is to be drawn: as it was played, whatever has been deployed since.
/** @import { Game } from "../js/src/index.js" */
import { Assets } from "./assets.js";
import { engine, site } from "./device.js";
import { showMistake } from "./dom.js";
import { gameNamed, Look } from "./look.js";
import { requestJson } from "./server.js";

/** @param {string} digest @returns {Promise<Game>} */
async function entryOnDevice(digest) {
  const { files, entry } = JSON.parse((await engine()).script(digest));
  return (await engine()).addGame(files, { entry, isOffered: false });
}

/** @param {Game[]} games @param {string} name @param {string | undefined} script @returns {Promise<Game>} */
async function entryOf(games, name, script) {
  if (!script || games.some((game) => game.name === name && game.script === script)) return gameNamed(games, name);
  const stored = site.game ? Promise.reject() : requestJson(`games/${encodeURIComponent(name)}?${new URLSearchParams({ script })}`);
  return stored.catch(() => entryOnDevice(script)).catch(() => gameNamed(games, name));
}

/**
 * @param {Game[]} games
 * @param {{game: string, config: Record<string, unknown>, script?: string, assets?: string}} session Its `joined`, or its header.
 */
export async function lookOf(games, { game: name, config, script, assets: digest }) {
  const game = await entryOf(games, name, script);
  const today = games.find((other) => other.name === name)?.assets;
  let assets = await Assets.load(digest ?? today, game.look);
  // A recording from elsewhere may name assets that this server never had.
  if (assets.problems.length > 0 && today && digest && digest !== today) assets = await Assets.load(today, game.look);
  showMistake("assets", assets.problems.join("\n"));
  return new Look(game, config, assets);
}
