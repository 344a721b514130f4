import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deployed } from "../cluster/support/deployments.js";
import { Peer, hit, miss, small } from "./support/peer.js";
import { newFile, newFolder, root, run } from "./support/program.js";

deployed("verify runs a store's sessions beside its server, and names those that would differ", async ({ a, store }) => {
  const sessions = [];
  for (const action of [miss, hit]) {
    const peer = await Peer.create(a, { config: small });
    await peer.step(100);
    peer.input(action);
    await peer.step();
    sessions.push(peer);
  }
  await (await Peer.create(a, { game: "jewels" })).resign();
  const verify = (...flags) => run(["verify", ...store.flags, ...flags]);
  assert.deepEqual(verify(), { status: 0, stdout: "3 passed, 0 failed\n", stderr: "" });

  const source = readFileSync(join(root, "docs/examples/match3.lua"), "utf8");
  const changed = newFile(source.replace("POINTS_PER_PIECE = 10", "POINTS_PER_PIECE = 11"), "changed.lua");
  const { status, stdout } = verify("--script", changed);
  assert.equal(status, 1);
  assert.match(stdout, new RegExp(`^FAIL ${sessions[1].joined.session}: tick \\d+: the hashes differ; they agreed after tick 10[01]\\n2 passed, 1 failed\\n$`));

  const passed = (...flags) => parseInt(verify(...flags).stdout);
  assert.deepEqual([passed("--game", "jewels"), passed("--since", "1h"), passed("--until", "1h"), passed("--since", "2999-01-01"), passed("--until", "2999-01-01T00:00:00+01:00")], [1, 3, 0, 0, 3]);
  for (const [flags, cause] of [[["--since", "yesterday"], /--since must be like/], [["--game", "mtach3"], /no game "mtach3"/], [["--update"], /only read/], [[newFolder()], /not both/]]) {
    assert.match(verify(...flags).stderr, cause);
  }
  assert.equal(await sessions[0].step(999), 999);
}, { access: [] });
