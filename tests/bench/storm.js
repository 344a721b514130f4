// What it costs when all players come back at once after `kill -9`, for two sizes of crowd.
// usage: node storm.js [SMALL LARGE]
import { once } from "node:events";
import WebSocket from "ws";
import { peers } from "./measures.js";
import { cpuSeconds, startServer } from "./processes.js";

async function ask(socket, message, type) {
  socket.send(JSON.stringify(message));
  return new Promise((resolve, reject) => {
    socket.on("message", (data) => {
      const reply = JSON.parse(data);
      if (reply.type === type) resolve(reply);
      if (reply.type === "error") reject(new Error(reply.message));
    });
  });
}

async function dial({ url }) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/ws`).on("error", () => {});
  await once(socket, "open");
  return socket;
}

async function play(server) {
  const socket = await dial(server);
  const joined = await ask(socket, { type: "create", game: "match3", clock: "lockstep" }, "joined");
  for (let seq = 1; seq <= 4; seq++) {
    socket.send(JSON.stringify({ type: "input", seq, action: { kind: "swap", from: [seq, 0], to: [seq, 1] } }));
    await ask(socket, { type: "step", until: 100 * seq }, "stepped");
  }
  return joined;
}

async function microsPerRejoin(players) {
  const command = peers.gridstep.server();
  const first = await startServer(command);
  const seats = await Promise.all(Array.from({ length: players }, () => play(first)));
  await first.stop();

  const server = await startServer(command);
  const before = cpuSeconds(server.pid);
  await Promise.all(seats.map(async ({ session, token }) => ask(await dial(server), { type: "join", session, token, after: 300 }, "joined")));
  const micros = (1e6 * (cpuSeconds(server.pid) - before)) / players;
  await server.stop();
  return micros;
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [300, 3000];
for (const players of sizes) console.log(`${players} players: ${Math.round(await microsPerRejoin(players))} µs of CPU for each`);
