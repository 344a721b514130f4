// The page with no server.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFile, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { popGame, WITH_ENGINE } from "../device/support/games.js";
import { as, Backend, backendFlags } from "../server/support/backend.js";
import { newFile, newFolder, root, run } from "../server/support/program.js";
import { boardShown, drawn, dropFile, meter, says, settled } from "./support/browser.js";
import { onEachDevice } from "./support/devices.js";
import { firstLevel, SEED } from "./support/jewels.js";

const starsOf = (page, stars) => page.locator(".level small", { hasText: new RegExp(`^★{${stars}}$`) }).first().waitFor();
const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

async function chooseJewels(page) {
  await page.check("input[value=jewels]");
  await page.locator(".level").first().waitFor();
}

onEachDevice("a level is won with the server stopped, and its stars reach another browser", async ({ server, restart, open, press, touch, look }) => {
  const { swaps, result } = firstLevel();
  const page = await open(`/#auth=${as("ann").auth}`);
  await chooseJewels(page);
  await isKept(page);
  await server.stop();

  await page.reload();
  await chooseJewels(page);
  await page.fill("[name=seed]", SEED);
  await look(page, "offline-start");
  await page.locator(".level").first().click();
  for (const [number, swap] of swaps.entries()) {
    await boardShown(page);
    if (number === 1) await look(page, "jewels");
    await touch(page, ...swap);
    await meter(page, "moves_left", new RegExp(`^${14 - number}$`)).waitFor();
    // In mid-cascade.
    if (number === 0) await page.reload();
    await boardShown(page);
    await settled(page);
    await drawn(page);
  }
  await says(page, "You win");
  await look(page, "jewels-won");
  await press(page, "All games");
  await page.reload();
  await says(page, "1 game waits to be uploaded");
  await chooseJewels(page);
  await starsOf(page, result.stats.stars);
  await look(page, "offline-waiting");

  await restart();
  await page.getByText("waits to be uploaded").waitFor({ state: "detached", timeout: 70_000 });
  const elsewhere = await open(`/#auth=${as("ann").auth}`);
  await chooseJewels(elsewhere);
  await starsOf(elsewhere, result.stats.stars);
  assert.deepEqual((await new Backend(server).sessions()).map((summary) => [summary.device, summary.result]), [[true, result]]);
}, backendFlags, WITH_ENGINE);

onEachDevice("a second tab takes a level over, and a tab that closes on the winning move has its stars", async ({ open, press, touch }) => {
  const first = await open();
  await first.check("input[value=pop]");
  await first.locator(".level").nth(1).click();
  await boardShown(first);
  await touch(first, [0, 0]);
  await meter(first, "score", "10").waitFor();
  const second = await first.context().newPage();
  await second.goto(first.url());
  await meter(second, "score", "10").waitFor();
  await says(first, "This seat is open in another window");
  await touch(second, [1, 0]);
  await meter(second, "score", "20").waitFor();
  await second.close();

  await press(first, "All games");
  await first.check("input[value=pop]");
  await starsOf(first, 1);
}, ["--script", popGame()], WITH_ENGINE);

/** A host that knows nothing of Gridstep. */
async function hostUnder(path, folder, t) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const host = createServer(({ url, method }, response) => {
    const file = url.startsWith(path) && method === "GET" && join(folder, url.slice(path.length) || "index.html");
    if (!file) host.strays.push(`${method} ${url}`);
    readFile(file || folder, (error, content) => response.writeHead(error ? 404 : 200, { "Content-Type": types[extname(file || "")] ?? "application/octet-stream" }).end(content));
  });
  await once(Object.assign(host, { strays: [] }).listen(0, "127.0.0.1"), "listening");
  t.after(() => host.close().closeAllConnections());
  return host;
}

onEachDevice("the README's game plays from a published folder, which has the viewer too", async ({ open, press, touch, look }, t) => {
  const script = newFile(/```lua\n(.*?)```/s.exec(readFileSync(join(root, "README.md"), "utf8"))[1], "pop.lua");
  const folder = join(newFolder(), "site");
  const { status, stderr } = run(["publish", "pop", "--script", script, "--out", folder]);
  assert.equal(status, 0, stderr);
  const host = await hostUnder("/any/path/", folder, t);
  const page = await open(`http://127.0.0.1:${host.address().port}/any/path/`);
  await says(page, /Play pop/i);
  await look(page, "published");
  await page.click("form .primary");
  await boardShown(page);
  await touch(page, [0, 0], [3, 3]);
  await meter(page, "score", "2").waitFor();

  const recording = run(["simulate", "pop", "--script", script, "--sessions", "1", "--max-ticks", "30", "--out", join(folder, "out")]);
  assert.equal(recording.status, 0, recording.stderr);
  await press(page, "All games");
  await dropFile(page, readFileSync(join(folder, "out", readdirSync(join(folder, "out"))[0]), "utf8"));
  await press(page, "Play from here");
  await page.waitForFunction(() => window.gridstep.session?.isOnDevice);
  assert.deepEqual(host.strays, []);
}, [], WITH_ENGINE);
