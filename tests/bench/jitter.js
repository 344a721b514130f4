// Draws cascades through a line with jitter. The client is the real one; line and clock are simulated.
import { connect } from "gridstep-client";

const TICK_MS = 1000 / 60;

/**
 * Gives `body` a session whose server is `line`: `send(tick, message)` delivers a message some time after
 * that tick, and `draw()` lets one drawn frame pass.
 */
async function onSimulatedLine({ delayMs = 0, jitterMs, pieces, ahead }, body) {
  let [time, seed, socket] = [0, 1, undefined];
  const lag = () => delayMs + ((seed = (seed * 48271) % 2147483647) / 2147483647) * jitterMs;
  const messages = [];
  const deliver = (message) => socket.onmessage({ data: JSON.stringify(message) });
  class WebSocket {
    readyState = 1;
    constructor() {
      socket = this;
    }
    send() {}
    close() {}
  }

  const realNow = performance.now;
  performance.now = () => time;
  try {
    const opening = (await connect("http://127.0.0.1", { WebSocket })).create({ game: "any" });
    const snapshot = { tick: 0, hash: "", busy: 0, boards: [], pieces, stats: {}, running: [] };
    deliver({ type: "joined", seat: 0, seats: 1, last_seq: 0, clock: "realtime", snapshot, ...(ahead && { ahead, now: 0 }) });
    const session = await opening;
    const line = {
      send: (tick, message) => messages.push({ at: Math.max(messages.at(-1)?.at ?? 0, tick * TICK_MS + lag()), message }),
      /** The tick in which what the client sends now is played. */
      arrival: () => Math.ceil((time + lag()) / TICK_MS),
      tick: () => time / TICK_MS,
      isEmpty: () => messages.length === 0,
      draw() {
        time += TICK_MS;
        while (messages[0]?.at <= time) deliver(messages.shift().message);
        return session.scene(time);
      },
    };
    return body(session, line);
  } finally {
    performance.now = realNow;
  }
}

/** How many of the drawn frames stood still in mid-turn, of how many, and the most that any was early. */
export function stallsThrough(jitterMs, ahead, turns = 40) {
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

  return onSimulatedLine({ jitterMs, ahead, pieces: [{ id: 1, piece: "a", at: [0, 0] }] }, (session, line) => {
    for (const [tick, message] of sent.sort((a, b) => a[0] - b[0])) line.send(tick, message);
    const counts = { stalls: 0, drawn: 0, early: -Infinity };
    for (let before = session.scene(); !line.isEmpty(); ) {
      const scene = line.draw();
      if (before.busy > 0) ++counts.drawn;
      if (before.busy > 0 && scene.tick - before.tick < 0.5) ++counts.stalls;
      counts.early = Math.max(counts.early, scene.tick - line.tick());
      before = scene;
    }
    session.leave();
    return counts;
  });
}

/** Swaps of 12 ticks, of which every third is rejected. It gives the most drawn frames until one shows, and the longest step of a piece in cells. */
export function swapsThrough(roundTripMs, jitterMs, hasPreviews, turns = 60) {
  const pieces = [0, 1].map((x) => ({ id: x + 1, piece: "a", at: [x, 0] }));
  return onSimulatedLine({ delayMs: roundTripMs / 2, jitterMs, pieces }, (session, line) => {
    const found = { frames: 0, step: 0 };
    const xOf = ({ pieces }) => pieces.find(({ id }) => id === 1).x;
    for (let seq = 1; seq <= turns; seq++) {
      const [start, tick, isRejected] = [xOf(line.draw()), line.arrival(), seq % 3 === 0];
      const swap = { kind: "swap", ids: [1, 2], ticks: 12 };
      session.input({ kind: "swap" }, { preview: hasPreviews ? [swap] : [] });
      const events = isRejected ? [] : [{ ...swap, from: [start, 0], to: [1 - start, 0] }];
      line.send(tick, { type: "frame", tick, events, inputs: [{ seat: 0, seq, status: isRejected ? "rejected" : "applied" }], busy: events.length, hash: "" });
      if (!isRejected) line.send(tick + 12, { type: "frame", tick: tick + 12, events: [], busy: 0, hash: "" });
      line.send(tick + 40, { type: "pong", tick: tick + 40 });

      const places = [start, ...Array.from({ length: 90 }, () => xOf(line.draw()))];
      found.frames = Math.max(found.frames, places.findIndex((x) => x !== start));
      found.step = Math.max(found.step, ...places.slice(1).map((x, frame) => Math.abs(x - places[frame])));
    }
    session.leave();
    return found;
  });
}
