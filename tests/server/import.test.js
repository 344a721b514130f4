import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { newFile, root, run } from "./support/program.js";

const cellar = join(root, "tests/proto/tiled/maps/cellar.tmx");

test("import prints a config that the dungeon plays", () => {
  const { status, stdout, stderr } = run(["import", cellar]);
  assert.equal(status, 0);
  assert.equal(
    stderr,
    'note: layer "Ground" makes walls of 1 tile, because of the property "collides" of the tile\n' +
      'note: layer "Walls" makes walls of 20 tiles, because of the name of the layer\n',
  );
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

const tmx = (body) =>
  newFile(`<map width="3" height="1" tilewidth="8" tileheight="8">${body}</map>`, "map.tmx");
const layer = (name, inside = "") =>
  `<layer name="${name}" width="3" height="1">${inside}<data encoding="csv">0,1,0</data></layer>`;
const tileset = (inside) => `<tileset firstgid="1" tilewidth="8" tileheight="8">${inside}</tileset>`;
const rowOf = (...args) => JSON.parse(run(["import", ...args]).stdout).map[0];

const shadows = '<properties><property name="collides" type="bool" value="false"/></properties>';
const shape = '<tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>';
for (const [what, body, row] of [
  ["a property outranks a name", layer("Wall shadows", shadows), "@.."],
  ["a collision shape makes a wall", tileset(shape) + layer("Rocks"), "@#."],
  ["a group's name makes walls", `<group name="Walls">${layer("Rocks")}</group>`, "@#."],
  ["a tileset's offset moves them", tileset('<tileoffset x="8" y="0"/>') + layer("Walls"), "@.#"],
]) {
  test(what, () => assert.equal(rowOf(tmx(body)), row));
}

test("a class's default comes from the project beside the map, or from --project", () => {
  const rock = { name: "Rock", type: "class", members: [{ name: "solid", value: true }] };
  const project = newFile(JSON.stringify({ propertyTypes: [rock] }), "game.tiled-project");
  const map = tmx(tileset('<tile id="0" type="Rock"/>') + layer("Ground"));
  assert.match(run(["import", map]).stderr, /^warning: found no project .*--project.*"Rock"/);
  assert.equal(rowOf(map, "--project", project), "@#.");
  assert.equal(run(["import", map, "--project", ""]).status, 2);
  copyFileSync(project, join(dirname(map), "game.tiled-project"));
  assert.equal(rowOf(map), "@#.");
});

test("an unknown layer is a wrong call", () => {
  const { status, stdout, stderr } = run(["import", cellar, "--solid", "Trees"]);
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /cellar\.tmx: no tile layer, object layer or group is named "Trees".*"Walls"/);
});
