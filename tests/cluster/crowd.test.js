// 1,000 players queue and play while nodes are killed.
import assert from "node:assert/strict";
import { setMaxListeners } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "gridstep-client";
import { Backend, backendFlags, token } from "../server/support/backend.js";
import { Cluster, until } from "./support/cluster.js";

const PLAYERS = 1000;

test("each player ends up in exactly one session", { timeout: 400_000 }, async (t) => {
  const cluster = new Cluster();
  const giveUp = new AbortController();
  setMaxListeners(PLAYERS, giveUp.signal);
  const seated = new Map();
  t.after(() => (giveUp.abort(), seated.forEach((session) => session.leave()), cluster.stop()));
  // Long enough that nobody loses their seat to a slow machine.
  const { database, nodes } = await cluster.start([...backendFlags, "--arrival-seconds", "300"]);

  async function play(sub) {
    const client = await connect(cluster.url, { auth: () => token({ sub }) });
    // A first dial that fails has sent nothing, and the library leaves it to the player to try again.
    const unlessUnreachable = (error) => assert.equal(error.code, "unreachable", error.message);
    const session = await until(() => client.match({ game: "match3", signal: giveUp.signal }).catch(unlessUnreachable));
    seated.set(sub, session);
    const { status } = await session.input({ kind: "swap", from: [0, 0], to: [1, 0] });
    assert.match(status, /applied|rejected/);
    session.resign();
    await session.finished();
  }

  const leads = async (node) =>
    (await database.query(`SELECT 1 FROM gridstep.lead JOIN gridstep.nodes ON id = node WHERE NOT revoked AND address = '127.0.0.1:${node.port}'`)).length > 0;
  async function kill(isLeader) {
    const node = await until(async () => {
      for (const any of nodes) if ((await leads(any)) === isLeader) return any;
    });
    await node.stop("SIGKILL");
    await node.start();
  }

  // Each kill falls in the middle of a wave, when some wait, some are being seated and some play.
  const games = [];
  for (const isLeader of [true, false, true, true]) {
    const before = games.length;
    const killed = until(() => seated.size >= before + 40).then(() => kill(isLeader));
    while (games.length < before + PLAYERS / 4) {
      games.push(play(`player ${games.length}`).catch((error) => error));
      await sleep(2);
    }
    await killed;
  }
  assert.deepEqual((await Promise.all(games)).filter(Boolean), []);

  const summaries = await new Backend(nodes[0]).sessions();
  const stored = summaries.flatMap(({ session, players }) => players.map((player, seat) => [player, session, seat]));
  assert.equal(stored.length, PLAYERS);
  assert.deepEqual(stored.sort(), [...seated].map(([player, { id, seat }]) => [player, id, seat]).sort());
  assert.deepEqual(new Set(summaries.map(({ result }) => result.reason)), new Set(["resigned"]));
});
