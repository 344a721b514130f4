import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeFiles } from "../../lua/support/scripts.js";
import { newFolder, root } from "../../server/support/program.js";

const engineModule = join(root, "build/engine/src/index.js");
export const hasEngine = existsSync(engineModule);
/** The options of a test that needs it. */
export const WITH_ENGINE = { timeout: 120_000, skip: !hasEngine && "This test needs the engine: `./dev wasm` builds it." };
export const loadEngine = async (options) => (await import(pathToFileURL(engineModule))).loadEngine(options);

/** A row of pieces, each worth `points`. Whoever has popped them all wins. */
export const popScript = ({ points = 10, onDevice = true, play = "" } = {}) => `
local game = {
  name = "pop",
  on_device = ${onDevice},
  config = { count = { type = "integer", default = 3, min = 1, max = 8 } },
  actions = { pop = { at = "cell" }, gift = {} },
  backend_actions = { "gift" },
}
function game:set_up(world)
  world:add_board({ width = self.config.count, height = 1 })
  for x = 0, self.config.count - 1 do world:create("red", { x = x, y = 0 }) end
  world:set_stat("score", 0)
  self.left = self.config.count
end
function game:judge(world, _, action)
  return action.kind == "gift" or (world:contains(action.at) and not world:vacant(action.at))
end
function game:play(world, _, action)
  world:add_stat("score", ${points})
  if action.kind == "gift" then return end
  ${play}
  world:destroy(world:at(action.at), 2)
  self.left = self.left - 1
  if self.left == 0 then world:finish("cleared", { 0 }) end
end
return game`;

/** Its folder. Level N has N pieces, unless `levels` says otherwise. */
export function popGame({ folder = newFolder(), levels = { 1: 1, 2: 2, 10: 8 }, ...script } = {}) {
  const files = Object.entries(levels).map(([id, count]) => [`levels/${id}.json`, JSON.stringify({ count })]);
  writeFiles({ "game.lua": popScript(script), ...Object.fromEntries(files) }, folder);
  return folder;
}

export const pop = (x) => ({ kind: "pop", at: [x, 0] });

/** Pops what is left, and waits for the end. */
export async function clear(session) {
  for (const { at } of [...session.state.pieces.values()]) await session.play(pop(at[0]));
  await session.finished();
  return session;
}
