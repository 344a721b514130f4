// A node exits if its database is away when it starts, so the unit must go on starting it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gridstep, newFile, root } from "../server/support/program.js";

const unit = readFileSync(join(root, "docs/examples/gridstep.service"), "utf8");

test("the systemd unit never gives up", () => {
  assert.match(unit, /^Restart=always$/m);
  assert.match(unit, /^StartLimitIntervalSec=0$/m);
});

const hasSystemd = spawnSync("systemd-analyze", ["--version"]).status === 0;
test("systemd knows each of the unit's settings, in its section", { skip: !hasSystemd }, () => {
  const file = newFile(unit.replace("/usr/bin/gridstep", gridstep), "gridstep.service");
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", file], { encoding: "utf8" });
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /gridstep\.service/);
});
