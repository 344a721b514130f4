// Runs the benchmarks on loopback and prints one table. docs/performance.md explains each row.
// usage: node bench.js [--smoke] [--rounds N] [PART...]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { hasEngine } from "../device/support/games.js";
import { deadlines, openGames, thirtiethMove } from "./days.js";
import { engineFigures, firstMotion, uploads } from "./device.js";
import { stallsThrough, swapsThrough } from "./jitter.js";
import { peers, rebuild, record, recordJewels, recordMany, simulatePack, underLoad, verify, wordList } from "./measures.js";
import { directory, queue, storeOfEntrants } from "./service.js";

const { values: flags, positionals } = parseArgs({
  options: { smoke: { type: "boolean" }, rounds: { type: "string" } },
  allowPositionals: true,
});
const rounds = Number(flags.rounds ?? (flags.smoke ? 1 : 3));
const scaled = (count) => (flags.smoke ? count / 100 : count);
const hour = 60 * 60 * 60;
const heavyWays = "lockstep inputs snapshots messages cascades ahead ticks loops judges uploads texts tables seeds erasure ranks".split(" ");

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
  // In turns, since the machine's speed drifts.
  async cost() {
    const names = {
      ahead: "Gridstep with ahead",
      gridstep: "Gridstep",
      luaAhead: "Gridstep with match3.lua and ahead",
      lua: "Gridstep with match3.lua",
      floor: "the floor",
      colyseus: "Colyseus",
      colyseusOnTimers: "Colyseus on Node's timers",
      colyseusAhead: "Colyseus with a turn at once",
    };
    const found = await medians(async () => {
      const sample = {};
      for (const name in names) {
        const one = await play(peers[name], 1000, { warmUp: name.startsWith("colyseus") ? 6 : 3, count: 1 });
        Object.assign(sample, { [`${name} cpu`]: one.microsPerMove, [`${name} kib`]: one.kibPerSession, [`${name} frames`]: one.framesPerMove });
      }
      return sample;
    });
    const ratio = (what, ours, theirs, target) =>
      row(`  ${names[ours]} / ${names[theirs]}`, found[`${ours} ${what}`] / found[`${theirs} ${what}`], "", target);
    for (const name in names) row(`CPU per move, 1,000 sessions: ${names[name]}`, found[`${name} cpu`], "µs");
    ratio("cpu", "ahead", "colyseus", "at most 0.167");
    ratio("cpu", "ahead", "colyseusAhead");
    ratio("cpu", "gridstep", "colyseus", "at most 0.333");
    ratio("cpu", "gridstep", "colyseusOnTimers");
    ratio("cpu", "gridstep", "floor", "at most 2");
    ratio("cpu", "luaAhead", "colyseus", "at most 0.286");
    ratio("cpu", "luaAhead", "colyseusAhead");
    ratio("cpu", "lua", "colyseus", "at most 0.6");
    for (const name of ["gridstep", "colyseus"]) row(`frames per move: ${names[name]}`, found[`${name} frames`], "");
    for (const name in names) if (name !== "floor") row(`memory per session: ${names[name]}`, found[`${name} kib`], "KiB");
    ratio("kib", "gridstep", "colyseus", "at most 0.2");
    ratio("kib", "ahead", "colyseus", "at most 0.2");
    ratio("kib", "luaAhead", "colyseus", "at most 0.83");
  },

  async jitter() {
    for (const ahead of [true, false]) {
      const { stalls, drawn } = await stallsThrough(200, ahead);
      row(`stalls in ${drawn} drawn frames, 200 ms of jitter${ahead ? ", with ahead" : ""}`, stalls, "", ahead ? "0" : "");
    }
    for (const hasPreviews of [true, false]) {
      const { frames, step } = await swapsThrough(200, 50, hasPreviews);
      row(`a swap's first motion, 200 ms of round trip${hasPreviews ? ", with a preview" : ""}`, frames, "drawn frames", hasPreviews ? "at most 2" : "");
      if (hasPreviews) row("  a piece's longest step in one frame", step, "cells", "no jump");
    }
  },

  async device() {
    const { ratio, perSecond } = await medians(() => uploads(scaled(400)));
    row("uploads of jewels that one core checks and stores", perSecond, "a second");
    row("  / verify on the same files", ratio, "", "at least 0.5");
    if (!hasEngine) return;
    const { kilobytes, readyMs, moveP99 } = await medians(() => engineFigures(scaled(1000)));
    row("the engine, gzipped", kilobytes, "KB", "at most 600");
    row("  ready in Node", readyMs, "ms", "at most 150");
    row("  a move of jewels, p99", moveP99, "ms", "under 4");
    row("  from a swipe to its first motion in Chromium, at most", await firstMotion(flags.smoke ? 1 : 20), "drawn frames", "at most 2");
  },

  async jewels() {
    const recordings = await recordJewels(scaled(1000));
    const { movesPerSecond } = await medians(() => verify(recordings));
    row("replaying jewels, level 10", 1e6 / movesPerSecond, "µs a move");
    const live = await play(peers.gridstep, 1000, { game: "jewels" });
    row("1,000 sessions of it: CPU per move", live.microsPerMove, "µs");
    row("  memory per session", live.kibPerSession, "KiB", "at most 120");
  },

  async pack() {
    const sessions = scaled(200);
    const { seconds } = await medians(() => simulatePack(sessions), 1);
    row(`simulating ${sessions} sessions of each of jewels' 20 levels`, seconds, "s", "under 120");
  },

  async release() {
    const released = process.env.GRIDSTEP_RELEASED;
    const many = await recordMany(scaled(10_000), released);
    const blocks = await record("blocks", {}, scaled(hour), 10, { stored: true, program: released });
    const { ours, theirs } = await medians(async () => ({
      ours: (await verify(many)).movesPerSecond,
      theirs: (await verify(many, released)).movesPerSecond,
    }));
    row("verify, 10,000 recordings of 30 moves", ours, "moves a second");
    row("  / the last release's", ours / theirs, "", "at least 1");
    const jewels = [await recordJewels(scaled(1000)), await recordJewels(scaled(1000), released)];
    const lua = await medians(async () => ({
      replay: (await verify(jewels[1], released)).movesPerSecond / (await verify(jewels[0])).movesPerSecond,
      pack: (await simulatePack(scaled(100))).seconds / (await simulatePack(scaled(100), released)).seconds,
    }));
    row("replaying jewels, level 10 / the last release's time", lua.replay, "", "at most 0.333");
    row("simulating its pack / the last release's time", lua.pack, "", "at most 0.5");
    const { ratio } = await medians(async () => ({ ratio: (await rebuild(blocks)).ms / (await rebuild(blocks, released)).ms }), 3 * rounds);
    row("rebuilding an hour of blocks / the last release's time", ratio, "", "at most 1");
    const cost = async (peer) => (await play(peer, 1000, { count: 1 })).microsPerMove;
    const move = await medians(async () => ({ ratio: (await cost(peers.gridstep)) / (await cost(peers.released)) }));
    row("CPU per move / the last release's with --sync full", move.ratio, "", "at most 1.1");
  },

  async crowd() {
    const some = await play(peers.gridstep, 3000);
    row("3,000 sessions: input to frame, p99", some.latencyP99, "ms", "at most 21.7");
    for (const [name, sessions] of [["gridstep", 6000], ["ahead", 15_000]]) {
      const many = await play(peers[name], sessions);
      row(`${sessions.toLocaleString("en")} sessions${name === "ahead" ? " with ahead" : ""}: tick lateness, p99`, many.latenessP99, "ms", "under 16.7");
      row("  moves", many.movesPerSecond, "a second");
      row("  CPU", many.corePercent, "% of a core");
    }
  },

  // Long enough for one ping to each connection.
  async idle() {
    const idle = await play(peers.gridstep, 10_000, { seconds: 45, flags: ["--idle"], count: 1 });
    row("10,000 sessions, nobody moving: CPU", idle.corePercent, "% of a core", "under 1");
  },

  async heavy() {
    const alone = await play(peers.gridstep, 1000, { count: 1 });
    row("1,000 sessions: tick lateness, p99", alone.latenessP99, "ms");
    const preparations = {
      seeds: () => ({ serverFlags: ["--retention=1s", "--deserted-seconds=1"] }),
      erasure: () => record("blocks", {}, scaled(17 * hour), 10, { stored: true }),
      ranks: () => storeOfEntrants("SQLite", scaled(300_000)).then(({ flags: [flag] }) => ({ data: flag.replace("--data=", "") })),
    };
    for (const heavy of process.env.HEAVY?.split(",") ?? heavyWays) {
      const beside = await play(peers.withHeavy, 1000, { heavy, count: 1, ...(await preparations[heavy]?.()) });
      row(`  beside a client heavy in ${heavy}`, beside.latenessP99, "ms", "at most 50");
      row("    the server's memory has grown by", beside.mib, "MiB");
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
    row("verify, 100 hours of match3", whole.movesPerSecond, "moves a second");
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

  async days() {
    const { ms } = await medians(() => thirtiethMove(flags.smoke ? 1 : 20));
    row("joining words at its 30th move, and playing it: CPU", ms, "ms", "under 20");
    for (const store of ["SQLite", "PostgreSQL"]) {
      const [none, tenth, whole] = await openGames(store, [scaled(100_000), scaled(1_000_000)], 67 * rounds);
      row(`${store}, a million open games: memory above that with none`, whole.mib - none.mib, "MiB", "at most 20");
      row('  a page of "your turn"', whole.pageMs, "ms");
      row("    / that with 100,000", whole.pageMs / tenth.pageMs, "", "at most 2");
      for (const game of ["match3", "words"]) {
        const burst = await deadlines(store, game, scaled(10_000), { sessions: scaled(1000), warmUp: flags.smoke ? 0 : 3, seconds: flags.smoke ? 0.8 : 25 });
        row(`  10,000 deadlines of ${game} in one second: all struck`, burst.seconds, "s", "under 20");
        row("    1,000 live sessions meanwhile: tick lateness, p99", burst.latenessP99, "ms", "under 16.7");
      }
    }
  },

  async words() {
    const { bytes, createUs, hasUs } = await medians(wordList);
    row("a word list: added to a session", bytes, "bytes", "under 1,024");
    row("  added to making one", createUs, "µs", "under 100");
    row("  has", hasUs, "µs", "under 2");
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
