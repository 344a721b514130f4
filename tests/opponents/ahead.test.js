import assert from "node:assert/strict";
import { deployed } from "../cluster/support/deployments.js";
import { as } from "../server/support/backend.js";
import { Peer } from "../server/support/peer.js";
import { newFile, run } from "../server/support/program.js";

deployed("a match is ahead only if all ask for it; a backend and an entrant can ask too", async ({ a, b, backend }) => {
  const matched = async (pool, ...wishes) => {
    const peers = await Promise.all([a, b].map((node) => Peer.connect(node)));
    for (const [n, peer] of peers.entries()) {
      await peer.ask({ type: "match", game: "match3", pool, ahead: wishes[n], ...as(`${pool} ${n}`) }, "queued");
    }
    return (await peers[0].expect("joined")).ahead;
  };
  assert.deepEqual([await matched("all", true, true), await matched("one", true, false)], [true, undefined]);

  const made = await backend.ask("POST /admin/sessions", { game: "match3", ahead: true, players: ["ann"] });
  assert.equal((await Peer.join(a, made, as("ann"))).joined.ahead, true);
  await backend.ask("PUT /admin/contests/c", { game: "match3", closes_at: new Date(Date.now() + 600_000).toISOString() });
  assert.equal((await Peer.enter(a, { type: "create", contest: "c", ahead: true, ...as("ann") })).joined.ahead, true);
});

deployed("views that were sent ahead survive a failover", async ({ a, b, backend, restart }) => {
  const config = { map: ["@....E.>"], fog: 2, ticks: { move: 50 } };
  const peer = await Peer.create(a, { game: "dungeon", clock: "realtime", ahead: true, config, ...as("ann") });
  peer.input({ kind: "move", dir: "right" });
  await peer.until(() => peer.frames.at(-1)?.busy === 0);
  await restart();
  const back = await Peer.join(b, peer.joined, { token: peer.joined.token, after: 0 });
  await back.until(() => back.frames.length === peer.frames.length);
  assert.deepEqual([back.joined.ahead, back.frameLines], [true, peer.frameLines]);
  const replayed = run(["replay", "--seat", "0", newFile(await backend.recording(peer.joined))]).stdout;
  assert.equal(replayed, `${peer.frameLines.join("\n")}\n`);
});
