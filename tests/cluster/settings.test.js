// The settings that mean nothing to a node.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { newFolder } from "../server/support/program.js";
import { Database, Node } from "./support/cluster.js";

test("a node says that it ignores --data and --sync", { timeout: 120_000 }, async (t) => {
  const database = await new Database().start();
  t.after(() => database.remove());
  const data = newFolder();
  const node = await new Node(database.url, ["--data", data, "--sync", "full"]).start();
  await node.stop("SIGTERM");
  assert.match(node.log(), /warning --data is ignored with --store/);
  assert.match(node.log(), /warning --sync is ignored with --store/);
  assert.deepEqual(readdirSync(data), []);
});
