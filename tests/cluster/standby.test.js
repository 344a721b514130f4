// A node on a real primary and its synchronous standby. The tests leave both as they found them,
// but for the last.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Peer, download, hit, small } from "../server/support/peer.js";
import { run } from "../server/support/program.js";
import { Database, Node, until } from "./support/cluster.js";

describe("a primary with a synchronous standby", { timeout: 400_000 }, () => {
  const primary = new Database();
  const standby = new Database(primary);
  before(async () => {
    await primary.start();
    await standby.start();
    await primary.set("synchronous_standby_names", "*");
  });
  after(() => Promise.all([primary.remove(), standby.remove()]));

  const running = new Set();
  async function startPlaying(t, store = primary.url) {
    const node = await new Node(store).start();
    running.add(node);
    t.after(() => (running.delete(node), node.stop()));
    // Taking the lead from an earlier test's node is a write too, which would stall like a commit.
    await until(() => [...running].some((any) => any.log().includes("now has the queue")));
    const peer = await Peer.create(node, { config: small });
    peer.input(hit);
    return { node, peer };
  }

  /** Gives what brings it back. */
  async function stopStandby(t) {
    await standby.crash();
    let started;
    const bringBack = () => (started ??= standby.start());
    t.after(bringBack);
    return bringBack;
  }

  const backends = async (condition) =>
    (await primary.query(`SELECT pid FROM pg_stat_activity WHERE application_name = 'gridstep' AND ${condition}`)).flat();
  const writers = () => backends("state = 'active' AND query NOT LIKE '%pg_stat_activity%'");
  const waitsForStandby = () => until(async () => (await backends("wait_event = 'SyncRep'"))[0]);

  /** Each time, `interrupt` ends the wait for the standby, and leaves the commit on the primary alone. */
  async function assertNothingLeaves(t, interrupt) {
    const { node, peer } = await startPlaying(t);
    const bringBack = await stopStandby(t);
    const stepped = peer.step();
    stepped.catch(() => {}); // It is awaited below, unless the test fails first.
    for (let round = 0; round < 3; round++) {
      const backend = await waitsForStandby();
      await interrupt(backend);
      await until(async () => (await backends(`wait_event = 'SyncRep' AND pid <> ${backend}`)).length || peer.frames.length);
      assert.deepEqual(peer.frames, []);
    }

    await bringBack();
    // A slow machine may take so long over all this that the node has sent its clients away.
    await stepped.catch(() => assert.equal(peer.closed.code, 1013));
    await until(node.isReady);
    assert.match(await download(node, peer.joined, "?frames=1"), /"status":"applied"/);
  }

  test("no frame leaves without the standby, however often the primary restarts", (t) =>
    assertNothingLeaves(t, async () => {
      await primary.crash();
      await primary.start();
    }));

  test("nor if someone cancels the commit's wait", (t) =>
    assertNothingLeaves(t, (backend) => primary.query(`SELECT pg_cancel_backend(${backend})`)));

  test("a stalled commit keeps one backend, and a node that stops adds none", async (t) => {
    const [{ node: leaving }, { node: staying }] = [await startPlaying(t), await startPlaying(t)];
    const bringBack = await stopStandby(t);
    for (const node of [leaving, staying]) await until(() => node.log().includes("the store is failing"));
    const stalled = await writers();
    await sleep(2500); // Many retries, and two looks at the stalled one.
    assert.deepEqual(await writers(), stalled);
    assert.equal(stalled.length, 2);

    assert.equal(await leaving.stop("SIGTERM"), 0);
    assert.deepEqual(await writers(), stalled);
    await bringBack();
    await until(staying.isReady);
    await (await Peer.create(staying)).resign();
  });

  test("a node that starts without the standby waits for it", async (t) => {
    const bringBack = await stopStandby(t);
    const node = new Node(primary.url);
    const started = node.start();
    t.after(async () => (await started).stop());
    await waitsForStandby();
    assert.deepEqual(await backends("query LIKE '%gridstep.append%'"), [], "that would time out");
    await bringBack();
    assert.ok(await (await started).isReady());
  });

  test("a node needs the primary, and the command line reads a standby too", async (t) => {
    const { peer } = await startPlaying(t, standby.urlWith(primary));
    await peer.resign();
    await until(() => run(["sessions", "--store", standby.url]).stdout.includes(peer.joined.session));
    assert.match(run(["serve", "--port", "0", "--store", standby.url]).stderr, /read-only/);
  });

  test("a node finds the new primary when its first host has become a standby", async (t) => {
    const { node, peer } = await startPlaying(t, primary.urlWith(standby));
    await peer.step();
    node.signal("SIGSTOP"); // So that both hosts answer when it next dials.
    await primary.crash();
    await standby.query("SELECT pg_promote()");
    writeFileSync(join(primary.data, "standby.signal"), "");
    await primary.start();
    node.signal("SIGCONT");

    const renewals = () => standby.query("SELECT sum(written) FROM gridstep.nodes").then(String);
    const atPromotion = await renewals();
    await until(async () => (await renewals()) !== atPromotion, "a commit on the new primary");
    await until(node.isReady);
    const again = await Peer.join(node, peer.joined, { token: peer.joined.token, after: 0 });
    await again.resign();
    assert.deepEqual(again.frameLines.slice(0, peer.frames.length), peer.frameLines);
  });
});
