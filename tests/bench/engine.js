// Plays a folder's recordings through the client library and the engine, in a process that is as cold as an app's.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "gridstep-client";

const began = performance.now();
const engine = await (await import("../../build/engine/src/index.js")).loadEngine();
engine.games();
const readyMs = performance.now() - began;

const client = await connect(null, { engine });
const times = [];
for (const name of readdirSync(process.argv[2])) {
  const [{ game, seed, config }, ...lines] = readFileSync(join(process.argv[2], name), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const session = await client.create({ game, seed, config, clock: "lockstep", device: true });
  for (const { action } of lines.filter(({ type }) => type === "input")) {
    const sent = performance.now();
    await session.play(action);
    times.push(performance.now() - sent);
  }
  session.leave();
}
times.sort((a, b) => a - b);
console.log(JSON.stringify({ readyMs, moveP50: times[times.length >> 1], moveP99: times[Math.floor(times.length * 0.99)] }));
