import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";

import { connect } from "gridstep-client";

import { root, startServer } from "../server/support/program.js";

describe("the games' looks", () => {
  let games;
  before(async () => {
    const server = await startServer();
    games = await (await connect(server.url)).games();
    await server.stop();
  });

  test("have a control for every action of a player's, and no key twice", () => {
    for (const { actions, look } of games) {
      const bound = new Set(look.controls.map(({ action }) => action.kind));
      assert.deepEqual(bound, new Set(actions.filter(({ backend }) => !backend).map(({ kind }) => kind)));
      const keys = look.controls.flatMap((control) => control.keys);
      assert.equal(new Set(keys).size, keys.length);
    }
  });

  test("tell their pieces apart by more than colour", () => {
    for (const { name, look } of games) {
      const named = look.skins.filter(({ piece, when }) => piece && !when);
      const forms = named.map(({ shape, mark, sheet, label, frame }) => `${shape} ${mark} ${sheet} ${label} ${frame}`);
      assert.equal(new Set(forms).size, forms.length, name);
    }
  });

  test("have square frames, in inks that they list, for every clip", () => {
    const skins = games.flatMap(({ look }) =>
      [...look.skins, look.floor].filter((skin) => skin?.sheet).map((skin) => [skin, look.inks]),
    );
    assert.ok(skins.length > 0);
    for (const [{ piece, sheet, clips = [] }, inks] of skins) {
      const rows = sheet
        .trim()
        .split("\n")
        .map((line) => line.trim().split(/ +/));
      const pattern = new RegExp(`^[.*${Object.keys(inks).join("")}]{${rows.length}}$`);
      for (const row of rows.flat()) assert.match(row, pattern, piece);
      const last = Math.max(0, ...clips.flatMap(({ frames }) => frames));
      assert.ok(
        rows.every((row) => row.length > last),
        piece,
      );
    }
  });

  test("are all that a client knows of them", () => {
    const names = new RegExp(`["'\`.](${games.map(({ name }) => name).join("|")})\\b`);
    for (const folder of ["clients/js/src", "clients/web"]) {
      const files = readdirSync(join(root, folder), { recursive: true }).filter((file) =>
        file.endsWith(".js"),
      );
      assert.ok(files.length > 0);
      for (const file of files)
        assert.doesNotMatch(readFileSync(join(root, folder, file), "utf8"), names, file);
    }
  });
});
