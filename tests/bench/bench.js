// Runs the benchmarks on loopback and prints one table. docs/performance.md explains each row.
// usage: node bench.js [--smoke] [--rounds N] [PART...]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { peers, rebuild, record, simulatePack, underLoad, verify } from "./measures.js";
import { directory, queue } from "./service.js";

const { values: flags, positionals } = parseArgs({
  options: { smoke: { type: "boolean" }, rounds: { type: "string" } },
  allowPositionals: true,
});
const rounds = Number(flags.rounds ?? (flags.smoke ? 1 : 3));
const scaled = (count) => (flags.smoke ? count / 100 : count);
const hour = 60 * 60 * 60;

/** Each field's median over several samples. */
async function medians(sample, count = rounds) {
  const samples = [];
  while (samples.length < count) samples.push(await sample());
  const median = (field) => samples.map((one) => one[field]).sort((a, b) => a - b)[count >> 1];
  return Object.fromEntries(Object.keys(samples[0]).map((field) => [field, median(field)]));
}

function play(peer, sessions, { count, ...more } = {}) {
  const plan = { sessions: Math.ceil(scaled(sessions)), warmUp: 3, seconds: 6, ...more };
  if (flags.smoke) Object.assign(plan, { warmUp: 0, seconds: 0.8 });
  return medians(() => underLoad(peer, plan), count);
}

const rows = [["measure", "median", "target"]];
function row(measure, value, unit, target = "") {
  const figure = value.toLocaleString("en", { maximumSignificantDigits: 3 });
  rows.push([measure, `${figure} ${unit}`.trim(), target]);
}

