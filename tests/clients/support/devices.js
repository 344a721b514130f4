import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import assert from "node:assert/strict";
import { startServer } from "../../server/support/program.js";
import { BY_TOUCH, DESKTOP, SMALL_PHONE, launchBrowser, openPage, pointOf } from "./browser.js";

let browser;
after(async () => (await browser)?.close());

/**
 * The same test at desktop size, and at 320 px with touch. `open` gives a page in a browser profile of
 * its own. `look` fails if the page spills sideways, and keeps a picture in GRIDSTEP_SCREENSHOTS.
 * `restart` starts the server again. `flags` may be a function, which is called for each of the two.
 */
export function onEachDevice(name, body, flags = [], { skip } = {}) {
  for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: SMALL_PHONE })) {
    test(`${name}, on a ${size}`, { timeout: 120_000, skip: skip || (device.hasTouch && BY_TOUCH.skip) }, async (t) => {
      const given = typeof flags === "function" ? flags() : flags;
      const server = await startServer({ flags: given });
      const restart = async () => {
        await server.stop();
        Object.assign(server, await startServer({ flags: given, data: server.data, port: new URL(server.url).port }));
      };
      t.after(() => server.stop());
      const press = (page, text) => page.getByRole("button", { name: text, exact: true }).or(page.getByRole("link", { name: text, exact: true })).first()[device.hasTouch ? "tap" : "click"]();
      const touch = async (page, ...cells) => {
        for (const cell of cells) await (device.hasTouch ? page.touchscreen.tap(...(await pointOf(page, cell))) : page.mouse.click(...(await pointOf(page, cell))));
      };
      const look = async (page, screen) => {
        const spills = await page.evaluate((width) => [...document.querySelectorAll("button, .button, input, .card")].filter((one) => one.getBoundingClientRect().right > width + 0.5 || (one.matches("button") && one.scrollWidth > one.clientWidth)).map((one) => one.textContent), page.viewportSize().width);
        const folder = process.env.GRIDSTEP_SCREENSHOTS;
        if (folder) mkdirSync(folder, { recursive: true });
        if (folder) await page.screenshot({ path: join(folder, `${screen}-${size}.png`), scale: "css", fullPage: true });
        assert.deepEqual(spills, [], screen);
      };
      const pages = [];
      const open = async (path = "", options = {}) => {
        const page = await openPage(t, await (browser ??= launchBrowser()), path.startsWith("http") ? path : server.url + path, { ...device, ...options });
        page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
        pages.push(page);
        return page;
      };
      try {
        await body({ server, restart, open, press, touch, look, flags: given, isPhone: Boolean(device.hasTouch) }, t);
      } catch (error) {
        // A wait that runs out tells what never came, but not what was there instead.
        for (const page of pages) t.diagnostic(`a page shows ${JSON.stringify(await page.innerText("body", { timeout: 2000 }).catch(String))}`);
        t.diagnostic(`the server logged ${JSON.stringify(server.log())}`);
        throw error;
      }
    });
  }
}
