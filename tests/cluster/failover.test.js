// 200 sessions play on through each kind of failure, and in the end nobody has seen a wrong frame.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newFile, run } from "../server/support/program.js";
import { Cluster, until } from "./support/cluster.js";
import { startSession } from "./support/players.js";

const SESSIONS = 200;

const framesIn = (text) => text.split("\n").filter((line) => line.startsWith('{"type":"frame"'));

test("sessions outlive their nodes and a restart of the database", async (t) => {
  const cluster = new Cluster();
  const players = [];
  t.after(() => (players.forEach((player) => player.leave()), cluster.stop()));
  const { database, nodes } = await cluster.start();

  async function everyonePlaysOn() {
    // One answer may have been on its way already.
    const goals = players.map((player) => player.progress + 2);
    await until(() => {
      assert.deepEqual(
        players.flatMap((player) => player.errors),
        [],
      );
      return players.every((player, i) => player.progress >= goals[i]);
    }, "every player to go on");
  }
  async function busiestNode() {
    const counts = await Promise.all(nodes.map(async (n) => (await database.sessionsOf(n)).length));
    return nodes[counts.indexOf(Math.max(...counts))];
  }
  const lostItsSessions = (node) => until(async () => !(await database.sessionsOf(node)).length);

  await t.test("they start, on every node", async () => {
    for (let n = 0; n < SESSIONS; n += 10) {
      await Promise.all(
        Array.from({ length: 10 }, (_, i) => startSession(cluster, n + i, players)),
      );
    }
    await everyonePlaysOn();
    for (const node of nodes) assert.notDeepEqual(await database.sessionsOf(node), []);
  });

  await t.test("a node is killed", async () => {
    const node = await busiestNode();
    await node.stop("SIGKILL");
    await everyonePlaysOn();
    assert.deepEqual(await database.sessionsOf(node), []);
    await node.start();
  });

  await t.test("a node is paused past its lease, and continued", async () => {
    const node = await busiestNode();
    await node.logs(/joining the cluster/);
    const lives = node.log().match(/joining the cluster/g).length;
    node.signal("SIGSTOP");
    // It wakes while its sessions are being taken over, which is when it could do most harm.
    await lostItsSessions(node);
    node.signal("SIGCONT");
    await until(() => node.log().match(/joining the cluster/g).length > lives);
    await until(node.isReady);
    await everyonePlaysOn();
  });

  await t.test("all nodes restart, one after the other", async () => {
    for (const node of nodes) {
      assert.equal(await node.stop("SIGTERM"), 0);
      assert.deepEqual(await database.sessionsOf(node), [], "it has handed them over");
      await node.start();
      await everyonePlaysOn();
    }
  });

  await t.test("PostgreSQL crashes, and is away for longer than a lease", async () => {
    const crashed = Date.now();
    await database.crash();
    for (const node of nodes) await until(async () => !(await node.isReady()));
    await until(() => Date.now() > crashed + 3500);
    await database.start();
    await everyonePlaysOn();
  });

  await t.test("every client's frames are those of the replay", async () => {
    const seats = players.filter(({ session }) => session.seat !== null);
    for (const player of players) player.stopped = true;
    for (const { session } of seats) session.resign();
    await until(() => players.every(({ session }) => session.ended), "every session to end");

    const ids = new Set(players.map(({ session }) => session.id));
    assert.equal(ids.size, SESSIONS);
    for (const id of ids) {
      const reply = await fetch(`${cluster.url}/sessions/${id}/replay?frames=1`);
      const replayed = framesIn(await reply.text());
      assert.ok(replayed.length > 10, `${id}: ${reply.status}`);
      for (const { session, frames } of players) {
        if (session.id === id) assert.deepEqual(frames, replayed, `${id}, seat ${session.seat}`);
      }
    }
    const outcomes = seats.flatMap((player) => player.outcomes);
    assert.deepEqual(
      outcomes.filter(({ status }) => status === "unknown"),
      [],
    );
  });

  await t.test("the command line reads the database", () => {
    const store = ["--store", database.url];
    assert.equal(run(["sessions", ...store]).stdout.match(/ ended, /g).length, SESSIONS);
    const [{ session, frames }] = players;
    const recording = newFile(run(["export", session.id, ...store]).stdout);
    assert.deepEqual(framesIn(run(["replay", recording]).stdout), frames);
  });
});
