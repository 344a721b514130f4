// The tutorial's first part, with nothing but the .deb's program.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { boardShown, launchBrowser, meter, openPage, pieceAt, startGame } from "../clients/support/browser.js";
import { listen, newFolder, root } from "../server/support/program.js";
import { must, press, unpackDeb, winInBrowser } from "./support/projects.js";

const tutorial = readFileSync(join(root, "docs/tutorial.md"), "utf8");
const [home, PATH] = [newFolder(), newFolder()];
const [program, project] = [join(PATH, "gridstep"), join(home, "coins")];
const shell = (command, cwd) => must("/bin/sh", ["-ec", command], { cwd, env: { PATH } });

before(() => {
  symlinkSync(join(unpackDeb().prefix, "bin/gridstep"), program);
  for (const name of ["bash", "dirname"]) symlinkSync(`/usr/bin/${name}`, join(PATH, name));
  assert.match(tutorial, /```sh\ngridstep new coins --lua\ncd coins\ngridstep serve --script \. --watch\n```/);
  shell("gridstep new coins --lua", home);
});

test("the new project's CI script passes with no compiler on the PATH", () => {
  assert.match(shell(".ci/run", project), /^PASS coins.*\n1 passed, 0 failed\n$/);
  assert.match(readFileSync(join(project, "types/gridstep.lua"), "utf8"), /^---@meta/);
});

test("its game is won in the browser", (t) => winInBrowser(t, program, "coins", ["--script", project]));

test("saving the file plays the same moves under the new script, and a mistake shows with its line", async (t) => {
  const server = await listen(["serve", "--script", project, "--watch", "--port", "0", "--data", newFolder()], program, { PATH });
  const browser = await launchBrowser();
  const page = await openPage(t, browser, server.url);
  t.after(() => Promise.all([server.stop(), browser.close()]));
  const file = join(project, "game.lua");
  const original = readFileSync(file, "utf8");
  const save = (from, to) => writeFileSync(file, original.replace(from, to));
  const mistake = page.locator(".mistake");

  await startGame(page, "coins", { seed: "" });
  await press(page, "ArrowRight", "ArrowDown", "ArrowDown");
  const [, was, is] = /```diff\n- *(.*)\n\+ *(.*)\n```/.exec(tutorial);
  assert.ok(original.includes(was));
  save(was, is);
  await meter(page, "moves_left", "24").waitFor();
  await pieceAt(page, "player", [1, 2]);

  save("local STEP_TICKS = 8", "local STEP_TICKS = = 8");
  await mistake.getByText(/game\.lua:3: unexpected symbol/).waitFor();
  save("world:move(self.player, to,", "world:move(self.player, { x = 9, y = 0 },");
  await mistake.getByText(/game\.lua:\d+: move: \[9, 0\] is off the 7 × 7 board/).waitFor();

  // The moves after the fault come back, and a changed default takes effect.
  save("default = 30", "default = 50");
  await meter(page, "moves_left", "47").first().waitFor();
  await mistake.waitFor({ state: "hidden" });
  await page.reload();
  await boardShown(page);
  await press(page, "ArrowRight");
  await pieceAt(page, "player", [2, 2]);
});
