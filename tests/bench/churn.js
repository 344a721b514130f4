// Lets many sessions come and go, and prints the server's memory and descriptors: churn.js [SESSIONS]
import { readFileSync, readdirSync } from "node:fs";
import { Peer, miss, small } from "../server/support/peer.js";
import { eventually, startServer } from "../server/support/program.js";

const total = Number(process.argv[2] ?? 100_000);
const server = await startServer({ flags: ["--deserted-seconds", "1", "--log-level", "warning"] });

// Half are played to the end, and half are abandoned on a running clock.
async function visit(n) {
  const peer = await Peer.create(server, { config: small, clock: n % 2 ? "lockstep" : "realtime" });
  peer.input(miss);
  if (n % 2) await peer.resign();
  peer.socket.terminate();
}

async function report(sessions) {
  await eventually(async () => /^gridstep_sessions 0$/m.test(await (await server.get("/metrics")).text()));
  const [, kib] = /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"));
  const descriptors = readdirSync(`/proc/${server.pid}/fd`).length;
  console.log(`after ${sessions} sessions: ${(kib / 1024).toFixed(1)} MiB, ${descriptors} descriptors`);
}

let started = 0;
for (const goal of [0, total / 10, total / 2, total]) {
  const visitor = async () => {
    while (started < goal) await visit(started++);
  };
  await Promise.all(Array.from({ length: 32 }, visitor));
  await report(goal);
}
await server.stop();
