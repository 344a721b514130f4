// How long the replay viewer takes to seek in an hour-long recording.
// Usage: GRIDSTEP=build/dev/gridstep node tests/bench/seek.js

import { connect } from "gridstep-client";

import { DESKTOP, launchBrowser } from "../clients/support/browser.js";
import { startServer } from "../server/support/program.js";

const HOUR = 60 * 60 * 60;
const SEEKS = 300;

// Both keep their session going for the hour: one with many events, one with many frames.
const PLAYS = [
  {
    options: { game: "match3", config: { moves: 0, kinds: 4 } },
    ticksApart: 30,
    action: (n) => ({ kind: "swap", from: [n % 7, (n * 3) % 8], to: [(n % 7) + 1, (n * 3) % 8] }),
  },
  {
    options: {
      game: "blocks",
      config: { width: 4, lock_resets: 1000, ticks: { lock: 600 }, queue: "I".repeat(400) },
    },
    ticksApart: 6,
    action: (n) => ({
      kind: n % 101 === 100 ? "hard_drop" : (n % 101) % 2 ? "rotate_ccw" : "rotate_cw",
    }),
  },
];

async function record(client, { options, ticksApart, action }) {
  const session = await client.create({ ...options, seed: "1", clock: "lockstep" });
  for (let n = 0; session.tick < HOUR;) {
    if (session.ended) throw new Error(`${options.game} ended in tick ${session.tick}`);
    const steps = Array.from({ length: 100 }, () => {
      session.input(action(n++));
      return session.step(n * ticksApart);
    });
    await Promise.all(steps);
  }
  session.resign();
  await session.finished();
  return session.id;
}

// From the scrub bar's event until the browser has painted the animation frame that shows it.
async function timeSeeks(count) {
  const bar = document.querySelector(".scrub input");
  const times = [];
  for (let n = 1; n <= count; n++) {
    const start = performance.now();
    bar.value = Math.floor(((n * 0.618034) % 1) * bar.max);
    bar.dispatchEvent(new Event("input"));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
  }
  const { frames, commands } = window.gridstep.replay.run;
  return { times: times.sort((a, b) => a - b), frames: frames.length, inputs: commands.length };
}

// Unlike the wall clock, this doesn't count what else the machine is doing.
async function threadClock(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value;
  };
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  const client = await connect(server.url);
  for (const play of PLAYS) {
    const id = await record(client, play);
    const page = await browser.newPage(DESKTOP);
    const opened = performance.now();
    await page.goto(`${server.url}/#replay=${id}&tick=0`);
    await page.waitForSelector(".fact", { timeout: 120_000 });
    const load = (performance.now() - opened) / 1000;
    const busySeconds = await threadClock(page);
    const before = await busySeconds();
    const { times, frames, inputs } = await page.evaluate(timeSeeks, SEEKS);
    const cpu = (((await busySeconds()) - before) * 1000) / SEEKS;
    const ms = (share) => `${times[Math.ceil(share * SEEKS) - 1].toFixed(0)} ms`;
    console.log(
      `${play.options.game}: ${frames} frames, ${inputs} inputs, loaded in ${load.toFixed(1)} s`,
    );
    console.log(`  seek: median ${ms(0.5)}, 99th percentile ${ms(0.99)}, slowest ${ms(1)}`);
    console.log(`  the page's thread: ${cpu.toFixed(1)} ms of CPU a seek`);
    await page.close();
  }
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
