// What --sync costs: the round trip of a lockstep step, which waits for one commit.
import { Peer } from "../server/support/peer.js";
import { startServer } from "../server/support/program.js";

for (const sync of ["normal", "full"]) {
  const server = await startServer({ flags: ["--sync", sync] });
  const peer = await Peer.create(server);
  const times = [];
  for (let tick = 1; tick <= 1000; tick++) {
    const start = performance.now();
    await peer.step(tick);
    times.push(performance.now() - start);
  }
  console.log(`--sync ${sync}: median ${times.sort((a, b) => a - b)[500].toFixed(2)} ms`);
  await server.stop();
}
