// A data folder that someone or something has damaged is refused, with the cause.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Peer, download, hit, small } from "../server/support/peer.js";
import { newFolder, run, served, startServer } from "../server/support/program.js";

/** What a server says that won't start on the folder. */
async function refusalOf(data) {
  const outcome = await startServer({ data }).catch((error) => error);
  await outcome.stop?.();
  assert.match(String(outcome.message), /^exited with 2/, "the server has started");
  return outcome.message;
}

async function usedFolder(signal) {
  const server = await startServer();
  const peer = await Peer.create(server, { config: small });
  peer.input(hit);
  await peer.step();
  await server.stop(signal);
  return { data: server.data, file: join(server.data, "sessions.sqlite"), joined: peer.joined };
}

served("without server.lock, a second server is still refused", async (server) => {
  const peer = await Peer.create(server);
  rmSync(join(server.data, "server.lock"));
  assert.match(await refusalOf(server.data), /another server is already using/);
  await peer.resign();
  await download(server, peer.joined);
});

const replaced = (file) => (rmSync(file), execFileSync("sqlite3", [file, "CREATE TABLE other (n)"]));
for (const [what, signal, damage, cause] of [
  ["is cut to 0 bytes", "SIGTERM", (file) => truncateSync(file), /sessions.sqlite has been cut to 0 bytes/],
  ["is cut to 0 bytes after a kill", "SIGKILL", (file) => truncateSync(file), /has been cut to 0 bytes/],
  ["is cut to 1 byte", "SIGTERM", (file) => truncateSync(file, 1), /has been cut to 1 bytes/],
  ["is cut in half", "SIGTERM", (file) => truncateSync(file, statSync(file).size / 2), /is damaged/],
  ["is overwritten", "SIGTERM", (file) => writeFileSync(file, "text\n".repeat(999)), /is damaged, or not a database/],
  ["is another program's", "SIGTERM", replaced, /without Gridstep's tables/],
  ["is deleted after a kill", "SIGKILL", rmSync, /is missing, but its write-ahead log is there/],
]) {
  test(`a database that ${what} is not taken for a new one`, async () => {
    const { data, file } = await usedFolder(signal);
    damage(file);
    const remains = () => readFileSync(signal === "SIGKILL" ? `${file}-wal` : file);
    const before = remains();
    assert.match(await refusalOf(data), cause);
    assert.match(run(["sessions", "--data", data]).stderr, cause);
    assert.deepEqual(remains(), before);
  });
}

test("a server that was killed while it created the database starts again", async (t) => {
  const data = newFolder();
  writeFileSync(join(data, "sessions.sqlite.new"), "half of a page");
  const server = await startServer({ data });
  t.after(() => server.stop());
  await (await Peer.create(server)).resign();
});

test("an export names the entry that is missing from a log", async () => {
  const { data, file, joined } = await usedFolder("SIGTERM");
  execFileSync("sqlite3", [file, "DELETE FROM log WHERE position = 2"]);
  const { status, stderr } = run(["export", joined.session, "--data", data]);
  assert.equal(status, 2);
  assert.match(stderr, /is damaged: its entry at position 2 is missing/);
});
