// Draws cascades through a line with jitter. The client is the real one; line and clock are simulated.
import { connect } from "gridstep-client";

const TICK_MS = 1000 / 60;

/** How many of the drawn frames stood still in mid-turn, of how many, and the most that any was early. */
export async function stallsThrough(jitterMs, ahead, turns = 40) {
  let time = 0;
  let socket;
  let seed = 1;
  const jitter = () => ((seed = (seed * 48271) % 2147483647) / 2147483647) * jitterMs;
  const line = [];
  const send = (tick, message) => line.push({ at: Math.max(line.at(-1)?.at ?? 0, tick * TICK_MS + jitter()), message });
  class WebSocket {
    readyState = 1;
    constructor() {
      socket = this;
    }
    send() {}
    close() {}
  }

  // Each turn moves a piece six times, for 12 ticks each, and begins two seconds after the last.
  const starts = Array.from({ length: turns }, (_, turn) => 130 + 120 * turn);
  const sent = starts.flatMap((start) =>
    Array.from({ length: 7 }, (_, step) => {
      const tick = start + 12 * step;
      const events = step < 6 ? [{ kind: "move", id: 1, from: [step % 2, 0], to: [1 - (step % 2), 0], ticks: 12 }] : [];
      const inputs = step === 0 ? [{ seat: 0, seq: start, status: "applied" }] : undefined;
      return [ahead ? start : tick, { type: "frame", tick, events, inputs, busy: events.length, hash: "" }];
    }),
  );
  for (let tick = 60; tick < starts.at(-1) + 120; tick += 60) sent.push([tick, { type: "pong", tick }]);
  for (const [tick, message] of sent.sort((a, b) => a[0] - b[0])) send(tick, message);

  const realNow = performance.now;
  performance.now = () => time;
  try {
    const opening = (await connect("http://127.0.0.1", { WebSocket })).create({ game: "any" });
    const snapshot = { tick: 0, hash: "", busy: 0, boards: [], pieces: [{ id: 1, piece: "a", at: [0, 0] }], stats: {}, running: [] };
    const deliver = (message) => socket.onmessage({ data: JSON.stringify(message) });
    deliver({ type: "joined", seat: 0, seats: 1, clock: "realtime", snapshot, ...(ahead && { ahead, now: 0 }) });
    const session = await opening;
    const counts = { stalls: 0, drawn: 0, early: -Infinity };
    for (let before = session.scene(time); line.length > 0; time += TICK_MS) {
      while (line[0]?.at <= time) deliver(line.shift().message);
      const scene = session.scene(time);
      if (before.busy > 0) ++counts.drawn;
      if (before.busy > 0 && scene.tick - before.tick < 0.5) ++counts.stalls;
      counts.early = Math.max(counts.early, scene.tick - time / TICK_MS);
      before = scene;
    }
    session.leave();
    return counts;
  } finally {
    performance.now = realNow;
  }
}
