// Each function takes one sample, with processes of its own.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";
import * as processes from "./processes.js";

const { cpuSeconds, driverCore, newFolder, residentKib, serverCore, start, startServer } = processes;
const here = dirname(fileURLToPath(import.meta.url));
export const gridstep = process.env.GRIDSTEP ?? join(here, "../../build/dev/gridstep");
const tool = (name, program = gridstep) => join(dirname(program), "tests/bench", name);

export const adminKey = "k".repeat(32);
export const adminKeyFile = join(newFolder(), "key");
writeFileSync(adminKeyFile, adminKey);

const levels = join(here, "../../core/games/jewels/levels");
const tenthLevel = join(levels, "10.json");
const endless = { match3: join(newFolder(), "endless.json"), jewels: join(newFolder(), "endless.json") };
writeFileSync(endless.match3, JSON.stringify({ moves: 0 }));
writeFileSync(endless.jewels, JSON.stringify({ ...JSON.parse(readFileSync(tenthLevel, "utf8")), moves: 1_000_000, goals: [] }));

const serve = (data = newFolder(), program = gridstep) => [program, "serve", "--port=0", "--threads=1", `--data=${data}`];

const serveLua = () => [...serve(), `--script=${join(here, "../../docs/examples/match3.lua")}`];

const load = (url, { sessions, warmUp, seconds, game = "match3", flags = [] }) => [
  ...[gridstep, "load", url, "--json", `--game=${game}`, `--config=${endless[game]}`],
  ...[`--sessions=${sessions}`, `--warm-up=${warmUp}`, `--seconds=${seconds}`, ...flags],
];
const loadAhead = (url, plan) => [...load(url, plan), "--ahead"];

const colyseus = (room) => ({
  server: () => [process.execPath, join(here, "colyseus/server.js")],
  driver: (url, { sessions, warmUp, seconds }) => [
    ...[process.execPath, join(here, "colyseus/load.js")],
    ...[url, room, sessions, warmUp, seconds],
  ],
});

export const peers = {
  gridstep: { server: () => serve(), driver: load },
  ahead: { server: () => serve(), driver: loadAhead },
  lua: { server: serveLua, driver: load },
  luaAhead: { server: serveLua, driver: loadAhead },
  released: { server: () => [...serve(newFolder(), process.env.GRIDSTEP_RELEASED), "--sync=full"], driver: load },
  // The heavy client has an address of its own, and the driver's is exempt from the limits.
  withHeavy: {
    server: ({ data, serverFlags = [] }) => [
      ...[...serve(data), `--script=${join(here, "heavy/greedy.lua")}`, "--trusted-proxy=127.0.0.1"],
      ...[`--admin-key-file=${adminKeyFile}`, ...serverFlags],
    ],
    driver: load,
  },
  // No move takes less than a second.
  floor: { server: (plan) => [tool("bench_floor"), plan.warmUp + plan.seconds + 10], driver: load },
  colyseus: colyseus("loop"),
  colyseusOnTimers: colyseus("timers"),
  colyseusAhead: colyseus("ahead"),
};

/** The driver's report, and what the server spent while the driver measured. */
export async function underLoad(peer, plan) {
  const server = await startServer(peer.server(plan));
  const emptyKib = residentKib(server.pid);
  const driver = start(driverCore, peer.driver(server.url, plan));
  await driver.prints("stderr", /measuring/);
  const before = cpuSeconds(server.pid);
  const heavy = plan.heavy && start(driverCore, [process.execPath, join(here, "heavy/client.js"), server.url, plan.heavy, adminKey]);
  const [printed] = await Promise.all([driver.prints("stdout", /.*\n/), plan.meanwhile?.(server)]);
  const report = JSON.parse(printed);
  const cpu = cpuSeconds(server.pid) - before;
  const kib = residentKib(server.pid) - emptyKib;
  await driver.succeeds();
  if (heavy && (await heavy.stop()) !== null) await heavy.succeeds();
  await server.stop();
  if (Object.keys(report.errors).length > 0) throw new Error(JSON.stringify(report.errors));
  return {
    microsPerMove: (1e6 * cpu) / report.moves,
    microsPerFrame: (1e6 * cpu) / report.frames,
    framesPerMove: report.frames / report.moves,
    movesPerSecond: report.moves / report.seconds,
    corePercent: (100 * cpu) / report.seconds,
    mib: kib / 1024,
    kibPerSession: kib / report.sessions,
    latencyP99: report.latency_ms?.p99,
    latenessP99: report.lateness_ms?.p99,
  };
}

/** What Debian's `wamerican` adds to a session, and what `has` takes. */
export const wordList = () => JSON.parse(execFileSync(tool("bench_word_list"), ["/usr/share/dict/american-english"], { encoding: "utf8" }));

/** A lean recording of the game's bot, which looks at the board every `think` ticks. */
export async function record(game, config, ticks, think, { stored = false, program = gridstep } = {}) {
  const file = join(newFolder(), `${game}.jsonl`);
  const command = [tool("bench_record", program), game, JSON.stringify(config), ticks, think];
  const data = newFolder();
  await start(driverCore, stored ? [...command, data] : command, { output: file }).succeeds();
  const text = readFileSync(file, "utf8");
  const { hash } = JSON.parse(text.slice(text.lastIndexOf('{"type":"end"')));
  return { file, data, hash, moves: text.match(/"type":"input"/g).length };
}

export async function verify({ file, moves }, program = gridstep) {
  const command = ["time", "--format=%M", program, "verify", "--threads=1", file];
  const began = performance.now();
  const { stderr } = await start(serverCore, command).succeeds();
  const seconds = (performance.now() - began) / 1000;
  return { seconds, movesPerSecond: moves / seconds, peakMib: Number(stderr) / 1024 };
}

/** Lean recordings of 30 moves each, in a folder. */
export async function recordMany(count, program = gridstep) {
  const file = newFolder();
  await start(driverCore, [program, "simulate", "match3", "--bot=greedy", `--sessions=${count}`, `--out=${file}`]).succeeds();
  return { file, moves: 30 * count };
}

/** Lean recordings of jewels' level 10, in a folder. Each program plays the same moves, in its own sandbox. */
export async function recordJewels(count, program = gridstep) {
  const file = newFolder();
  await start(driverCore, [program, "simulate", "jewels", "--config", tenthLevel, "--mistakes=20", `--sessions=${count}`, `--out=${file}`]).succeeds();
  const inputs = readdirSync(file).flatMap((name) => readFileSync(join(file, name), "utf8").match(/"type":"input"/g));
  return { file, moves: inputs.length };
}

export async function simulatePack(sessions, program = gridstep) {
  const began = performance.now();
  await start(`${driverCore},${serverCore}`, [program, "simulate", "jewels", "--config", levels, "--mistakes=20", "--threads=2", `--sessions=${sessions}`]).succeeds();
  return { seconds: (performance.now() - began) / 1000 };
}

/** From `join` to `joined`, on a server that has only the stored session's log. */
export async function rebuild({ data, hash }, program = gridstep) {
  const copy = newFolder();
  cpSync(data, copy, { recursive: true });
  const server = await startServer(serve(copy, program));
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/ws`);
  await once(socket, "open");
  const began = performance.now();
  socket.send(JSON.stringify({ type: "join", session: "bench", spectate: true }));
  const reply = String((await once(socket, "message"))[0]);
  const ms = performance.now() - began;
  await server.stop();
  if (JSON.parse(reply).snapshot?.hash !== hash) throw new Error(`not the session: ${reply}`);
  return { ms };
}
