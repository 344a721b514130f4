import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasEngine } from "../device/support/games.js";
import { linesOf } from "../lua/support/scripts.js";
import { assertVerifies } from "../server/support/backend.js";
import { Peer, download, hit, miss, small, swap } from "../server/support/peer.js";
import { root } from "../server/support/program.js";
import { boardShown, downloaded, meter, says, settled, startGame } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

const golden = (name) => readFileSync(join(root, `replays/match3/${name}.jsonl`), "utf8");
const atTick = (page, tick) => page.waitForFunction((wanted) => window.gridstep?.transport?.tick === wanted, tick);

async function choose(page, text, name = "game.jsonl") {
  await page.locator("input[type=file]").waitFor({ state: "attached" });
  await page.evaluate(() => delete window.gridstep);
  await page.setInputFiles("input[type=file]", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.waitForFunction(() => window.gridstep?.stage.views.length > 0);
}

async function seek(page, text) {
  await page.fill("[name=tick]", text);
  await page.keyboard.press("Enter");
}

/** A miss in tick 1, a rejection in tick 41 and a hit in tick 51; it ends in tick 801. */
async function played(server) {
  const peer = await Peer.create(server, { config: small });
  for (const [action, until] of [[miss, 40], [swap([0, 0], [3, 3]), 50], [hit, 800]]) {
    peer.input(action);
    await peer.step(until);
  }
  await peer.resign();
  return peer.joined;
}

onEachDevice("a stored or dropped replay plays on from any tick, and is a recording again", async ({ server, open, press, touch }) => {
  const joined = await played(server);
  const page = await open(`/#replay=${joined.session}&tick=45`);
  for (const isDropped of [false, true]) {
    if (isDropped) await choose(page, await download(server, joined));
    if (isDropped) await seek(page, "45");
    await press(page, "Play from here");
    await page.getByRole("button", { name: "Undo" }).waitFor();
    await boardShown(page);
    await touch(page, hit.from, hit.to);
    await meter(page, "moves_left", "29").waitFor();
    // With the engine, a dropped one is played on the device, and the server never hears of it.
    assert.equal(await page.evaluate(() => window.gridstep.session.isOnDevice), isDropped && hasEngine);
    await page.evaluate(() => void window.gridstep.session.resign());
    const text = await downloaded(page, () => press(page, "Download recording"));
    assert.deepEqual(linesOf(text).filter(({ type }) => type === "input").map(({ tick }) => tick < 45), [true, true, false]);
    assertVerifies(text);
    await press(page, "All games");
  }
});

onEachDevice("Undo takes a move back, unless the seed is secret", async ({ open, press, touch, look }) => {
  const page = await open();
  await startGame(page, "match3", small);
  await touch(page, hit.from, hit.to);
  await meter(page, "moves_left", "29").waitFor();
  await look(page, "undo");
  await press(page, "Undo");
  await meter(page, "moves_left", "30").waitFor();
  await settled(page);
  assert.equal(await page.getByRole("button", { name: "Undo" }).count(), 0);
  await press(page, "All games");
  await startGame(page, "match3", { seed: "" });
  assert.equal(await page.getByRole("button", { name: "Undo" }).count(), 0);
});

onEachDevice("a moment is found, and saved as a test", async ({ server, open, press, touch, look }) => {
  const joined = await played(server);
  const page = await open(`/#replay=${joined.session}&tick=0`);
  await says(page, joined.session);
  await says(page, "Game over: Resigned");
  for (const [query, tick] of [["rejected illegal", 41], ["score:30", 69], ["destroy at:[0,3]", 69]]) {
    await seek(page, "0");
    await page.fill("[name=find]", query);
    await page.locator(".found li", { hasText: query.split(/[ :]/)[0] }).first().getByRole("button").click();
    await atTick(page, tick);
  }
  await page.keyboard.press("ArrowRight");
  await atTick(page, 87);

  await seek(page, "0");
  await touch(page, [2, 2]);
  assert.deepEqual(await page.locator(".found button").allTextContents(), ["51", "69"]);
  await look(page, "finder");

  const saved = async (name) => readFileSync(await (await Promise.all([page.waitForEvent("download"), press(page, name)]))[0].path(), "utf8");
  await seek(page, "0:01.5");
  await atTick(page, 90);
  const cut = await saved("Save as a test");
  assertVerifies(cut);
  assert.deepEqual(linesOf(cut).slice(-2).map(({ type, tick }) => [type, tick]), [["frame", 87], ["end", 90]]);
  assert.equal(await saved("Download"), await download(server, joined));
  await seek(page, "soon");
  assert.equal(await page.getAttribute("[name=tick]", "aria-invalid"), "true");

  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await press(page, "Link");
  await press(page, "Copy");
  await says(page, "Copied");
});

onEachDevice("a link finds its tick in a renamed file, and an edited file opens at its difference", async ({ open, look }) => {
  const text = golden("dead_board");
  const page = await open();
  await choose(page, text);
  await says(page, "game.jsonl");
  await seek(page, "30");
  await page.waitForURL(/tick=30/);
  const other = await open(page.url());
  await choose(other, text, "game (1).jsonl");
  await atTick(other, 30);

  const lines = linesOf(text);
  const large = lines.find(({ events }) => events?.length >= 9);
  const edited = () => lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  large.events.at(-1).ticks = 77;
  await choose(page, edited());
  await atTick(page, large.tick);
  assert.deepEqual(await page.locator("mark").allTextContents(), ["ticks:77", "ticks:18"]);
  assert.equal(await page.locator(".huds .hud").count(), 2);
  await page.waitForFunction(() => {
    const [mark, side] = ["mark", "aside"].map((name) => document.querySelector(name).getBoundingClientRect());
    return mark.bottom <= Math.ceil(side.bottom);
  });
  await look(page, "difference");

  large.events.at(-1).ticks = 18;
  large.events.push(...large.events.splice(-2).reverse());
  await choose(page, edited());
  assert.equal(await page.locator(".differs", { hasText: "in another order" }).count(), 4);

  large.events.push(...large.events.splice(-2).reverse());
  lines.splice(lines.indexOf(large) + 1, 0, { ...large, tick: large.tick + 2, events: [] });
  await choose(page, edited());
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  await atTick(page, large.tick + 2);
});

onEachDevice("no width makes the controls overlap, and four seats leave the inspector in view", async ({ open, look, isPhone }) => {
  const page = await open();
  await choose(page, golden("four_seats_resign"));
  await look(page, "four-seats");
  for (const width of isPhone ? [320] : [700, 741, 790, 830, 890, 1100]) {
    await page.setViewportSize({ width, height: isPhone ? 568 : 640 });
    const boxes = await Promise.all([".clock", ".steps", ".transport select"].map((part) => page.locator(part).boundingBox()));
    const overlap = (a, b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    assert.ok(!boxes.some((a) => boxes.some((b) => overlap(a, b)) || a.x + a.width > width), `${width}`);
  }
  const [inspector, side] = [await page.locator(".inspector").boundingBox(), await page.locator("aside").boundingBox()];
  assert.ok(isPhone || inspector.y + 100 < side.y + side.height);
});
