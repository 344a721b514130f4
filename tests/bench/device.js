// Play on a device, and what its uploads cost the server.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { boardShown, drag, drawn, launchBrowser, settled } from "../clients/support/browser.js";
import { secretFile, token } from "../server/support/backend.js";
import { root } from "../server/support/program.js";
import { gridstep, verify } from "./measures.js";
import { driverCore, newFolder, serverCore, start, startServer } from "./processes.js";

const serve = (...flags) => startServer([gridstep, "serve", "--port=0", "--threads=1", `--data=${newFolder()}`, ...flags]);

/** The bot's sessions of level 10, in a folder. */
async function recordJewels(sessions) {
  const folder = newFolder();
  await start(driverCore, [gridstep, "simulate", "jewels", "--config", join(root, "core/games/jewels/levels/10.json"), `--sessions=${sessions}`, `--out=${folder}`]).succeeds();
  return folder;
}

export async function uploads(count) {
  const folder = await recordJewels(count);
  const server = await serve(`--jwt-secret-file=${secretFile}`);
  const requests = readdirSync(folder).flatMap((name) => [
    ...["--next", "--fail-with-body", "--header", `Authorization: Bearer ${token({ sub: name })}`],
    ...["--data-binary", `@${join(folder, name)}`, `${server.url}/me/sessions`],
  ]);
  const began = performance.now();
  // As many at once as one address may send.
  await start(driverCore, ["curl", "--no-progress-meter", "--fail-early", "--parallel", "--parallel-immediate", "--parallel-max", 2, ...requests.slice(1)]).succeeds();
  const seconds = (performance.now() - began) / 1000;
  await server.stop();
  return { perSecond: count / seconds, ratio: (await verify({ file: folder })).seconds / seconds };
}

export async function engineFigures(moves) {
  // Node compiles WebAssembly on other threads, as a phone would on its other cores.
  const { stdout } = await start(`${driverCore},${serverCore}`, [process.execPath, join(root, "tests/bench/engine.js"), await recordJewels(Math.ceil(moves / 12))]).succeeds();
  const engine = join(root, "build/engine");
  const files = ["engine.wasm", ...readdirSync(join(engine, "src")).filter((name) => name.endsWith(".js")).map((name) => `src/${name}`)];
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(engine, name)), { level: 9 }).length, 0);
  return { ...JSON.parse(stdout), kilobytes: bytes / 1000 };
}

/** The most drawn frames from a swipe's pointer event to one in which its jewel has moved. */
export async function firstMotion(swipes) {
  const [server, browser] = await Promise.all([serve(), launchBrowser()]);
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.check("input[value=jewels]");
    await page.locator(".level").nth(9).click();
    await boardShown(page);
    await page.evaluate(() => {
      const { stage, session } = window.gridstep;
      const [draw, input] = [stage.draw.bind(stage), session.input.bind(session)];
      let frames;
      window.motions = [];
      session.input = (...given) => ((frames = 0), input(...given));
      stage.draw = (scene, ...rest) => {
        draw(scene, ...rest);
        if (frames === undefined) return;
        ++frames;
        if (scene.pieces.some(({ x }) => !Number.isInteger(x))) frames = void window.motions.push(frames);
      };
    });
    for (let count = 1; count <= swipes && !(await page.evaluate(() => window.gridstep.session.ended)); count++) {
      await drag(page, [3, 1], [4, 1]);
      await page.waitForFunction((count) => window.motions.length === count, count);
      await settled(page);
      await drawn(page);
    }
    return Math.max(...(await page.evaluate(() => window.motions)));
  } finally {
    await Promise.all([server.stop(), browser.close()]);
  }
}
