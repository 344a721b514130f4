// A game's own pictures and sounds, on the page.
import assert from "node:assert/strict";
import { eventually } from "../server/support/program.js";
import { artFolder, artGame, BLUE, GREEN, png, RED } from "./support/assets.js";
import { boardShown, colourAt, drawn, pieceAt, says, sessionIdOf, settled, startGame } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

const heard = (page) => page.evaluate(() => window.gridstep.speaker.played);
const shows = (page, cell, colour) => eventually(async () => `${await colourAt(page, cell).catch(() => "")}` === `${colour}`);

onEachDevice("pictures are drawn and sounds played, unless they are muted", async ({ open, press, touch, look }) => {
  const page = await open("", { reducedMotion: "reduce" });
  await startGame(page, "t");
  await shows(page, [0, 0], RED);
  assert.deepEqual(await colourAt(page, [2, 0]), BLUE);
  await press(page, "Mute");
  await page.reload();
  await boardShown(page);
  await touch(page, [3, 0]);
  await pieceAt(page, "walker", [1, 0]);
  await settled(page);
  await drawn(page);
  assert.deepEqual(await heard(page), []);
  await look(page, "muted");

  await press(page, "Mute");
  await touch(page, [3, 0]);
  await page.waitForFunction(() => window.gridstep.speaker.played.length > 0);
  assert.deepEqual(await heard(page), ["step.wav"]);
  assert.equal(await page.evaluate(async () => (await import("./web/draw/effects.js")).shakeOf([{ age: 1, effect: { shake: true } }])), 0);
}, ["--script", artFolder()]);

onEachDevice("an old session is drawn and controlled as it was played", async ({ restart, open, touch, press, flags }) => {
  const page = await open();
  await startGame(page, "t");
  const id = await sessionIdOf(page);
  artFolder({ "game.lua": artGame({ piece: "runner" }).replaceAll(/\bgo\b/g, "run"), "assets/art/sheet.png": png(GREEN, RED) }, flags[1]);
  await restart();
  await page.reload();
  await shows(page, [0, 0], RED);
  await touch(page, [3, 0]);
  await shows(page, [1, 0], RED);
  await shows(await open(`/#replay=${id}&tick=0`), [0, 0], RED);

  await press(page, "All games");
  await startGame(page, "t");
  await shows(page, [0, 0], GREEN);
}, () => ["--script", artFolder()]);

onEachDevice("--watch follows a picture, and names one that is broken", async ({ open, touch, look, flags }) => {
  const page = await open();
  await startGame(page, "t");
  await touch(page, [3, 0]);
  await shows(page, [1, 0], RED);
  artFolder({ "assets/back.png": png(BLUE).subarray(0, 40) }, flags[1]);
  await says(page, /back\.png.* is damaged/);
  await look(page, "broken-asset");
  artFolder({ "assets/art/sheet.png": png(GREEN, RED) }, flags[1]);
  await shows(page, [1, 0], GREEN);
  artFolder({ "game.lua": artGame({ look: '{ piece = "walker", frame = 2 }' }) }, flags[1]);
  await says(page, "assets/art/sheet.png has no frame 2");
}, () => ["--script", artFolder(), "--watch"]);
