import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";

import playwright, { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1100, height: 720 } };
export const PHONE = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

const isFirefox = process.env.GRIDSTEP_BROWSER?.startsWith("firefox");
/** The options of a test that needs a finger. */
export const BY_TOUCH = { skip: isFirefox && "Firefox can't be driven as a phone" };

export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

/** `GRIDSTEP_BROWSER=firefox-esr` picks Debian's Firefox, which is driven over WebDriver BiDi. */
export function launchBrowser(name = process.env.GRIDSTEP_BROWSER ?? "chromium") {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  assert.ok(executablePath, `the browser tests need ${name} on the PATH`);
  if (name.startsWith("firefox")) return playwright._bidiFirefox.launch({ executablePath });
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** A page in a profile of its own. The test fails if it throws or asks for anything from elsewhere. */
export async function openPage(t, browser, url, device = DESKTOP) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(60_000);
  const problems = [];
  // Firefox reports a dial that is refused or withdrawn as if the page had thrown.
  context.on("weberror", (error) => /^(Firefox can.t establish|The connection to ws:\S+ was interrupted)/.test(error.error().message) || problems.push(error.error().stack || error.error().message));
  context.on(
    "console",
    (line) => /Content.Security.Policy/.test(line.text()) && problems.push(line.text()),
  );
  context.on("request", (request) => {
    if (new URL(request.url().replace(/^blob:/, "")).hostname !== "127.0.0.1") problems.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Fills in the start page as a player would, and waits for the board. */
export async function startGame(page, game, { seed = "1", seats = 1, ...config } = {}) {
  await page.check(`input[value=${game}]`);
  await page.fill("[name=seed]", seed);
  await page.selectOption("[name=seats]", String(seats));
  if (Object.keys(config).length > 0) await page.click("text=Settings");
  for (const [name, value] of Object.entries(config)) {
    await page.fill(`[name="${name}"]`, [value].flat().join("\n"));
  }
  await page.click("form .primary");
  await boardShown(page);
}

/** The text of the file that `press` saves. Firefox's driver tells of no download, so there it is read from its blob. */
export async function downloaded(page, press) {
  if (!isFirefox) {
    const [download] = await Promise.all([page.waitForEvent("download"), press()]);
    return readFileSync(await download.path(), "utf8");
  }
  await page.evaluate(() => (URL.createObjectURL = (blob) => ((window.saved = blob), "data:,")));
  await press();
  await page.waitForFunction(() => window.saved);
  return page.evaluate(() => window.saved.text());
}

/** Within the page. Firefox's driver would wait for a load. */
export const goBack = (page) => page.evaluate(() => new Promise((resolve) => (addEventListener("hashchange", () => resolve()), history.back())));

export const says = (page, text) => page.getByText(text).first().waitFor();
export const sessionIdOf = (page) => page.evaluate(() => window.gridstep.session.id);

export async function dropFile(page, text, name = "bug.jsonl") {
  await page.locator(".top nav button").or(page.locator(".failure")).first().waitFor();
  await page.evaluate(([content, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], name));
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  }, [text, name]);
}

/** The colour that is drawn in the middle of a cell, as red, green and blue. */
export function colourAt(page, cell) {
  return page.evaluate(async ([x, y]) => {
    await new Promise(requestAnimationFrame);
    const { canvas, views: [view] } = window.gridstep.stage;
    return [...canvas.getContext("2d").getImageData(view.x + (x + 0.5) * view.cell, view.y + (y + 0.5) * view.cell, 1, 1).data.slice(0, 3)];
  }, cell);
}

export function boardShown(page) {
  return page.waitForFunction(
    () => window.gridstep?.stage?.canvas.isConnected && window.gridstep.stage.views.length > 0,
  );
}

/** Where in the window the middle of a cell is drawn. */
export function pointOf(page, cell) {
  return page.evaluate(([x, y]) => {
    const { canvas, views, main } = window.gridstep.stage;
    const view = views.find(({ board }) => board === main) ?? views[0];
    const { left, top } = canvas.getBoundingClientRect();
    return [
      left + (view.x + (x + 0.5) * view.cell) / devicePixelRatio,
      top + (view.y + (y + 0.5) * view.cell) / devicePixelRatio,
    ];
  }, cell);
}

export async function clickCell(page, cell) {
  await page.mouse.click(...(await pointOf(page, cell)));
}

/** Puts a finger down, moves it through the points and keeps it there. Returns how to lift it. */
export async function swipe(page, first, ...rest) {
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    input.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y]) => ({ x, y })),
    });
  await touch("touchStart", first);
  for (const point of rest) await touch("touchMove", point);
  return () => touch("touchEnd");
}

/** From one point of the window to another, with a finger or the mouse. */
export async function dragBetween(page, from, to, byTouch) {
  if (byTouch) return (await swipe(page, from, to))();
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

export const drag = async (page, from, to, byTouch) => dragBetween(page, await pointOf(page, from), await pointOf(page, to), byTouch);

export function pieceAt(page, name, cell, layer = 0) {
  return page.waitForFunction(
    ([piece, at, layer]) => window.gridstep.session.state.at(at, { layer })?.piece === piece,
    [name, cell, layer],
  );
}

export function settled(page) {
  return page.waitForFunction(() => {
    const { state, pending } = window.gridstep.session;
    return state.busy === 0 && pending.length === 0;
  });
}

/** Waits for the drawing, which may be some ticks behind the state, to show what the state holds now. */
export function drawn(page) {
  return page.evaluate(async () => {
    const { session } = window.gridstep;
    const { tick } = session;
    let time;
    do time = await new Promise(requestAnimationFrame);
    while (session.scene(time).tick < tick);
  });
}

export function meter(page, stat, hasText) {
  return page.locator(`[data-stat="${stat}"] .value`, { hasText });
}

/** Remembers every text that the status line shows from now on, however briefly. */
export async function watchStatus(page) {
  await page.evaluate(() => {
    window.statuses = [];
    const note = (changes) =>
      changes.forEach(({ addedNodes }) => window.statuses.push(addedNodes[0]?.textContent));
    new MutationObserver(note).observe(document.querySelector(".status"), { childList: true });
  });
  return (text) => page.waitForFunction((wanted) => window.statuses.includes(wanted), text);
}
