import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { newFile, root, run } from "./support/program.js";

const cellar = join(root, "tests/proto/tiled/maps/cellar.tmx");

test("import prints a config that the dungeon plays", () => {
  const { status, stdout, stderr } = run(["import", cellar]);
  assert.deepEqual([status, stderr], [0, ""]);
  const config = JSON.parse(stdout);
  assert.deepEqual(config, { map: ["#######", "#@kED.#", "#~~##>#", "#######"] });

  const header = { type: "header", format: "gridstep-replay", version: 1, game: "dungeon" };
  const recording = newFile(JSON.stringify({ ...header, rules: 1, seed: "1", seats: 1, config }));
  assert.match(run(["replay", "--board", recording]).stdout, /^#@keD\.#$/m);
});

test("--solid takes one layer each time, and warnings stay off stdout", () => {
  const { stdout, stderr } = run(["import", "--solid", "Ground", cellar, "--solid", "Walls"]);
  assert.deepEqual(JSON.parse(stdout).map, ["#######", "#@kED##", "#####>#", "#######"]);
  assert.match(stderr, /^warning: the player at \[1, 1\] is inside a wall/);
});

test("an unknown layer is a wrong call", () => {
  const { status, stdout, stderr } = run(["import", cellar, "--solid", "Trees"]);
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /cellar\.tmx: no tile or object layer is named "Trees".*"Walls"/);
});
