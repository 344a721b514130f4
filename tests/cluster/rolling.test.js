// A node of the first release beside one of this program. `./dev test --all` builds that release.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Backend, as, assertVerifies, backendFlags, claimsOf, idsOf, secretFile } from "../server/support/backend.js";
import { Peer, hit, small } from "../server/support/peer.js";
import { Database, Node, until } from "./support/cluster.js";

const released = process.env.GRIDSTEP_RELEASED;

test("a rolling deploy", { skip: !released && "GRIDSTEP_RELEASED names no program", timeout: 400_000 }, async (t) => {
  const database = await new Database().start();
  const old = new Node(database.url, ["--jwt-secret-file", secretFile], released);
  const fresh = new Node(database.url, backendFlags);
  const backend = new Backend(fresh);
  t.after(async () => (await Promise.all([old.stop?.(), fresh.stop?.()]), database.remove()));
  await old.start();

  await t.test("what the old node plays before, during and after the migration is in the directory", async () => {
    const ended = new Map();
    let goal = Infinity;
    const play = async (sub) => {
      while (ended.size < goal) {
        const peer = await Peer.create(old, as(sub));
        ended.set(peer.joined.session, [[sub], (await peer.resign()).signed_result]);
        peer.socket.close();
      }
    };
    const playing = Promise.all(["ann", "bob", "eve"].map(play));
    await until(() => ended.size > 100);
    await fresh.start();
    goal = ended.size + 100;
    await playing;

    await fresh.logs(/migrating the database/);
    for (const summaries of [await backend.results(), await backend.sessions()]) {
      assert.equal(summaries.length, ended.size);
      assert.deepEqual(new Map(summaries.map((one) => [one.session, [one.players, one.signed_result]])), ended);
    }
  });

  await t.test("the old node's running sessions are listed and erased, but not ended", async () => {
    const host = await Peer.create(old, { game: "stack", clock: "realtime", seats: 2, ...as("gone") });
    assert.equal((await backend.summary(host.joined)).state, "waiting");
    await Peer.join(fresh, host.joined, as("stays"));
    assert.deepEqual(idsOf(await backend.sessions({ player: "stays", state: "running" })), [host.joined.session]);
    await backend.refused(`POST /admin/sessions/${host.joined.session}/end`, undefined, 503, /older release/);

    const alone = await Peer.create(old, as("gone"));
    assert.deepEqual(await backend.erase("gone"), { erased_sessions: 1, shared_sessions: 1 });
    await alone.resign();
    await host.resign();
    assert.deepEqual((await backend.summary(host.joined)).players, [null, "stays"]);
    await backend.refused(`GET /admin/sessions/${alone.joined.session}`, undefined, 404, /no session/);
  });

  await t.test("the old node takes over only what it can run", async () => {
    await backend.ask("PUT /admin/contests/daily", { game: "match3", closes_at: "2100-01-01T00:00:00Z" });
    const duel = await backend.ask("POST /admin/sessions", { game: "match3", players: ["ann", "bob"] });
    const plain = await Peer.create(fresh, { config: small, retry_key: "sixteen bytes or more", ...as("ann") });
    const modern = [
      await Peer.create(fresh, { bots: 1, ...as("ann") }),
      await Peer.enter(fresh, { type: "create", contest: "daily", ...as("ann") }),
      await Peer.join(old, duel, as("bob")),
    ];
    assert.equal(modern[2].joined.seat, 1);
    const rejoin = ({ joined: { session, token } }) => ({ type: "join", session, token });
    assert.equal(await fresh.stop("SIGTERM"), 0);

    const back = await Peer.enter(old, rejoin(plain));
    back.input(hit);
    await back.step();
    assert.deepEqual(claimsOf((await back.resign()).signed_result).players, ["ann"]);
    for (const peer of modern) await (await Peer.connect(old)).refused(rejoin(peer), "server_full", /./);
    const owned = await database.sessionsOf(old);
    assert.deepEqual(modern.filter(({ joined }) => owned.includes(joined.session)), []);

    await fresh.start();
    for (const peer of modern) {
      await Peer.enter(old, rejoin(peer));
      await backend.ask(`POST /admin/sessions/${peer.joined.session}/end`);
      assertVerifies(await backend.recording(peer.joined));
    }
    const download = await old.get(`/sessions/${modern[1].joined.session}/replay?auth=${as("eve").auth}`);
    assert.equal(download.status, 403, "it shows no attempt at an open contest");
  });
});
