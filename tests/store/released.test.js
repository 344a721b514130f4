// What a released program has stored is listed, exported and played on.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Database } from "../cluster/support/cluster.js";
import { Backend, assertVerifies, backendFlags, claimsOf, idsOf } from "../server/support/backend.js";
import { Peer, download } from "../server/support/peer.js";
import { listen, newFolder, root, run } from "../server/support/program.js";

const released = join(root, "tests/store/released");
const linesOf = (text) => text.trimEnd().split("\n").map((line) => JSON.parse(line));
const framesOf = (text) => linesOf(text).filter(({ type }) => type === "frame");

/** Each gives the flags that name the store, and a look at all that is in it. */
const unpack = {
  sqlite(folder) {
    const data = newFolder();
    execFileSync("tar", ["--no-same-owner", "-xzf", join(folder, "sqlite.tar.gz"), "-C", data]);
    const contents = () => Buffer.concat(["", "-wal"].map((suffix) => readFileSync(join(data, `sessions.sqlite${suffix}`))));
    return { flags: ["--data", data], contents };
  },
  async postgres(folder, t) {
    const database = new Database();
    t.after(() => database.remove());
    await database.start();
    execFileSync("psql", ["-Xq", "-v", "ON_ERROR_STOP=1", "-f", join(folder, "postgres.sql"), database.url]);
    const contents = () => String(database.dump()).replace(/^\\(un)?restrict .*/gm, "");
    return { flags: ["--store", database.url], contents };
  },
};

const playedBy = (player, sessions) => idsOf(sessions.filter(({ players }) => players?.includes(player)));

function assertReads(flags, sessions) {
  const found = run(["sessions", "--json", "--player", "bob", ...flags]).stdout.match(/[0-9a-f]{32}/g) ?? [];
  assert.deepEqual(found, playedBy("bob", sessions));
  const listed = run(["sessions", ...flags]).stdout.trimEnd().split("\n").slice(1);
  assert.equal(listed.length, sessions.length);
  sessions.forEach(({ session, game, clock, ended, seen, end }, i) => {
    assert.match(listed[i], new RegExp(`^${session} .* ${game} +${clock} .* ${ended ? "ended, resigned" : "open"}`));
    const [lean, full] = [[], ["--frames"]].map((form) => run(["export", session, ...form, ...flags]).stdout);
    for (const text of [lean, full]) {
      assertVerifies(text);
      assert.deepEqual(linesOf(text).at(-1), end);
    }
    // Until its lease is revoked, a killed node counts as live, and an export stops a little short.
    if (seen.tick <= end.tick) assert.equal(framesOf(full).find(({ tick }) => tick === seen.tick).hash, seen.hash);
  });
}

async function assertPlaysOn(server, { session, clock, action, tokens, ended, seen, end }) {
  const peers = [];
  for (const token of tokens) peers.push(await Peer.join(server, { session }, { token, after: seen.tick }));
  assert.deepEqual(peers.map(({ joined }) => [joined.seat, joined.last_seq]), tokens.map((_, seat) => [seat, 1]));
  const [first] = peers;
  assert.equal(first.joined.snapshot.hash, seen.hash);
  if (ended) return assert.equal((await first.expect("ended")).hash, end.hash);

  for (const peer of peers) peer.input(action);
  if (clock === "lockstep") await Promise.all(peers.map((peer) => peer.step(300)));
  await first.until(() => first.statuses().some(([, seat, seq]) => seat === 0 && seq === 2));
  for (const peer of peers) peer.send({ type: "resign" });
  await first.until(() => first.ended);

  const text = await download(server, { session }, "?frames=1");
  assertVerifies(text);
  assert.deepEqual(first.frames, framesOf(text).filter(({ tick }) => tick > seen.tick));
}

async function assertFiled(backend, sessions) {
  const summaries = (await backend.sessions()).reverse();
  assert.deepEqual(
    summaries.map(({ session, game, players, state }) => [session, game, players, state]),
    sessions.map(({ session, game, tokens, players, ended }) => [session, game, players ?? tokens.map(() => null), ended ? "ended" : "running"]),
  );
  assert.deepEqual(
    (await backend.results()).map(({ result, signed_result }) => [result, claimsOf(signed_result).hash]),
    sessions.filter(({ ended }) => ended).map(({ end }) => [end.result, end.hash]),
  );
  assert.deepEqual(idsOf(await backend.sessions({ player: "bob" })).reverse(), playedBy("bob", sessions));
}

async function assertErases(backend, sessions, contents) {
  assert.ok(contents().includes("erase-me"));
  assert.deepEqual(await backend.erase("erase-me"), { erased_sessions: 5, shared_sessions: 1 });
  assert.ok(!contents().includes("erase-me"));
  const [shared] = await backend.sessions({ player: "bob", game: "dungeon" });
  assert.deepEqual(shared.players, [null, "bob"]);
  assertVerifies(await backend.recording(shared));
  assert.deepEqual(await backend.erase("twice"), { erased_sessions: 1, shared_sessions: 0 });
  assert.deepEqual(idsOf(await backend.sessions()).reverse(), playedBy("bob", sessions));
}

for (const release of readdirSync(released, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  for (const kind of Object.keys(unpack)) {
    const folder = join(released, release.name);
    const sessions = JSON.parse(readFileSync(join(folder, `${kind}.json`), "utf8"));

    test(`the ${kind} store of release ${release.name}`, { timeout: 180_000 }, async (t) => {
      const { flags, contents } = await unpack[kind](folder, t);

      await t.test("is listed and exported, and not changed by that", () => {
        const before = contents();
        assertReads(flags, sessions);
        assert.deepEqual(contents(), before);
      });

      const server = await listen(["serve", "--port", "0", ...flags]);
      t.after(() => server.stop());
      for (const session of sessions) await t.test(`goes on: ${session.about}`, () => assertPlaysOn(server, session));
    });

    test(`the ${kind} store of release ${release.name} gets a directory`, { timeout: 180_000 }, async (t) => {
      const { flags, contents } = await unpack[kind](folder, t);
      const server = await listen(["serve", "--port", "0", ...backendFlags, ...flags]);
      t.after(() => server.stop());
      await server.logs(/migrating .* directory/);
      await assertFiled(new Backend(server), sessions);
      if (sessions[0].players) await assertErases(new Backend(server), sessions, contents);
    });
  }
}
