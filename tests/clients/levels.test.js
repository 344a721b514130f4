import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { linesOf, writeFiles } from "../lua/support/scripts.js";
import { newFolder, root, run, served, startServer } from "../server/support/program.js";
import { boardShown, clickCell, launchBrowser, meter, openPage, settled, startGame } from "./support/browser.js";

test("a pack is played through, and its stars are remembered", async (t) => {
  const project = join(newFolder(), "gems");
  run(["new", project, "--from", "jewels"]);
  const { config } = linesOf(readFileSync(join(root, "replays/jewels/win_with_bonus.jsonl"), "utf8"))[0];
  const level = (name) => JSON.stringify({ ...config, name, jelly: ["....", "....", "..1.", "..2."], stars: [0, 1] });
  writeFiles({ "levels/19.json": level("<b>Last but one</b>"), "levels/20.json": level("Last") }, project);
  const server = await startServer({ flags: ["--script", project] });
  const browser = await launchBrowser();
  const page = await openPage(t, browser, server.url);
  t.after(() => Promise.all([server.stop(), browser.close()]));

  await page.getByRole("button", { name: "19" }).click();
  for (const name of ["<b>Last but one</b>", "Last"]) {
    await page.getByRole("heading", { name, exact: true }).waitFor();
    await boardShown(page);
    await meter(page, "red_left", "3").waitFor();
    for (const cell of [[2, 2], [2, 3]]) await clickCell(page, cell);
    await page.getByText("You win").waitFor();
    if (name !== "Last") await page.getByRole("button", { name: "Next level" }).click();
  }
  await page.getByText("That was the last level.").waitFor();
  await page.getByRole("link", { name: "All games" }).click();
  await page.locator(".level").first().waitFor();
  assert.deepEqual((await page.locator(".level").allTextContents()).slice(-3), ["18", "19★★", "20★★"]);
});

served("a locked jewel says why it stays", async (server, t) => {
  const browser = await launchBrowser();
  const page = await openPage(t, browser, server.url);
  t.after(() => browser.close());
  await startGame(page, "jewels", { layout: ["****", "****"], locks: ["L...", "...."] });
  await settled(page);
  for (const cell of [[0, 0], [1, 0]]) await clickCell(page, cell);
  await page.getByText("match that jewel to free it").waitFor();
});
