import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

test("every benchmark still runs, and gives a figure", () => {
  const bench = fileURLToPath(new URL("bench.js", import.meta.url));
  const table = execFileSync(process.execPath, [bench, "--smoke"], { encoding: "utf8" });
  for (const measure of ["CPU per move", "6,000", "nobody", "heavy", "spectators", "verify", "replaying jewels", "blocks", "PostgreSQL", "tickets", "word list", "30th move", "deadlines"]) {
    assert.match(table, new RegExp(`${measure}.* {2}\\d`));
  }
  assert.doesNotMatch(table, /NaN/);
});
