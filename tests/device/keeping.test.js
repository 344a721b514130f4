// Nothing that is played on a device is lost.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { FolderStorage } from "../../clients/js/src/device/folder_storage.js";
import { connect } from "../../clients/js/src/index.js";
import { startNetwork } from "../clients/support/network.js";
import { Backend, backendFlags, token } from "../server/support/backend.js";
import { eventually, newFolder, root, startServer } from "../server/support/program.js";
import { clear, loadEngine, pop, popGame, WITH_ENGINE } from "./support/games.js";

const level = { game: "pop", level: "2", device: true };
const scoresOf = (summaries) => summaries.map(({ players, result }) => [players[0], result.stats.score]);

/** `open` gives a client on one device, which has seen the server once. `login.token` is what its `auth` gives. */
function onDevice(name, body) {
  test(name, WITH_ENGINE, async (t) => {
    const [folder, storage, login] = [popGame(), newFolder(), { token: token({ sub: "ann" }) }];
    const flags = ["--script", folder, ...backendFlags];
    let server = await startServer({ flags });
    const network = await startNetwork(server.url);
    t.after(() => (network.close(), server.stop()));
    const deploy = async (script, data = server.data) => {
      await server.stop();
      popGame({ folder, ...script });
      server = await startServer({ flags, data, port: new URL(server.url).port });
    };
    const open = async (options) => connect(network.url, { engine: await loadEngine(), storage, auth: () => login.token, ...options });
    await (await open()).sync();
    await body({ open, network, login, deploy, storage, backend: new Backend(server) });
  });
}

onDevice("a level is won with no signal, and uploaded by itself once there is one", async ({ open, network, backend }) => {
  network.cut();
  const uploaded = [];
  const client = await open({ onUpload: (kept) => uploaded.push(kept) });
  const session = await clear(await client.create(level));
  await assert.rejects(client.sync(), { code: "unreachable" });
  network.mend();
  await eventually(() => uploaded.length > 0);
  assert.deepEqual(uploaded.map((kept) => [kept.session, kept.summary.device]), [[session.id, true]]);
  assert.deepEqual(scoresOf(await client.sync()), [["ann", 20]]);
  assert.deepEqual(await client.sync(), []);
  assert.deepEqual(scoresOf(await backend.sessions()), [["ann", 20]]);
});

onDevice("a process that is killed in mid-level has kept all that it showed", async ({ open, network, storage }) => {
  const child = spawn(process.execPath, ["--input-type=module", "-e", `
    import { connect } from ${JSON.stringify(join(root, "clients/js/src/index.js"))};
    import { loadEngine } from ${JSON.stringify(join(root, "build/engine/src/index.js"))};
    const client = await connect("${network.url}", { engine: await loadEngine(), storage: ${JSON.stringify(storage)} });
    const session = await client.create({ game: "pop", level: "10", device: true });
    for (let x = 0; x < 3; x++) await session.input({ kind: "pop", at: [x, 0] });
    process.kill(process.pid, "SIGKILL");`], { stdio: "inherit" });
  assert.deepEqual(await once(child, "exit"), [null, "SIGKILL"]);
  const client = await open();
  const session = await client.join((await client.deviceSessions())[0].session);
  assert.equal(session.state.stats.score, 30);
  await eventually(() => session.state.busy === 0);
  await clear(session);
  assert.deepEqual(scoresOf(await client.sync()), [["ann", 80]]);
});

onDevice("of two tabs, the later one has the session", async ({ open, backend }) => {
  const [one, other] = [await open(), await open()];
  const first = await one.create({ ...level, level: "10", clock: "lockstep" });
  await first.play(pop(0));
  const second = await other.join(first.id);
  await assert.rejects(first.play(pop(7)), { code: "replaced" });
  await clear(second);
  await Promise.all([one.sync(), other.sync()]);
  assert.deepEqual(scoresOf(await backend.sessions()), [["ann", 80]]);
});

onDevice("with full storage the game stands still and says so, and then goes on", async ({ open, storage: folder }) => {
  const files = new FolderStorage(folder);
  let isFull = true;
  const write = (method) => (key, value) => (isFull ? Promise.reject(new Error("no space left")) : files[method](key, value));
  const storage = { get: (key) => files.get(key), list: (prefix) => files.list(prefix), remove: (prefix) => files.remove(prefix), put: write("put"), add: write("add") };
  const client = await open({ storage });
  await assert.rejects(client.create(level), { code: "storage_failed", message: /no space left/ });

  isFull = false;
  const session = await client.create(level);
  isFull = true;
  const popped = session.input(pop(0));
  assert.equal((await new Promise((resolve) => session.on("error", resolve))).code, "storage_failed");
  assert.equal(session.state.stats.score, 0);
  isFull = false;
  assert.equal((await popped).status, "applied");
  await session.play(pop(1));
  await session.finished();
  assert.deepEqual(scoresOf(await client.sync()), [["ann", 20]]);
});

onDevice("an upload whose answer is lost is stored once", async ({ open, network, backend }) => {
  const client = await open();
  const lost = network.cutAt("signed_result");
  await clear(await client.create(level));
  await lost;
  network.mend();
  assert.deepEqual(scoresOf(await eventually(() => client.sync().catch(() => {}))), [["ann", 20]]);
  assert.equal((await backend.sessions()).length, 1);
});

onDevice("a session waits for its own player, through an expired token and another's sign-in", async ({ open, login, backend }) => {
  const client = await open();
  login.token = token({ sub: "ann", exp: 1 });
  const anns = await clear(await client.create(level));
  await assert.rejects(client.sync(), { code: "bad_token" });

  login.token = token({ sub: "bob" });
  assert.deepEqual(await client.deviceSessions(), []);
  await assert.rejects(client.join(anns.id), { code: "not_allowed" });
  await clear(await client.create({ ...level, level: "1" }));
  assert.deepEqual(scoresOf(await client.sync()), [["bob", 10]]);

  login.token = token({ sub: "ann" });
  assert.deepEqual(scoresOf(await client.sync()), [["ann", 20]]);
  assert.equal((await backend.sessions()).length, 2);
});

onDevice("a session keeps its script through a deploy, and the next has the new one", async ({ open, deploy, backend }) => {
  const begun = await (await open()).create({ ...level, clock: "lockstep" });
  await begun.play(pop(0));
  begun.leave();
  await deploy({ points: 1, levels: { 2: 3 } });
  const client = await open();
  await client.sync();
  await clear(await client.create(level));
  await clear(await client.join(begun.id));
  await client.sync();
  assert.deepEqual((await backend.sessions()).map(({ level, result }) => [level, result.stats.score]).sort(), [["2", 20], ["2", 3]]);
});

onDevice("a recording that the server refuses is kept, and the app is told why", async ({ open, network, deploy }) => {
  network.cut();
  const uploaded = [];
  const client = await open({ onUpload: (kept) => uploaded.push(kept) });
  const session = await clear(await client.create(level));
  await deploy({ points: 1 }, newFolder());
  network.mend();
  assert.deepEqual(await client.sync(), []);
  assert.match(uploaded[0].refusal.message, /never served its script/);
  assert.equal((await client.deviceSessions())[0].refusal.code, "rules_mismatch");
  assert.match(await client.recording(session.id), /"type":"end"/);

  await deploy({});
  assert.deepEqual(scoresOf(await (await open()).sync()), [["ann", 20]]);
});
