// The manual's backup holds no snapshot, which would slow every commit, and its copy is played on.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { Peer } from "../server/support/peer.js";
import { newFolder, root } from "../server/support/program.js";
import { Database, Node, until } from "./support/cluster.js";

const manual = readFileSync(join(root, "docs/cluster.md"), "utf8");

test("a backup that is taken during play is restored", { timeout: 180_000 }, async (t) => {
  const database = new Database();
  const copy = new Database(database);
  t.after(() => Promise.all([database.remove(), copy.remove()]));
  const node = await new Node((await database.start()).url).start();
  t.after(() => node.stop());
  const peer = await Peer.create(node, { game: "blocks", clock: "realtime", config: { height: 64 } });
  peer.input({ kind: "left" });
  await peer.until(() => peer.statuses().length > 0);
  const seen = [...peer.frameLines];

  const [command, ...args] = /^pg_basebackup .*/m.exec(manual)[0].split(" ");
  const argsFor = (folder) => args.map((arg) => ({ URL: database.url, FOLDER: folder })[arg] ?? arg);
  const endless = spawn(command, [...argsFor(newFolder()), "--max-rate=32k", "--wal-method=none"]);
  t.after(() => endless.kill());
  const snapshotsOfCopying = `
    SELECT count(backend_xmin) FROM pg_stat_activity JOIN pg_stat_progress_basebackup USING (pid)
    WHERE phase = 'streaming database files' GROUP BY pid`;
  assert.deepEqual(await until(async () => (await database.query(snapshotsOfCopying))[0]), ["0"]);
  endless.kill();

  await promisify(execFile)(command, [...argsFor(copy.data), "--no-sync"]);
  await node.stop();

  execFileSync("chown", ["-R", `${statSync(database.data).uid}`, copy.data]);
  const restored = await new Node((await copy.start()).url).start();
  t.after(() => restored.stop());
  const again = await Peer.join(restored, peer.joined, { token: peer.joined.token, after: 0 });
  await again.resign();
  assert.deepEqual(again.frameLines.slice(0, seen.length), seen);
});
