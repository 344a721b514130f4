// Clients that ask for much work, and then read slowly, or not at all, or leave.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Peer, download, miss, small, swap } from "./support/peer.js";
import { eventually, run, served, startServer } from "./support/program.js";
import { anonymousMiB, descriptors, head, idle, raw } from "./support/raw.js";

const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
const header = (fields) => ({ type: "header", format: "gridstep-replay", version: 1, seed: "1", ...fields });
const hash = "0".repeat(16);
const from = (address) => `X-Forwarded-For: ${address}`;

// The enemy is walled in, so each `wait` searches the whole map and takes no ticks.
const row = (start, end = ".") => start.padEnd(127, ".") + end;
const field = { map: [row("e#"), row("##"), ...Array(125).fill(row("")), row("", "@")] };
const wait = { kind: "wait" };
// Half an hour of work, all of it for the one line that says what came of the commands.
const endless = lines(
  header({ game: "dungeon", config: field }),
  { type: "input", tick: 1, action: wait, repeat: true },
  { type: "check", tick: 5_000_000, hash },
  { type: "end", tick: 1, result: null, hash },
);
const upload = (server, body, ...fields) => raw(server, head("POST /replay", `Content-Length: ${body.length}`, ...fields) + body);

async function costly(server, ticks) {
  const peer = await Peer.create(server, { game: "dungeon", config: field });
  peer.input(wait, { repeat: true });
  await peer.step(ticks);
  return peer;
}

async function wordy(server, bytes) {
  const config = { width: 32, height: 32, kinds: 3, moves: 0, ticks: { create: 0, destroy: 1, move: 0, swap: 0 } };
  const peer = await Peer.create(server, { config });
  for (let x = 0; peer.frameLines.join("").length < bytes; x = (x + 7) % 31) {
    peer.input(swap([x, 31], [x + 1, 31]));
    await peer.step();
  }
  return peer;
}

served("an upload stops when its time is up, and at the limits on its output and on a tick", async (server) => {
  await upload(server, endless).until(/^HTTP\/1.1 413 .*limit of 1 s/s);
  const input = { type: "input", tick: 1, action: miss };
  const match3 = header({ game: "match3", config: small });
  await upload(server, lines(match3, { ...input, repeat: true }, { type: "cancel", tick: 90_000 })).until(/^HTTP\/1.1 413 .*more than the 100000 bytes/s);
  await upload(server, lines(match3, input, input, input, input)).until(/^HTTP\/1.1 413 .*tick 1 has more than the limit of 3 inputs/s);
  await upload(server, lines(match3, input, input, input)).until(/^HTTP\/1.1 200 /);

  const two = header({ game: "match3", seats: 2, config: small });
  await upload(server, lines(two, input, input, input, input)).until(/^HTTP\/1.1 413 .*limit of 3 inputs/s);
  const pass = { type: "input", tick: 1, action: wait };
  await upload(server, lines(header({ game: "dungeon", seats: 2, config: field }), pass, pass, pass, { ...pass, seat: 1 })).until(/^HTTP\/1.1 413 .*times the cells.* 49152/s);
  await upload(server, lines(match3, { type: "frame", tick: 1, events: Array(1000).fill(0) })).until(/^HTTP\/1.1 413 .*line 2 .* limit of 1000 values/s);
}, { flags: ["--max-upload-seconds", "1", "--max-viewer-bytes", "100000", "--max-queued-commands", "3", "--max-upload-line-values", "1000"] });

const patient = ["--max-upload-seconds", "3600", "--trusted-proxy", "127.0.0.1"];

served("endless uploads hold up no game, end when their clients go, and don't delay SIGTERM", async (server) => {
  const uploads = ["203.0.113.1", "203.0.113.1", "203.0.113.2", "203.0.113.2"].map((address) => upload(server, endless, from(address)));
  await eventually(async () => /^gridstep_connections 5$/m.test(await (await server.get("/metrics")).text()));
  const player = await Peer.create(server, { config: small });
  player.input(miss);
  await player.step();
  assert.match(await download(server, player.joined, "?frames=1"), /"tick":37/);
  await upload(server, endless, from("203.0.113.3")).until(/^HTTP\/1.1 503 .*limit of 4 recordings/s);

  for (const { socket } of uploads.slice(2)) socket.destroy();
  await eventually(async () => /^HTTP\/1.1 429 .*this address .* limit of 2 recordings/s.test(await upload(server, endless, from("203.0.113.1")).whole()));
  for (const { socket } of uploads.slice(0, 2)) socket.write("\r\n", () => socket.destroy());
  await idle(server);

  upload(server, endless);
  await sleep(200);
  assert.equal(await server.stop("SIGTERM"), 0);
}, { flags: patient });

served("jobs that wait are limited", async (server) => {
  // One is open, one waits, and there is no room for the third.
  const uploads = [];
  for (let n = 0; n < 3; n++) uploads.push(await sleep(300, upload(server, endless)));
  const answer = await Promise.any(uploads.map(({ until }) => until(/}\n$/)));
  assert.match(answer, /^HTTP\/1.1 503 .*limit of 1 waiting jobs/s);
  await Peer.create(server);
}, { flags: [...patient, "--max-waiting-jobs", "1", "--max-open-replays", "1"] });

