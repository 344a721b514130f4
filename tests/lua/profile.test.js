import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../server/support/program.js";
import { script } from "./support/scripts.js";

const folder = script(
  `local work = require("work")
  function game:play(world)
    work.sum(1)
    if world:add_stat("score", 1) == 100 then world:finish("won", { 0 }) end
  end`,
  {
    "work.lua": `local work = {}
      function work.sum(depth)
        if depth < 3 then return 1 + work.sum(depth + 1) end
        local sum = 0 for n = 1, 20000 do sum = sum + n % 7 end
        return sum
      end
      return work`,
  },
);
const simulate = (...flags) => run(["simulate", "t", "--script", folder, "--sessions", "10", ...flags]);

test("--profile names the function and the line that do the work, and their callers", () => {
  const { status, stdout } = simulate("--profile");
  assert.equal(status, 0);
  assert.ok(stdout.startsWith(simulate().stdout));
  assert.match(stdout, /own +total +function\n *[\d.]+% +[\d.]+% +work\.lua:2 +function work\.sum\(depth\)\n/);
  assert.match(stdout, /own +total +line\n *[\d.]+% +[\d.]+% +work\.lua:4 +local sum = 0 for/);
  // A function that calls itself counts once in each sample.
  assert.match(stdout, / 100\.0% +game\.lua:3 +function game:play\(world\)\n/);
  for (const [, share] of stdout.matchAll(/([\d.]+)%/g)) assert.ok(Number(share) <= 100);
});

test("beside --json, it goes to standard error", () => {
  const { stdout, stderr } = simulate("--profile", "--json");
  assert.equal(JSON.parse(stdout).sessions, 10);
  assert.match(stderr, /work\.lua:4/);
});

test("it is refused for a game in C++", () => {
  const { status, stderr } = run(["simulate", "match3", "--profile"]);
  assert.equal(status, 2);
  assert.match(stderr, /--profile is for games in Lua/);
});
