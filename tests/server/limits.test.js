// Bad networks and bad clients, against the real sockets.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { Peer, miss, small, swap } from "./support/peer.js";
import { eventually, root, run, served } from "./support/program.js";

const rawSocket = (server) => connect(new URL(server.url).port, "127.0.0.1").on("error", () => {});
const from = (address) => ({ headers: { "X-Forwarded-For": address } });

async function assertServes(server) {
  const peer = await Peer.create(server, { config: small });
  peer.input(miss);
  assert.equal(await peer.step(), 37);
}

served("the limits on a message follow their flags", async (server) => {
  const peer = await Peer.connect(server);
  await peer.refused(`"${"x".repeat(999)}"`, "bad_message", /limit of 1000 bytes/);
  await peer.refused("[[[[[]]]]]", "bad_message", /limit of 4/);
  await peer.refused(`{"type":"create","game":"match3","seed":${"9".repeat(400)}}`, "bad_message", /too large/);
  await peer.refused({ type: "join", session: "x", after: 1e300 }, "bad_message", /after must be an integer/);
}, { flags: ["--max-message-bytes", "1000", "--max-json-depth", "4"] });

served("invalid UTF-8 and garbage end only their own connection", async (server) => {
  const peer = await Peer.create(server);
  peer.socket.send(Buffer.from([0x22, 0xff, 0x22]), { binary: false });
  assert.equal((await peer.untilClosed()).code, 1007);

  for (const bytes of ["\x16\x03\x01\0\0", `GET /${"a".repeat(20_000)}`, "GET /sessions/\xff/replay HTTP/1.0\r\n\r\n"]) {
    const socket = rawSocket(server);
    socket.end(Buffer.from(bytes, "latin1"));
    await new Promise((resolve) => socket.resume().on("close", resolve));
  }
  await assertServes(server);
});

served("connections are limited in all, and by the address that a trusted proxy names", async (server) => {
  const first = await Peer.connect(server, from("203.0.113.1"));
  await assert.rejects(Peer.connect(server, from("198.51.100.7, 203.0.113.1")), /429/);
  const refused = await server.get("/healthz", from("203.0.113.1"));
  assert.match((await refused.json()).message, /this address is at its limit of 1 connections/);

  const admitted = (options) => eventually(() => Peer.connect(server, options).catch(() => null));
  await admitted(from("203.0.113.2"));
  await admitted();
  await assert.rejects(Peer.connect(server), /503/);
  first.socket.close();
  await admitted(from("203.0.113.1"));
}, { flags: ["--max-connections", "3", "--max-connections-per-address", "1", "--trusted-proxy", "127.0.0.1"] });

served("without a trusted proxy the header counts for nothing, and loopback is exempt", async (server) => {
  const peers = await Promise.all([1, 2, 3].map(() => Peer.create(server, {}, from("203.0.113.1"))));
  assert.equal(new Set(peers.map(({ joined }) => joined.session)).size, 3);
}, { flags: ["--max-connections-per-address", "1", "--max-sessions-per-address", "1"] });

served("a silent socket is closed, and one that answers pings is kept", async (server) => {
  const alive = await Peer.create(server);
  const mute = await Peer.create(server, {}, { autoPong: false });
  await Promise.all([once(rawSocket(server).resume(), "close"), mute.untilClosed()]);
  await once(alive.socket, "ping");
  assert.equal(await alive.tick(), 0);
}, { flags: ["--handshake-seconds", "3", "--idle-seconds", "8"] });

const storm = { width: 32, height: 32, kinds: 3, moves: 0, ticks: { create: 0, destroy: 1, move: 0, swap: 0 } };

served("a stalled reader is closed with 1013 and can resume; a healthy one outlasts any cascade", async (server) => {
  const player = await Peer.create(server, { config: storm });
  const stalled = await Peer.join(server, player.joined, { spectate: true });
  stalled.socket.pause();
  const slowReaders = async () => /cause="slow_reader"} [1-9]/.test(await (await server.get("/metrics")).text());
  for (let x = 0; !(await slowReaders()); x = (x + 1) % 31) {
    player.input(swap([x, 31], [x + 1, 31]));
    await player.step();
  }
  stalled.socket.resume();
  const { code, reason } = await stalled.untilClosed();
  assert.equal(code, 1013);
  assert.match(reason, /limit of 20000 unsent bytes/);

  const after = stalled.frames.at(-1).tick;
  const again = await Peer.join(server, player.joined, { spectate: true, after });
  await again.tick();
  assert.deepEqual([...stalled.frameLines, ...again.frameLines], player.frameLines);
}, { flags: ["--max-unsent-bytes", "20000"] });

served("running out of descriptors stops neither the server nor its sessions", async (server) => {
  const player = await Peer.create(server, { config: small });
  const open = readdirSync(`/proc/${server.pid}/fd`).length;
  execFileSync("prlimit", ["--pid", `${server.pid}`, `--nofile=${open + 3}:`]);
  const crowd = Array.from({ length: 10 }, () => rawSocket(server));
  await server.logs(/can't accept a connection: Too many open files/);
  player.input(miss);
  assert.equal(await player.step(), 37);
  crowd.forEach((socket) => socket.destroy());
  await assertServes(server);
});

served("a page from another origin needs --allow-origin", async (server) => {
  await Peer.create(server, {}, { origin: server.url });
  await Peer.create(server, {}, { origin: "https://game.example" });
  await assert.rejects(Peer.connect(server, { origin: "https://other.example" }), /403/);
  const reply = await server.get("/games", { headers: { Origin: "https://game.example" } });
  assert.equal(reply.headers.get("access-control-allow-origin"), "https://game.example");
}, { flags: ["--allow-origin", "https://game.example"] });

test("the operations page has a row for every limit, with its default", () => {
  const page = readFileSync(join(root, "docs/operations.md"), "utf8").replaceAll(/(?<=\d),(?=\d)/g, "");
  const limits = [...run(["serve", "--help"]).stdout.matchAll(/(--[a-z-]+) N=(\d+)/g)];
  assert.ok(limits.length >= 20);
  for (const [, flag, value] of limits) assert.match(page, new RegExp(`\\| \`${flag}\` \\| ${value}\\b`));
});
