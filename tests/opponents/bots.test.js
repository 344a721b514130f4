import assert from "node:assert/strict";
import { connect } from "gridstep-client";
import { deployed } from "../cluster/support/deployments.js";
import { as, assertVerifies, backendFlags, claimsOf } from "../server/support/backend.js";
import { Peer, download, hit, small } from "../server/support/peer.js";
import { faultyGridstep, served } from "../server/support/program.js";

const playedBy = (peer, bot) => peer.statuses().filter(([, seat, , status]) => seat === bot && status === "applied");

for (const game of ["match3", "dungeon", "blocks", "stack"]) {
  for (const clock of ["realtime", "lockstep"]) {
    served(`a bot plays ${game} at a person's pace, on the ${clock} clock`, async (server) => {
      const hasTurns = ["match3", "dungeon"].includes(game);
      // The person's turns pass by themselves in real time, and by their moves in lockstep.
      const turn_timeout = hasTurns && clock === "realtime" ? 60 : undefined;
      const peer = await Peer.create(server, { game, clock, seats: 2, bots: 1, turn_timeout });
      assert.deepEqual([peer.joined.bots, peer.joined.presence], [[1], ["connected", "connected"]]);
      for (let i = 0; clock === "lockstep" && playedBy(peer, 1).length < 2; i++) {
        if (game === "dungeon") peer.input({ kind: "wait" });
        if (game === "match3") peer.input({ kind: "swap", from: [i % 7, (i / 7) & 7], to: [(i % 7) + 1, (i / 7) & 7] });
        await peer.step(hasTurns ? "settled" : 60 * (i + 1));
      }
      await peer.until(() => playedBy(peer, 1).length >= 2);
      const [[first], [second]] = playedBy(peer, 1);
      assert.ok(second - first >= (hasTurns ? 30 : 6), `ticks ${first} and ${second}`);
      await peer.resign();
      assertVerifies(await download(server, peer.joined, "?frames=1"));
    });
  }
}

deployed("a bot goes on after a crash, and is in the result", async ({ a, b, backend, restart }) => {
  const peer = await Peer.create(a, { game: "blocks", clock: "realtime", seats: 2, bots: 1, ...as("ann") });
  await peer.until(() => playedBy(peer, 1).length > 0);
  await restart();
  const back = await Peer.join(b, peer.joined, { token: peer.joined.token });
  await back.until(() => playedBy(back, 1).length > 0);
  assert.ok(playedBy(back, 1)[0][2] > playedBy(peer, 1).at(-1)[2]);
  await (await Peer.connect(a)).refused({ type: "join", session: peer.joined.session, ...as("eve") }, "session_full", /no seat/);

  assert.deepEqual(claimsOf((await back.resign()).signed_result).bots, [1]);
  assert.deepEqual((await backend.summary(peer.joined)).bots, [1]);
  assertVerifies(await backend.recording(peer.joined));
});

served("bots stop when their people leave, and end when those resign", async (server) => {
  const player = await Peer.create(server, { game: "blocks", clock: "realtime", seats: 2, bots: 1 });
  const watcher = await Peer.join(server, player.joined, { spectate: true });
  await player.ask({ type: "leave" }, "left");
  const left = await watcher.tick();
  const other = await Peer.create(server, { clock: "realtime" });
  while ((await other.tick()) < 30) await new Promise((resolve) => setTimeout(resolve, 50));
  assert.ok((await watcher.tick()) <= left + 1);

  for (const clock of ["realtime", "lockstep"]) {
    const peer = await Peer.create(server, { clock, bots: 2 });
    assert.equal((await peer.resign()).result.reason, "abandoned");
    assertVerifies(await download(server, peer.joined));
  }
});

served("the library's play waits for the bot's turn", async (server) => {
  const session = await (await connect(server.url)).create({ game: "match3", seed: 1, clock: "lockstep", config: small, bots: 1 });
  const seats = [];
  session.on("frame", ({ inputs = [] }) => seats.push(...inputs.map(({ seat }) => seat)));
  await session.play(hit);
  session.leave();
  assert.deepEqual([seats, session.state.stats.turn], [[0, 1], 0]);
});

served("bots need a person, and a token that pins nothing", async (server) => {
  const peer = await Peer.connect(server);
  const create = { type: "create", game: "match3", seats: 2 };
  await peer.refused({ ...create, bots: 2, ...as("ann") }, "bad_message", /bots/);
  for (const claims of [{ seats: 2 }, { seed: 1 }, { config: {} }, { clock: "realtime" }, { rules: 1 }, { turn_timeout: 60 }]) {
    await peer.refused({ ...create, bots: 1, ...as("ann", claims) }, "bad_token", /no bots/);
  }
}, { flags: backendFlags });

served("other sessions go on while a bot thinks", async (server) => {
  const waiting = await Peer.create(server, { game: "brooding", clock: "realtime", bots: 1 });
  waiting.input({ kind: "poke" });
  await server.logs(/the bot broods/);
  // On three threads, one of these is all but sure to share the bot's.
  await Promise.all(Array.from({ length: 40 }, async () => {
    const other = await Peer.create(server, { clock: "realtime", config: small });
    other.input(hit);
    await other.until(() => other.frames.at(-1)?.busy === 0);
  }));
  assert.deepEqual(playedBy(waiting, 1), []);
}, { program: faultyGridstep });
