import assert from "node:assert/strict";
import { deployed } from "../cluster/support/deployments.js";
import { as, assertVerifies } from "./support/backend.js";
import { Peer, download, hit, miss, small } from "./support/peer.js";
import { served } from "./support/program.js";

const playOn = (server, from, more) => Peer.enter(server, { type: "create", from, clock: "lockstep", ...more });

async function twoMoves(server, more) {
  const peer = await Peer.create(server, { config: small, ...more });
  peer.input(miss);
  await peer.step(40);
  peer.input(hit);
  await peer.step(600);
  return peer;
}

deployed("a session plays on from another, and has no signed result", async ({ a, b, backend, restart }) => {
  const original = await twoMoves(a, as("ann"));
  const { session } = original.joined;
  const before = await backend.recording(original.joined);
  const copy = await playOn(b, { session, tick: 10 }, as("bob"));
  const { snapshot, last_seq, secret_seed, seat } = copy.joined;
  assert.deepEqual([snapshot.tick, snapshot.hash, snapshot.running.length], [10, original.frames[0].hash, 1]);
  assert.deepEqual([last_seq, secret_seed, seat], [1, false, 0]);

  await restart();
  const back = await Peer.join(a, copy.joined, { token: copy.joined.token });
  await back.step(40);
  back.input(hit);
  await back.step(600);
  assert.deepEqual(back.frameLines, original.frameLines.slice(1));
  assert.equal((await back.resign()).signed_result, undefined);
  const summary = await backend.summary(copy.joined);
  assert.deepEqual([summary.from, summary.players, summary.signed_result], [{ session, tick: 10 }, ["bob"], undefined]);
  assertVerifies(await backend.recording(copy.joined));
  assert.equal(await backend.recording(original.joined), before);

  const peer = await Peer.connect(b);
  const from = { session, tick: 1 };
  await peer.refused({ type: "create", from, ...as("cy", { seed: "x" }) }, "bad_token", /gets no `from`/);
  await peer.refused({ type: "create", from, ...as("cy", { game: "stack" }) }, "bad_token", /for the game "stack"/);
  await peer.refused({ type: "create", from }, "bad_token", /there is none/);
  const foggy = await Peer.create(a, { game: "dungeon", seed: undefined, seats: 2, config: { fog: 2 }, ...as("ann") });
  await backend.ask(`POST /admin/sessions/${foggy.joined.session}/end`);
  await peer.refused({ type: "create", from: { session: foggy.joined.session, tick: 0 }, ...as("cy") }, "not_allowed", /has secrets/);
});

served("playing on is refused past the end, and where a download would be", async (server) => {
  const [original, peer] = [await twoMoves(server, { seed: undefined }), await Peer.connect(server)];
  const from = (tick, more) => ({ type: "create", from: { session: original.joined.session, tick, ...more } });
  await peer.refused(from(1), "not_allowed", /seed is secret/);
  await peer.refused(from(1, { reload: true }), "not_allowed", /needs serve --watch/);
  const { tick } = await original.resign();
  await peer.refused(from(tick), "bad_message", new RegExp(`ended in tick ${tick}`));
  await peer.refused(from(41), "rate_limited", /limit of 1 commands/);
  await peer.refused({ ...from(1), seed: "1" }, "bad_message", /either from or seed/);
  await peer.refused({ ...from(1), bots: 1 }, "bad_message", /bots must be from 0 to 0/);
  await peer.refused(from(1, { session: "none" }), "unknown_session", /no session/);
  assert.equal((await peer.ask(from(40), "joined")).clock, "realtime");
}, { flags: ["--max-copied-commands", "1"] });

served("a recording plays on too, with bots in its other seats and no key kept down", async (server) => {
  const original = await Peer.create(server, { seats: 2, bots: 1, config: small });
  original.input(miss, { repeat: true });
  await original.step(300);
  const recording = await download(server, original.joined, "?frames=1");
  const peer = await Peer.connect(server);
  await peer.refused({ type: "create", from: { recording, tick: 301 } }, "bad_message", /has only reached tick 300/);
  await peer.refused({ type: "create", from: { recording: "{}", tick: 1 } }, "bad_message", /recording can't be read: line 1/);

  const copy = await playOn(server, { recording, tick: 5 }, { bots: 1 });
  await copy.step(1200);
  assert.deepEqual(copy.statuses().map(([, seat, seq]) => [seat, seq]), [[1, 1]]);
  assertVerifies(await download(server, copy.joined));
});
