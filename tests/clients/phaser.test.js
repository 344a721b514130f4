import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { hasEngine } from "../device/support/games.js";
import { newFolder, root } from "../server/support/program.js";
import { dragBetween, says } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

// As after `npm install` in that folder.
const site = newFolder();
cpSync(join(root, "docs/examples/phaser"), site, { recursive: true });
cpSync(join(root, "node_modules/phaser/dist/phaser.esm.min.js"), join(site, "node_modules/phaser/dist/phaser.esm.min.js"));

/** The two points of a swap that makes a run. */
function findSwipe(page) {
  return page.evaluate(() => {
    const { session: { state }, cell, game } = window.scene;
    const box = game.canvas.getBoundingClientRect();
    const pointOf = ([x, y]) => [box.left + ((x + 0.5) * cell * box.width) / 720, box.top + ((y + 0.5) * cell * box.width) / 720];
    for (const { at: [x, y], piece } of state.pieces.values()) {
      for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
        const fits = (...cells) => cells.every((at) => state.at(at)?.piece === piece);
        const [toX, toY] = [x + dx, y + dy];
        const side = (steps) => [toX + dy * steps, toY + dx * steps];
        if (fits([toX + dx, toY + dy], [toX + 2 * dx, toY + 2 * dy]) || [[1, -1], [1, 2], [-1, -2]].some((pair) => fits(...pair.map(side)))) return [[x, y], [toX, toY]].map(pointOf);
      }
    }
  });
}

onEachDevice("the Phaser example plays jewels, online and on the device", async ({ server, open, press, look, isPhone }) => {
  const page = await open();
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  for (const isOnDevice of hasEngine ? [false, true] : [false]) {
    assert.ok(!fetched.some((url) => url.includes("engine")));
    await page.setChecked("[name=device]", isOnDevice);
    await press(page, "Play");
    await says(page, "moves left: 15");
    if (isOnDevice) await server.stop();
    await page.evaluate(() => {
      window.heard = [];
      window.scene.sound.play = (name) => window.heard.push(window.scene.cache.audio.exists(name) && name);
    });
    await dragBetween(page, ...(await findSwipe(page)), isPhone);
    await says(page, "moves left: 14");
    await page.waitForFunction(() => window.heard.includes("swap") && window.heard.includes("match"));
    assert.equal(await page.evaluate(() => window.scene.session.isOnDevice), isOnDevice);
    await look(page, "phaser");
  }
}, ["--www", site]);
