// Particulars of the built-in games on the page.
import assert from "node:assert/strict";
import { popGame } from "../device/support/games.js";
import { script } from "../lua/support/scripts.js";
import { boardShown, colourAt, drag, drawn, pieceAt, says, settled, startGame } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

const lightAt = async (page, cell) => (await colourAt(page, cell)).reduce((sum, part) => sum + part);
const isInView = (locator) => locator.evaluate((element) => new Promise((resolve) => new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio > 0.99)).observe(element)));

onEachDevice("fog is dark, a wall is no door, and Undo takes back one step of a walk", async ({ open, press, look }) => {
  const page = await open();
  await startGame(page, "dungeon", { map: ["############", "#@........>#", "############"], fog: 2 });
  const undo = page.getByRole("button", { name: "Undo" });
  await page.keyboard.press("ArrowUp");
  await says(page, /the way is blocked$/i);
  const [lit, unseen] = [await lightAt(page, [2, 1]), await lightAt(page, [8, 1])];
  for (let step = 0; step < 5; step++) await page.evaluate(() => window.gridstep.session.input({ kind: "move", dir: "right" }));
  await settled(page);
  await drawn(page);
  const seen = await lightAt(page, [2, 1]);
  assert.ok(unseen < seen && seen < lit, `${[unseen, seen, lit]}`);
  await look(page, "fog");

  await press(page, "All games");
  await startGame(page, "dungeon", { map: ["#######", "#@...##", "#>#####"] });
  assert.equal(await undo.count(), 0);
  await page.keyboard.down("ArrowRight");
  await pieceAt(page, "player", [4, 1], 1);
  await page.keyboard.up("ArrowRight");
  await settled(page);
  await press(page, "Undo");
  await pieceAt(page, "player", [3, 1], 1);
  await press(page, "All games");
  await page.locator(".own-games li").nth(1).waitFor();
  assert.equal(await page.locator(".card", { hasText: "Running games" }).locator("li").count(), 2);
});

onEachDevice("in stack, a drag upward swaps nothing", async ({ open, isPhone }) => {
  const page = await open();
  await startGame(page, "stack");
  const bottom = await page.evaluate(() => window.gridstep.session.state.boards[0].height - 1);
  await page.evaluate(() => {
    window.inputs = [];
    window.gridstep.session.input = async (action) => (window.inputs.push(action.kind), { status: "applied" });
  });
  await drag(page, [2, bottom], [2, bottom - 2], isPhone);
  assert.deepEqual(await page.evaluate(() => window.inputs), []);
  await drag(page, [2, bottom], [3, bottom], isPhone);
  assert.deepEqual(await page.evaluate(() => window.inputs), ["swap"]);
});

onEachDevice("the levels come into view, and so does a level's end on a phone that is turned", async ({ open, touch, look, isPhone }) => {
  const page = await open();
  await page.locator("label.game", { hasText: "pop" })[isPhone ? "tap" : "click"]();
  const level = page.locator(".level").first();
  await page.waitForFunction(() => document.querySelector(".level").getBoundingClientRect().bottom < innerHeight);
  await level.click();
  await boardShown(page);
  await touch(page, [0, 0]);
  await says(page, "You win");
  if (isPhone) await page.setViewportSize({ width: 568, height: 320 });
  await look(page, "end-sideways");
  for (const name of ["Next level", "Play again"]) assert.ok(await isInView(page.getByRole("button", { name })), name);
}, ["--script", popGame()]);

onEachDevice("a board is captioned with a player's name only if it is theirs", async ({ open }) => {
  const page = await open();
  await page.evaluate(() => {
    window.texts = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      if (this.canvas.isConnected) window.texts.add(text);
      fillText.call(this, text, ...place);
    };
  });
  await page.check("input[value=t]");
  await page.getByRole("button", { name: "Against a bot" }).click();
  await boardShown(page);
  await drawn(page);
  assert.ok(!(await page.evaluate(() => [...window.texts])).includes("Bot"));
}, ["--script", script('game.seats = 2 function game:set_up(w) for _ = 1, 3 do w:add_board({ width = 2, height = 2 }) end end function game:play() end')]);
