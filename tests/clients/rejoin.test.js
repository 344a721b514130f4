// The client against sockets that the test answers by hand, on a clock that the test moves.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "gridstep-client";

const RETRY_MS = 100;
const PING_MS = 1000;
const TRY_AGAIN = 1013;

const hashAt = (tick) => `hash of ${tick}`;
const frame = (tick, events = []) => ({ type: "frame", tick, events, busy: 0, hash: hashAt(tick) });
function snapshot(tick, hash = hashAt(tick)) {
  return { tick, hash, busy: 0, boards: [], pieces: [], stats: { hash }, running: [] };
}
function joined(tick, hash) {
  const seat = { session: "s", seat: 0, token: "t", seats: 1, clock: "realtime" };
  return { type: "joined", ...seat, snapshot: snapshot(tick, hash) };
}

/** A session that has been sent the frame of tick 10, and a pong of tick 20. */
async function scripted(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sockets = [];
  class WebSocket {
    readyState = 0;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.readyState = 3;
    }
    answer(...messages) {
      if (this.readyState === 0) {
        this.readyState = 1;
        this.onopen();
      }
      for (const message of messages) this.onmessage?.({ data: JSON.stringify(message) });
      return this;
    }
    hangUp(code = TRY_AGAIN) {
      this.onclose({ code });
    }
  }
  const client = await connect("ws://127.0.0.1", { WebSocket, retryMs: RETRY_MS, pingMs: PING_MS });
  const opening = client.create({ game: "any" });
  const socket = sockets[0].answer(joined(0));
  const session = await opening;
  t.after(() => session.leave());
  const seen = { frame: [], snapshot: [], error: [] };
  for (const name of Object.keys(seen)) session.on(name, (it) => seen[name].push(it.tick ?? it.code));
  socket.answer(frame(10), { type: "pong", tick: 20 });

  const waits = [];
  /** The next socket that the client opens, or none within a minute. */
  function dialled() {
    const count = sockets.length;
    for (let wait = 1; wait < 60_000; wait++) {
      t.mock.timers.tick(1);
      if (sockets.length > count) return (waits.push(wait), sockets.at(-1));
    }
  }
  return { client, session, socket, sockets, seen, dialled, waits };
}

const contradictions = {
  "has another hash": joined(20, "another"),
  "is from before the last frame": joined(5, hashAt(0)),
  "is from before the last pong": joined(15, hashAt(10)),
};
for (const [fault, answer] of Object.entries(contradictions)) {
  test(`a rejoin whose snapshot ${fault} closes the session`, async (t) => {
    const { session, socket, seen, dialled } = await scripted(t);
    socket.hangUp();
    const input = session.input({ kind: "wait" });
    const again = dialled().answer(answer, frame(30));

    assert.deepEqual(seen, { frame: [10], snapshot: [], error: ["rules_mismatch"] });
    await assert.rejects(input, { code: "rules_mismatch", message: /hash of 10 at tick 20/ });
    await assert.rejects(session.finished(), { code: "rules_mismatch" });
    assert.equal(session.state.hash, hashAt(10));
    assert.deepEqual(again.sent, [{ type: "join", session: "s", token: "t", after: 20 }]);
    assert.equal(dialled(), undefined);
  });
}

test("a snapshot that was asked for must have the last frame's hash", async (t) => {
  const { session, socket, seen } = await scripted(t);
  const unknown = [{ kind: "hatch" }];
  socket.answer(frame(30, unknown), frame(31), { type: "snapshot", snapshot: snapshot(40, hashAt(31)) });
  assert.deepEqual([session.status, seen.snapshot], ["connected", [40]]);
  socket.answer(frame(50, unknown), { type: "snapshot", snapshot: snapshot(60, "another") });
  assert.deepEqual([session.status, seen.snapshot], ["closed", [40]]);
  assert.deepEqual(seen.error, ["rules_mismatch"]);
});

test("idle ticks and skipped frames are no mismatch", async (t) => {
  const { session, socket, seen, dialled } = await scripted(t);
  socket.hangUp();
  dialled().answer(joined(20, hashAt(10))).hangUp();
  dialled().answer(joined(5000), frame(5001)).hangUp();
  dialled().answer(joined(5001));
  assert.equal(session.status, "connected");
  assert.deepEqual(seen, { frame: [10, 5001], snapshot: [5000], error: [] });
});

test("a busy server is tried ever more seldom, and no frame is lost or doubled", async (t) => {
  t.mock.method(Math, "random", () => 0);
  const { socket, sockets, seen, dialled, waits } = await scripted(t);
  const full = { type: "error", code: "server_full", message: "try again later" };
  socket.hangUp();
  dialled().answer(full);
  dialled().answer(joined(20, hashAt(10)), frame(21), frame(22)).hangUp();
  dialled().answer(joined(22)).hangUp();
  dialled().answer(full);
  dialled().answer(joined(22), frame(23)).hangUp();
  dialled().answer(full);
  dialled().answer(joined(23), frame(24), { type: "pong", tick: 25 }).hangUp();
  dialled().answer(joined(25, hashAt(24)));

  assert.deepEqual(seen, { frame: [10, 21, 22, 23, 24], snapshot: [], error: [] });
  assert.deepEqual(
    sockets.slice(1).map(({ sent }) => sent[0].after),
    [20, 20, 22, 22, 22, 23, 23, 25],
  );
  assert.deepEqual(waits, [50, 100, 200, 400, 800, 1600, 2500, 50]);
});

test("a wait lies at random between half of its length and all of it", async (t) => {
  const draws = t.mock.method(Math, "random", () => 0.5);
  const { socket, dialled, waits } = await scripted(t);
  socket.hangUp();
  const again = dialled().answer(joined(20, hashAt(10)), { type: "pong", tick: 21 });
  draws.mock.mockImplementation(() => 1);
  again.hangUp();
  dialled();
  assert.deepEqual(waits, [75, 100]);
});

test("a dial that fails with an error and no close is made again at once", async (t) => {
  t.mock.method(Math, "random", () => 0);
  const { client, session, socket, sockets, dialled, waits } = await scripted(t);
  socket.hangUp();
  const refused = dialled();
  refused.onerror();
  const accepted = dialled().answer(joined(20, hashAt(10)));
  assert.deepEqual(waits, [50, 100]);

  // Once a socket has opened, its close code is worth waiting for.
  refused.onerror();
  accepted.onerror();
  assert.equal(session.status, "connected");

  const first = client.create({ game: "any" });
  sockets.at(-1).onerror();
  await assert.rejects(first, { code: "unreachable" });
});
