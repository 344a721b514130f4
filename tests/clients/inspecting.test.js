// Finding one's way in the viewer and on the support page.
import assert from "node:assert/strict";
import { connect } from "gridstep-client";
import { WITH_ENGINE } from "../device/support/games.js";
import { linesOf } from "../lua/support/scripts.js";
import { adminKey, backendFlags, token } from "../server/support/backend.js";
import { LAYOUT, MATCH } from "./support/boards.js";
import { boardShown, dragBetween, dropFile, pointOf, says } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";

const textOf = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

async function played(server, options, actions, auth) {
  const client = await connect(server.url, { auth });
  const session = await client.create({ seed: "1", clock: "lockstep", ...options });
  for (const action of actions) await session.play(action);
  session.resign();
  await session.finished();
  return { id: session.id, lines: linesOf(await client.recording(session.id, { frames: true })) };
}

onEachDevice("a large board is zoomed and panned, and a search and a link follow the view", async ({ server, open, press, look, isPhone }) => {
  const map = Array.from({ length: 40 }, (_, y) => (y === 0 ? "@" : y === 39 ? ">" : ".").padEnd(59, ".") + (y === 30 ? "k" : "."));
  const { id } = await played(server, { game: "dungeon", config: { map, fog: 3 } }, [{ kind: "move", dir: "right" }]);
  const page = await open(`/#replay=${id}&tick=0`);
  await boardShown(page);
  const viewOf = () => page.evaluate(async () => (await new Promise(requestAnimationFrame), { ...window.gridstep.stage.views[0] }));
  const plain = await viewOf();
  for (let times = 0; times < 2; times++) await press(page, "Zoom in");
  const zoomed = await viewOf();
  assert.ok(zoomed.cell > 2 * plain.cell);
  const { x, y, width, height } = await page.locator(".stage canvas").boundingBox();
  await dragBetween(page, [x + width / 2, y + height / 2], [x + width / 2 - 60, y + height / 2], isPhone);
  assert.ok((await viewOf()).x < zoomed.x);
  await look(page, "viewer-zoomed");

  await page.fill("[name=find]", "move");
  await page.locator(".found button").first().waitFor();
  await page.selectOption("[name=view]", "public");
  await page.waitForURL(/as=public/);
  assert.equal(await page.locator(".found button").count(), await page.evaluate(() => window.gridstep.replay.stream.frames.flatMap(({ events }) => events).filter(({ kind }) => kind === "move").length));
  await page.reload();
  await page.waitForFunction(() => document.querySelector("[name=view]")?.value === "public");
});

onEachDevice("a piece's own events are listed, and only what differs is marked", async ({ server, open, look }) => {
  const { id, lines } = await played(server, { game: "match3", config: { layout: LAYOUT } }, [MATCH]);
  const page = await open(`/#replay=${id}&tick=0`);
  await boardShown(page);
  await page.mouse.click(...(await pointOf(page, [0, 0])));
  await page.locator(".found li", { hasText: "destroy" }).waitFor();
  assert.equal(await page.locator(".found li", { hasText: "applied" }).count(), 0);

  const end = lines.at(-1);
  await dropFile(page, textOf([...lines.slice(0, -1), { ...end, result: { ...end.result, stats: { ...end.result.stats, score: 1 } } }]));
  await says(page, "First difference");
  assert.deepEqual(await page.locator(".recorded mark").allTextContents(), ["score:1"]);

  const late = lines.findLastIndex(({ type, events }) => type === "frame" && events.some(({ kind }) => kind === "destroy"));
  await dropFile(page, textOf(lines.map((line, index) => (index === late ? { ...line, tick: line.tick + 1 } : line))));
  await says(page, `The next is in tick ${lines[late].tick + 1}`);
  await look(page, "viewer-late-frame");
});

onEachDevice("a dropped recording of any length is played on", async ({ open, press }) => {
  const header = { type: "header", format: "gridstep-replay", version: 1, engine: 3, game: "blocks", rules: 1, seed: "1" };
  const inputs = Array.from({ length: 4000 }, (_, n) => ({ type: "input", tick: 1 + (n >> 3), seat: 0, seq: n + 1, action: { kind: n % 2 ? "left" : "right" } }));
  const page = await open();
  await dropFile(page, textOf([header, ...inputs]));
  await page.fill("[name=tick]", "499");
  await page.keyboard.press("Enter");
  await press(page, "Play from here");
  await page.waitForFunction(() => window.gridstep.session?.tick >= 499);
}, [], WITH_ENGINE);

onEachDevice("the support page heeds every field, keeps its form, and names the players", async ({ server, open, press, look }) => {
  const client = await connect(server.url, { auth: () => token({ sub: "ann" }) });
  const session = await client.create({ game: "match3" });
  session.leave();
  const page = await open("/admin/");
  const signIn = async (key) => (await page.fill("input", key), page.keyboard.press("Enter"));
  await signIn("wrong");
  await says(page, "That is not this server's admin key.");
  await press(page, "Give another key");
  await signIn(adminKey);

  const find = async (fields) => {
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
    await press(page, "Find");
  };
  await find({ Session: session.id, Player: "bob" });
  await says(page, "doesn't fit the other fields");
  await find({ Session: "abc", Player: "" });
  await says(page, "There is no such session");
  await look(page, "support-unknown");
  await find({ Session: session.id.slice(0, 8) });
  await press(page, "End");
  await page.locator("dialog", { hasText: "ann" }).waitFor();
  await press(page, "End it");
  await press(page, "View");
  await says(page, "Player 1: ann");
}, backendFlags);