const parts = {
  async cost() {
    const ours = await play(peers.gridstep, 1000);
    const floor = await play(peers.floor, 1000);
    const colyseus = await play(peers.colyseus, 1000, { warmUp: 6 });
    const onTimers = await play(peers.colyseusOnTimers, 1000, { warmUp: 6 });
    const cpu = (peer) => ours.microsPerMove / peer.microsPerMove;
    row("CPU per move, 1,000 sessions: Gridstep", ours.microsPerMove, "µs");
    row("  the floor", floor.microsPerMove, "µs");
    row("  Colyseus", colyseus.microsPerMove, "µs");
    row("  Colyseus on Node's timers", onTimers.microsPerMove, "µs");
    row("  Gridstep / the floor", cpu(floor), "", "at most 2");
    row("  Gridstep / Colyseus", cpu(colyseus), "", "at most 0.2");
    row("  Gridstep / Colyseus on Node's timers", cpu(onTimers), "");
    row("frames per move: Gridstep", ours.framesPerMove, "");
    row("  Colyseus", colyseus.framesPerMove, "");
    row("memory per session: Gridstep", ours.kibPerSession, "KiB");
    row("  Colyseus", colyseus.kibPerSession, "KiB");
    row("  Gridstep / Colyseus", ours.kibPerSession / colyseus.kibPerSession, "", "at most 0.25");
  },

  async lua() {
    const ours = await play(peers.lua, 1000);
    const colyseus = await play(peers.colyseus, 1000, { warmUp: 6 });
    row("match3.lua, 1,000 sessions: CPU per move", ours.microsPerMove, "µs");
    row("  / that of Colyseus", ours.microsPerMove / colyseus.microsPerMove, "", "at most 0.6");
    row("  memory per session", ours.kibPerSession, "KiB");
    row("  / that of Colyseus", ours.kibPerSession / colyseus.kibPerSession, "", "at most 1.3");
  },

  async pack() {
    const sessions = scaled(200);
    const { seconds } = await medians(() => simulatePack(sessions), 1);
    row(`simulating ${sessions} sessions of each of jewels' 20 levels`, seconds, "s", "under 120");
  },

  // In turns, since the difference is smaller than the machine's drift.
  async release() {
    const { ratio } = await medians(async () => {
      const ours = await play(peers.gridstep, 1000, { count: 1 });
      const theirs = await play(peers.released, 1000, { count: 1 });
      return { ratio: ours.microsPerMove / theirs.microsPerMove };
    }, 3 * rounds);
    row("CPU per move / that of the first release", ratio, "", "at most 1.05");
  },

  async crowd() {
    const some = await play(peers.gridstep, 3000);
    row("3,000 sessions: input to frame, p99", some.latencyP99, "ms", "at most 21.7");
    const many = await play(peers.gridstep, 6000);
    row("6,000 sessions: tick lateness, p99", many.latenessP99, "ms", "under 16.7");
    row("  moves", many.movesPerSecond, "a second");
    row("  CPU", many.corePercent, "% of a core");
    const tenth = await play(peers.gridstep, 600, { count: 1 });
    row("  CPU / that of 600 sessions", many.corePercent / tenth.corePercent, "", "at most 10");
  },

  // Long enough for one ping to each connection.
  async idle() {
    const idle = await play(peers.gridstep, 10_000, { seconds: 45, flags: ["--idle"], count: 1 });
    row("10,000 sessions, nobody moving: CPU", idle.corePercent, "% of a core", "under 1");
  },

  async heavy() {
    const alone = await play(peers.gridstep, 1000, { count: 1 });
    row("1,000 sessions: tick lateness, p99", alone.latenessP99, "ms");
    for (const heavy of ["lockstep", "inputs", "snapshots", "messages"]) {
      const beside = await play(peers.gridstep, 1000, { heavy, count: 1 });
      row(`  beside a client heavy in ${heavy}`, beside.latenessP99, "ms", "under 16.7");
    }
  },

  async spectators() {
    const watchers = [`--spectators=${scaled(1000)}`, "--think", 1, 1];
    const watched = await play(peers.gridstep, 1, { warmUp: 0, flags: watchers, count: 1 });
    row("1,000 spectators: CPU per frame delivered", watched.microsPerFrame, "µs");
  },

  async verify() {
    const [short, long] = await Promise.all(
      [10, 100].map((hours) => record("match3", { moves: 0 }, scaled(hours * hour), 48)),
    );
    const tenth = await medians(() => verify(short));
    const whole = await medians(() => verify(long));
    row("verify, 100 hours of match3", whole.movesPerSecond, "moves a second", "at least 300,000");
    row("  time / that of 10 hours", whole.seconds / tenth.seconds, "", "at most 10");
    row("  peak memory / that of 10 hours", whole.peakMib / tenth.peakMib, "", "about 1");
  },

  async rebuild() {
    // The stack keeps its first speed, or no player would last.
    for (const [game, config, think] of [
      ["stack", { speed_up_ticks: 0 }, 10],
      ["blocks", {}, 10],
    ]) {
      const recording = await record(game, config, scaled(hour), think, { stored: true });
      const { ms } = await medians(() => rebuild(recording), 3 * rounds);
      const inputs = recording.moves.toLocaleString("en");
      row(`rebuilding an hour of ${game}, ${inputs} inputs`, ms, "ms", "under 50");
    }
  },

  async directory() {
    for (const store of ["SQLite", "PostgreSQL"]) {
      const [tenth, whole] = await directory(store, [scaled(100_000), scaled(1_000_000)], 67 * rounds);
      row(`${store}, a million sessions: migration`, whole.migrationMs / 1000, "s", "under 60");
      for (const [page, about, most] of [
        ["player", "a player's sessions", 2],
        ["feed", "results", 2],
        ["top", "a leaderboard, at its top", 3],
        ["around", "a leaderboard, in its middle", 3],
      ]) {
        row(`  a page of ${about}`, whole[page], "ms");
        row("    / that with 100,000", whole[page] / tenth[page], "", `at most ${most}`);
      }
      row("  that page when it counts the ranks anew", whole.recountMs, "ms");
    }
  },

  async queue() {
    const tenth = await medians(() => queue(scaled(1000)));
    const whole = await medians(() => queue(scaled(10_000)));
    row("10,000 tickets at once: all seated", whole.seconds, "s", "under 5");
    row("  CPU / that of 1,000", whole.cpu / tenth.cpu, "", "about 10");
  },
};

const canRun = (name) => name !== "release" || process.env.GRIDSTEP_RELEASED;
const chosen = positionals.length > 0 ? positionals : Object.keys(parts).filter(canRun);
if (!chosen.every((name) => Object.hasOwn(parts, name) && canRun(name)) || !Number.isInteger(rounds) || rounds < 1) {
  console.error(`usage: ./dev bench [--rounds N] [${Object.keys(parts).join("|")}]...`);
  process.exit(2);
}
for (const name of chosen) {
  console.error(`measuring: ${name}`);
  await parts[name]();
}

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
if (flags.smoke) console.log("A smoke run, at a hundredth of the size: the figures mean nothing.");
const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
for (const cells of rows) {
  console.log(cells.map((cell, column) => cell.padEnd(widths[column] + 2)).join("").trimEnd());
}
