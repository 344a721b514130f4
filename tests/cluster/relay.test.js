// What a bare WebSocket client meets when it reaches another node than its session's.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { connect as dial, createServer } from "node:net";
import { after, before, describe, test } from "node:test";
import { connect } from "../../clients/js/src/index.js";
import { Peer, download, hit, small } from "../server/support/peer.js";
import { newFile, run } from "../server/support/program.js";
import { Cluster, Node, freePort, statusOf, until } from "./support/cluster.js";

// A shape falls by itself many times a second.
const falling = { game: "blocks", clock: "realtime", config: { level: 10, height: 64 } };
const from = (address) => ({ headers: { "X-Forwarded-For": address } });

const framesOf = async (server, joined) =>
  (await download(server, joined, "?frames=1")).split("\n").filter((l) => l.includes('"frame"'));

/** Takes a closed peer's seat back, from where it stopped. */
const rejoin = (server, { joined, frames }) =>
  Peer.join(server, joined, { token: joined.token, after: frames.at(-1).tick });

describe("a cluster", () => {
  const cluster = new Cluster();
  let a, b;
  before(async () => ([a, b] = (await cluster.start()).nodes));
  after(() => cluster.stop());

  async function startNode(t, flags, store = cluster.database.url) {
    const node = await new Node(store, flags).start();
    t.after(() => node.stop());
    return node;
  }
  const relayed = (node) => node.metric("gridstep_relayed_connections");

  test("relays a join, and the client sees the same bytes", async () => {
    const host = await Peer.create(a, { seats: 2, config: small });
    const guest = await Peer.join(b, host.joined);
    assert.equal(await relayed(b), 1);
    host.input(hit);
    await Promise.all([host.step(200), guest.step(200)]);
    assert.ok(host.frames.length > 2);
    assert.deepEqual(guest.frameLines, host.frameLines);

    await guest.refused("[", "bad_message", /JSON/);
    await guest.refused({ type: "create", game: "match3" }, "not_allowed", /leave it first/);
    await Peer.join(a, host.joined, { token: guest.joined.token });
    assert.equal((await guest.untilClosed()).code, 4001);
    await until(async () => (await relayed(b)) === 0);
  });

  test("frees the connection after a refusal, `left` and `ended`", async () => {
    const { joined } = await Peer.create(a);
    const seat = { type: "join", session: joined.session, token: joined.token };
    const peer = await Peer.connect(b);
    await peer.refused({ ...seat, token: "wrong" }, "bad_token", /token/);
    await peer.refused({ ...seat, session: "\0" }, "unknown_session", /no session/);

    for (const message of [seat, { type: "leave" }, seat, { type: "resign" }]) peer.send(message);
    for (const type of ["joined", "left", "joined", "ended"]) await peer.expect(type);
    const { session } = await peer.ask({ type: "create", game: "match3" }, "joined");
    assert.ok((await cluster.database.sessionsOf(b)).includes(session));
  });

  test("holds a relayed client to the owner's limits", async (t) => {
    const limits = ["--max-connections-per-address", "1", "--max-messages-per-second", "1"];
    const owner = await startNode(t, limits);
    const { joined } = await Peer.create(owner, { clock: "realtime" });
    const watch = { type: "join", session: joined.session, spectate: true };
    const peer = await Peer.enter(b, watch, from("192.0.2.1"));
    assert.equal(await statusOf(`${owner.url}/games`, from("192.0.2.1")), 429);

    for (let i = 0; i < 50; i++) peer.send({ type: "ping" });
    await peer.expect("pong");
    await until(
      async () => (await owner.metric('gridstep_refusals_total{cause="rate_limited"}')) > 1,
    );

    const headers = { "Gridstep-Relay": "guess:" };
    assert.equal(await statusOf(`${owner.url}/games`, { headers }), 403);
  });

  test("holds a relayed client to the owner's access check", async (t) => {
    const secret = "s".repeat(32);
    const encode = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
    const text = `${encode({ alg: "HS256" })}.${encode({ exp: Date.now() / 1000 + 3600 })}`;
    const auth = `${text}.${createHmac("sha256", secret).update(text).digest("base64url")}`;
    const owner = await startNode(t, ["--jwt-secret-file", newFile(secret, "secret")]);
    const { joined } = await Peer.create(owner, { seats: 2, auth });

    const peer = await Peer.connect(b);
    const join = { type: "join", session: joined.session };
    await peer.refused(join, "bad_token", /access token/);
    assert.equal((await peer.ask({ ...join, auth }, "joined")).seat, 1);
  });

  test("routes the JavaScript client to the owner, so that it needs no relay", async (t) => {
    const count = async () =>
      (await Promise.all(cluster.nodes.map(relayed))).reduce((x, y) => x + y);
    const already = await count();
    const client = await connect(cluster.url);
    for (let i = 0; i < 10; i++) {
      const host = await client.create({ game: "match3", seats: 2 });
      const sessions = [host, await client.join(host.id), await client.watch(host.id)];
      t.after(() => sessions.forEach((session) => session.leave()));
    }
    assert.ok((await count()) <= already);
    for (const path of ["/metrics", "/admin/sessions"]) assert.equal(await statusOf(cluster.url + path), 403);
  });

  test("answers a join while the owner is dead and back on the same address", async (t) => {
    const owner = await startNode(t);
    const peer = await Peer.create(owner, falling);
    await peer.until(() => peer.frames.length > 3);
    await owner.stop("SIGKILL");
    await peer.untilClosed();
    await owner.start();

    const again = await rejoin(owner, peer);
    await again.resign();
    assert.deepEqual([...peer.frameLines, ...again.frameLines], await framesOf(b, peer.joined));
  });

  test("lets a node that is cut off contradict nothing", async (t) => {
    let cut = false;
    const port = await freePort();
    const sockets = [];
    const cable = createServer((near) => {
      const far = dial(cluster.database.port, "127.0.0.1");
      sockets.push(near, far);
      for (const [source, sink] of [
        [near, far],
        [far, near],
      ]) {
        source.on("data", (bytes) => cut || sink.write(bytes));
        source.on("close", () => sink.destroy()).on("error", () => {});
      }
    }).listen(port, "127.0.0.1");
    const unplug = () => sockets.splice(0).forEach((socket) => socket.destroy());
    t.after(() => (unplug(), cable.close()));
    const store = cluster.database.url.replace(/:\d+\//, `:${port}/`);
    const owner = await startNode(t, [], store);

    const stranded = await Peer.create(owner, falling);
    const watcher = await Peer.join(b, stranded.joined, { spectate: true });
    await stranded.until(() => stranded.frames.length > 3);
    cut = true;
    stranded.input({ kind: "hard_drop" });
    assert.equal((await watcher.untilClosed()).code, 1012);
    const moved = await rejoin(b, stranded);
    moved.input({ kind: "hold" });
    await moved.until(() => moved.frames.length > 10);
    await moved.resign();

    cut = false;
    unplug();
    assert.equal((await stranded.untilClosed()).code, 1012);
    const replayed = await framesOf(b, stranded.joined);
    assert.deepEqual(stranded.frameLines, replayed.slice(0, stranded.frames.length));
    assert.deepEqual(moved.frameLines, replayed.slice(-moved.frames.length));
    await until(owner.isReady);
  });

  test("keeps connections and stops the clock while the database is away", async () => {
    const peer = await Peer.create(cluster, falling);
    await peer.until(() => peer.frames.length > 3);
    await cluster.database.crash();
    await until(async () => (await statusOf(`${cluster.url}/healthz`)) === 503);

    // However far apart they are sent, these fall on one tick once the clock has stopped.
    const sent = Date.now();
    await until(() => Date.now() > sent + 1500);
    peer.input({ kind: "left" });
    await until(() => Date.now() > sent + 2500);
    peer.input({ kind: "right" });
    await cluster.database.start();
    await peer.until(() => peer.statuses().length >= 2);
    const [[first], [second]] = peer.statuses();
    assert.equal(second, first);
    await peer.resign();
  });
});

test("a database that can't be used is named, and its password is not", async () => {
  for (const store of [
    `postgresql://me:hush@127.0.0.1:${await freePort()}/x`,
    "postgresql://me:hush@[/x",
  ]) {
    const { status, stderr } = run(["serve", "--port", "0", "--store", store]);
    assert.equal(status, 2);
    assert.match(stderr, /PostgreSQL: /);
    assert.doesNotMatch(stderr, /hush/);
  }
  assert.match(run(["sessions", "--store", "mysql://x"]).stderr, /postgresql:\/\//);
});
