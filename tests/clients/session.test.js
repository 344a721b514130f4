import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, describe, test } from "node:test";

import { connect } from "gridstep-client";
import { WebSocketServer } from "ws";

import { startServer } from "../server/support/program.js";
import { LAYOUT, MATCH, MISS, piecesOf, until } from "./support/boards.js";
import { startNetwork } from "./support/network.js";

const MATCH3 = { game: "match3", seed: "1", config: { layout: LAYOUT } };
const LOCKSTEP = { ...MATCH3, clock: "lockstep" };

describe("a session", { timeout: 120_000 }, () => {
  let server, client;
  before(async () => {
    server = await startServer();
    client = await connect(server.url);
  });
  after(() => server.stop());

  /** Leaves the session when the test ends, since it would reconnect for ever. */
  async function opened(t, opening) {
    const session = await opening;
    t.after(() => session.leave());
    return session;
  }

  async function overNetwork(t, options, settings = {}) {
    const network = await startNetwork(server.url);
    t.after(() => network.close());
    const distant = await connect(network.url, { retryMs: 5, ...settings });
    return { network, session: await opened(t, distant.create(options)) };
  }

  async function interrupt(network, session, cut = network.cut()) {
    await cut;
    await until(session, "status", () => session.status === "reconnecting");
    network.mend();
  }

  test("resolves each input with its outcome", async (t) => {
    const session = await opened(t, client.create(LOCKSTEP));
    const outcomes = [session.input(MATCH), session.input({ ...MISS, to: [3, 3] })];
    await session.step(1);
    assert.deepEqual(
      session.pending.map(({ seq, held }) => [seq, held]),
      [[2, true]],
    );
    const tick = await session.step();
    assert.deepEqual(await Promise.all(outcomes), [
      { seq: 1, status: "applied", tick: 1 },
      { seq: 2, status: "rejected", reason: "illegal", tick },
    ]);
    assert.equal(session.state.stats.moves_left, 29);
  });

  test("names the cause of a mistake, and plays on", async (t) => {
    await assert.rejects(client.create({ game: "chess" }), { code: "unknown_game" });
    await assert.rejects(client.recording("nope"), { code: "unknown_session" });
    await assert.rejects(connect("localhost:8080"), /must start with http/);
    const session = await opened(t, client.create(LOCKSTEP));
    await assert.rejects(session.input({ kind: "swap" }), { code: "bad_action", message: /from/ });
    await assert.rejects(session.step(3601), { code: "bad_message", message: /3600/ });
    await assert.rejects(client.join(session.id), { code: "session_full" });
    const spectator = await opened(t, client.watch(session.id));
    await assert.rejects(spectator.input(MATCH), { code: "not_allowed" });
    assert.equal((await session.play(MATCH)).status, "applied");
    session.leave();
    await assert.rejects(session.input(MATCH), { code: "closed" });
  });

  const plays = {
    match3: (n) => ({ kind: "swap", from: [n % 7, (n * 3) % 8], to: [(n % 7) + 1, (n * 3) % 8] }),
    dungeon: (n) => ({ kind: "move", dir: ["left", "up", "right", "down"][(n >> 2) % 4] }),
    stack: (n) => (n % 20 ? { kind: "swap", at: [n % 5, 11 - (n % 4)] } : { kind: "raise" }),
    blocks: (n) => ({ kind: ["left", "rotate_cw", "hold", "right", "soft_drop"][n % 5] }),
  };
  for (const [game, action] of Object.entries(plays)) {
    test(`keeps a copy of ${game} that equals the server's`, async (t) => {
      const session = await opened(t, client.create({ game, seed: "3", clock: "lockstep" }));
      for (let n = 0; n < 60 && !session.ended; n++) {
        await Promise.all([
          session.input(action(n)),
          session.step(),
          session.step(session.tick + 25),
        ]);
      }
      const fresh = await opened(t, client.watch(session.id));
      assert.ok(session.tick > 200);
      assert.deepEqual(piecesOf(session.state), piecesOf(fresh.state));
      assert.deepEqual(session.state.stats, fresh.state.stats);
    });
  }

  test("plays the same lockstep game wherever the connection is lost", async (t) => {
    const playOut = async (session) => {
      const answers = [
        session.input(MATCH),
        session.step(),
        session.input(MISS),
        session.step(400),
      ];
      return { answers: await Promise.all(answers), hash: session.state.hash };
    };
    const expected = await playOut(await opened(t, client.create(LOCKSTEP)));
    for (const moment of ['"swap"', '"destroy"', '"stepped"', '"seq":2', '"tick":400', "unsent"]) {
      const { network, session } = await overNetwork(t, LOCKSTEP);
      const ticks = [];
      session.on("frame", ({ tick }) => ticks.push(tick));
      if (moment === "unsent") network.swallow("up");
      const cut = moment === "unsent" ? undefined : network.cutAt(moment);
      const played = playOut(session);
      await interrupt(network, session, cut);
      assert.deepEqual(await played, expected, moment);
      assert.deepEqual(
        ticks,
        [...new Set(ticks)].sort((a, b) => a - b),
        moment,
      );
    }
  });

  test("resumes a real-time cascade, with input made while offline", async (t) => {
    const { network, session } = await overNetwork(t, MATCH3);
    session.on("snapshot", () => assert.fail("the missed frames were skipped"));
    const cut = network.cutAt('"destroy"');
    const first = session.input(MATCH);
    await interrupt(network, session, cut);
    const outcomes = await Promise.all([first, session.input(MISS)]);
    assert.deepEqual(
      outcomes.map(({ status }) => status),
      ["applied", "applied"],
    );
    await until(session, "frame", () => session.state.busy === 0);
    const fresh = await opened(t, client.watch(session.id));
    assert.deepEqual(piecesOf(session.state), piecesOf(fresh.state));
    assert.equal((await client.recording(session.id)).match(/"type":"input"/g).length, 2);
  });

  test("sends a lost cancel and a lost resignation again", async (t) => {
    const { network, session } = await overNetwork(t, LOCKSTEP);
    const [, held] = [session.input(MATCH), session.input(MISS)];
    await session.step(1);
    network.swallow("up");
    session.cancel();
    session.resign();
    await interrupt(network, session);
    assert.equal((await held).reason, "cancelled");
    assert.equal((await session.finished()).result.reason, "resigned");
    assert.equal((await session.input(MATCH)).reason, "ended");
  });

  test("fails an input whose refusal was lost", async (t) => {
    const { network, session } = await overNetwork(t, LOCKSTEP);
    const spectator = await opened(t, client.watch(session.id));
    network.swallow("down");
    const refused = assert.rejects(session.input({ kind: "swap" }), { code: "bad_action" });
    const played = session.play(MATCH);
    await until(spectator, "frame", () => spectator.state.stats.score > 0);
    await interrupt(network, session);
    await refused;
    assert.equal((await played).status, "applied");
  });

  test("answers each seat's steps, in whatever order they were asked", async (t) => {
    const first = await opened(t, client.create({ ...LOCKSTEP, seats: 2 }));
    const second = await opened(t, client.join(first.id));
    const [far, near] = [first.step(100), first.step(50)];
    // Two connections have no order between them, so the second seat goes one step at a time.
    assert.deepEqual(await Promise.all([near, second.step(50)]), [50, 50]);
    assert.deepEqual(await Promise.all([far, second.step(100)]), [100, 100]);
  });

  test("plays on after the server is killed in mid-cascade and restarted", async (t) => {
    const killed = await startServer();
    const session = await opened(t, (await connect(killed.url, { retryMs: 5 })).create(MATCH3));
    await session.input(MATCH);
    await killed.stop();
    const outcome = session.input(MISS);
    const restarted = await startServer({ data: killed.data, port: new URL(killed.url).port });
    t.after(() => restarted.stop());
    assert.equal((await outcome).status, "applied");
    assert.equal(session.state.stats.moves_left, 29);
  });

  test("notices a network that has gone silent", async (t) => {
    const { network, session } = await overNetwork(t, LOCKSTEP, { pingMs: 500 });
    network.swallow("down");
    const outcome = session.play(MATCH);
    await until(session, "status", () => session.status === "reconnecting");
    network.mend();
    assert.equal((await outcome).status, "applied");
  });

  test("starts from a snapshot when too much was missed", async (t) => {
    const { network, session } = await overNetwork(t, LOCKSTEP);
    const spectator = await opened(t, client.watch(session.id));
    network.swallow("down");
    const outcome = session.input(MATCH);
    const steps = Promise.all([session.step(3600), session.step(7200)]);
    await until(spectator, "frame", () => spectator.state.stats.score > 0);
    while (spectator.tick < 7200) await new Promise((resolve) => setTimeout(resolve, 20));
    await interrupt(network, session);
    assert.equal((await outcome).status, "unknown");
    await steps;
    assert.deepEqual(piecesOf(session.state), piecesOf(spectator.state));
  });

  test("gives way to a newer connection on its seat", async (t) => {
    const first = await opened(t, client.create(LOCKSTEP));
    await first.play(MISS);
    const lost = assert.rejects(first.finished(), { code: "replaced" });
    const second = await opened(t, client.join(first.id, { token: first.token }));
    await lost;
    assert.equal((await second.play(MATCH)).seq, 2);
  });

  test("takes its seat back from a join of its own that came late", async (t) => {
    const { network, session } = await overNetwork(t, LOCKSTEP);
    const { id, token } = session;
    await interrupt(network, session);
    await network.cutAt('"joined"');
    network.mend();
    await until(session, "status", () => session.status === "connected");

    const late = await opened(t, client.join(id, { token }));
    await assert.rejects(late.finished(), { code: "replaced" });
    assert.equal((await session.play(MATCH)).status, "applied");

    const lost = assert.rejects(session.finished(), { code: "replaced" });
    await opened(t, client.join(id, { token }));
    await lost;
  });

  test("ignores an unknown message, and asks for a snapshot after an unknown event", async (t) => {
    const snapshot = (tick, pieces) => ({
      tick,
      hash: "",
      busy: 0,
      boards: [],
      pieces,
      stats: {},
      running: [],
    });
    const future = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    t.after(() => future.close());
    const answers = {
      create: [
        { type: "joined", session: "s", seat: 0, seats: 1, snapshot: snapshot(0, []) },
        { type: "weather" },
        { type: "frame", tick: 1, events: [{ kind: "hatch" }], busy: 0, hash: "" },
      ],
      snapshot: [
        { type: "snapshot", snapshot: snapshot(1, [{ id: 7, piece: "egg", at: [1, 1] }]) },
      ],
    };
    future.on("connection", (socket) =>
      socket.on("message", (text) => {
        for (const answer of answers[JSON.parse(text).type] ?? [])
          socket.send(JSON.stringify(answer));
      }),
    );
    await once(future, "listening");
    const other = await connect(`ws://127.0.0.1:${future.address().port}/ws`);
    const session = await opened(t, other.create({ game: "eggs" }));
    await until(session, "snapshot", () => session.state.pieces.size > 0);
    assert.equal(session.state.at([1, 1]).id, 7);
  });
});
