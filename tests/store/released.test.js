// What a released program has stored is listed, exported and played on.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Database } from "../cluster/support/cluster.js";
import { Peer, download } from "../server/support/peer.js";
import { listen, newFile, newFolder, root, run } from "../server/support/program.js";

const released = join(root, "tests/store/released");
const linesOf = (text) => text.trimEnd().split("\n").map((line) => JSON.parse(line));
const framesOf = (text) => linesOf(text).filter(({ type }) => type === "frame");
const assertVerifies = (text) => assert.match(run(["verify", newFile(text)]).stdout, /1 passed, 0 failed/);

/** Each gives the flags that name the store, and a look at all that is in it. */
const unpack = {
  sqlite(folder) {
    const data = newFolder();
    execFileSync("tar", ["--no-same-owner", "-xzf", join(folder, "sqlite.tar.gz"), "-C", data]);
    const contents = () => ["", "-wal"].map((suffix) => readFileSync(join(data, `sessions.sqlite${suffix}`)));
    return { flags: ["--data", data], contents };
  },
  async postgres(folder, t) {
    const database = new Database();
    t.after(() => database.remove());
    await database.start();
    execFileSync("psql", ["-Xq", "-v", "ON_ERROR_STOP=1", "-f", join(folder, "postgres.sql"), database.url]);
    const contents = () => String(execFileSync("pg_dump", [database.url])).replace(/^\\(un)?restrict .*/gm, "");
    return { flags: ["--store", database.url], contents };
  },
};

function assertReads(flags, sessions) {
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

for (const release of readdirSync(released, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  for (const kind of Object.keys(unpack)) {
    test(`the ${kind} store of release ${release.name}`, { timeout: 180_000 }, async (t) => {
      const folder = join(released, release.name);
      const sessions = JSON.parse(readFileSync(join(folder, `${kind}.json`), "utf8"));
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
  }
}