served("a download is limited in size and in time", async (server) => {
  const { joined } = await wordy(server, 1e6);
  const reply = await server.get(`/sessions/${joined.session}/replay?frames=1`);
  assert.equal(reply.status, 413);
  assert.match((await reply.json()).message, /limit of 900000 bytes; ask for the lean form/);
  await download(server, joined);

  const heavy = await costly(server, 3600);
  for (let tick = 7200; ; tick += 3600) {
    const lean = await server.get(`/sessions/${heavy.joined.session}/replay`);
    const text = await lean.text();
    if (lean.status !== 200) return assert.match(`${lean.status} ${text}`, /^413 .*limit of 1 s/);
    await heavy.step(tick);
  }
}, { flags: ["--max-download-bytes", "900000", "--max-replay-seconds", "1"] });

served("unread downloads and missed frames hold little memory, and come whole once they are read", async (server) => {
  const player = await wordy(server, 12e6);
  const { session } = player.joined;
  const before = anonymousMiB(server);
  const downloads = Array.from({ length: 8 }, () => raw(server, head(`GET /sessions/${session}/replay?frames=1`, "Connection: close")));
  const watchers = await Promise.all(Array.from({ length: 8 }, () => Peer.connect(server)));
  for (const watcher of watchers) {
    watcher.socket.pause();
    watcher.send({ type: "join", session, spectate: true, after: 0 });
  }
  await idle(server);
  assert.ok(anonymousMiB(server) - before < 16 * 4, `16 readers hold ${anonymousMiB(server) - before} MiB`);

  const body = (await downloads[0].whole()).split("\r\n\r\n")[1];
  assert.ok(body === run(["export", session, "--frames", "--data", server.data]).stdout);
  watchers[0].socket.resume();
  await watchers[0].expect("joined");
  await watchers[0].tick();
  assert.ok(watchers[0].frameLines.join() === player.frameLines.join());
});

served("while the store fails, a download is answered and gives its descriptor back", async (server) => {
  const peer = await Peer.create(server, { config: small });
  const open = descriptors(server);
  execFileSync("prlimit", ["--pid", `${server.pid}`, "--fsize=1000:"]);
  peer.send({ type: "step", until: 5 });
  await server.logs(/the store is failing/);
  const answers = Array.from({ length: 20 }, () => raw(server, head(`GET /sessions/${peer.joined.session}/replay`, "Connection: close")).whole());
  for (const answer of await Promise.all(answers)) assert.match(answer, /^HTTP\/1.1 503 .*store is failing/s);
  await eventually(() => descriptors(server) <= open);
});

served("a client that answers pings isn't idle, whether it waits for its join or reads slowly", async (server) => {
  const { joined, frameLines } = await wordy(server, 2e6);
  const slow = await Peer.connect(server);
  slow.socket.on("message", (data) => {
    slow.socket.pause();
    setTimeout(() => slow.socket.resume(), data.length / 250);
  });
  await slow.ask({ type: "join", session: joined.session, spectate: true, after: 0 }, "joined");

  // The upload takes the one replay that may be open, so this join waits for as long as we like.
  await slow.until(() => slow.frameLines.length === frameLines.length);
  const blocker = upload(server, endless);
  await sleep(300);
  const waiting = await Peer.connect(server);
  waiting.send({ type: "join", session: joined.session, spectate: true, after: 0 });
  for (let n = 0; n < 20; n++) waiting.send({ type: "ping" });
  await sleep(5000);
  blocker.socket.destroy();
  await waiting.expect("joined");

  const mute = await Peer.connect(server, { autoPong: false });
  assert.deepEqual(await mute.untilClosed(), { code: 1001, reason: "silent for the limit of 4 s" });
}, { flags: [...patient, "--idle-seconds", "4", "--max-open-replays", "1"] });

served("a client's leaving is noticed behind the pings that it sent while it waited", async (first, t) => {
  const { joined } = await Peer.create(first);
  await first.stop();
  const server = await startServer({ data: first.data, flags: [...patient, "--max-open-replays", "1"] });
  t.after(() => server.stop());
  const blocker = await sleep(300, upload(server, endless));
  const waiting = await Peer.connect(server);
  waiting.send({ type: "join", session: joined.session, token: joined.token });
  for (let n = 0; n < 9; n++) waiting.send({ type: "ping" });
  waiting.socket.close();
  await waiting.untilClosed();
  blocker.socket.destroy();
  await eventually(async () => /^gridstep_sessions 0$/m.test(await (await server.get("/metrics")).text()));
  assert.doesNotMatch(server.log(), /rebuilt/);
});

served("a client's leaving is noticed behind more messages than are read ahead", async (server) => {
  const { joined } = await costly(server, 5);
  await sleep(300, upload(server, endless));
  const open = descriptors(server);
  const waiting = await Peer.connect(server);
  waiting.send({ type: "join", session: joined.session, spectate: true, after: 0 });
  for (let n = 0; n < 40; n++) waiting.send({ type: "ping" });
  await sleep(200);
  waiting.socket.terminate();
  await eventually(() => descriptors(server) <= open);
}, { flags: [...patient, "--idle-seconds", "4", "--max-open-replays", "1"] });
