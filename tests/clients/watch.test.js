// What the page makes of each kind of save under `--watch`.
import assert from "node:assert/strict";
import { pop, popGame, popScript } from "../device/support/games.js";
import { writeFiles } from "../lua/support/scripts.js";
import { boardShown, meter, says, startGame } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

onEachDevice("a saved level, a mistake through a reload, and a new name all show", async ({ open, touch, look, flags: [, folder] }) => {
  const save = (text) => writeFiles({ "game.lua": text }, folder);
  const page = await open();
  await page.check("input[value=pop]");
  await page.locator(".level").nth(2).click();
  await boardShown(page);
  await touch(page, [0, 0]);
  await page.evaluate((action) => window.gridstep.session.input(action), pop(1));
  popGame({ folder, levels: { 10: 5 } });
  await page.waitForFunction(() => window.gridstep.session.state.boards[0].width === 5);
  await meter(page, "score", "20").waitFor();

  save(popScript({ play: 'error("oops")' }));
  await says(page, "oops");
  await page.reload();
  await says(page, "oops");
  save(popScript({ points: 7 }));
  await meter(page, "score", "14").first().waitFor();

  save(popScript().replace("world:add_board(", 'error("too early") world:add_board('));
  await says(page, "too early");
  await look(page, "watch-no-board");
  save(popScript().replace('name = "pop"', 'name = "bang"'));
  await says(page, 'No script is called "pop" any more');
}, () => ["--script", popGame(), "--watch"]);

const walk = (ticks) => `
local game = { name = "t", actions = { go = {} }, look = { controls = { { action = { kind = "go" }, keys = { "KeyD" }, repeats = "each_turn" } } } }
function game:set_up(world)
  world:add_board({ width = 200, height = 1 })
  self.walker, self.x = world:create("walker", { x = 0, y = 0 }), 0
end
function game:play(world)
  self.x = world:add_stat("steps", 1)
  world:move(self.walker, { x = self.x, y = 0 }, ${ticks})
end
return game`;

onEachDevice("a new duration leaves a kept-down walk as long as it was", async ({ open, flags: [, folder] }) => {
  const page = await open();
  await startGame(page, "t");
  await page.keyboard.down("KeyD");
  await page.waitForFunction(() => window.gridstep.session.state.stats.steps > 4);
  await page.keyboard.up("KeyD");
  const stateOf = () => page.evaluate(async () => (await new Promise((resolve) => setTimeout(resolve, 500)), [window.gridstep.session.id, window.gridstep.session.state.stats.steps]));
  const [id, steps] = await stateOf();
  writeFiles({ "game.lua": walk(3) }, folder);
  await page.waitForFunction((id) => window.gridstep.session.id !== id, id);
  assert.equal((await stateOf())[1], steps);
}, () => ["--script", writeFiles({ "game.lua": walk(10) }), "--watch"]);
