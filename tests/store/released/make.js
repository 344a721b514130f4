// Writes the stores that README.md describes, with the program that GRIDSTEP names.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Database } from "../../cluster/support/cluster.js";
import { as, secretFile } from "../../server/support/backend.js";
import { Peer, hit, miss, small } from "../../server/support/peer.js";
import { listen, newFolder, run } from "../../server/support/program.js";

const folder = process.argv[2];
const left = { kind: "left" };
const wait = { kind: "wait" };

async function play(server, sessions, { about, action, ends, players = ["erase-me"], ...create }) {
  const peers = [await Peer.create(server, { ...create, ...as(players[0]) })];
  if (create.seats === 2) peers.push(await Peer.join(server, peers[0].joined, as(players[1])));
  for (const peer of peers) peer.input(action);
  if (create.clock === "lockstep") await Promise.all(peers.map((peer) => peer.step(100)));
  for (const peer of peers) await peer.until(() => peer.statuses().some(([, seat]) => seat === peer.joined.seat));
  if (ends) await peers[0].resign();
  sessions.push({ about, create, action, players, peers });
}

async function fill(store) {
  const sessions = [];
  const start = () => listen(["serve", "--port", "0", "--jwt-secret-file", secretFile, ...store]);
  const lockstep = { clock: "lockstep", game: "match3", config: small, action: hit };
  const blocks = { clock: "realtime", game: "blocks", config: { height: 40, level: 5 }, action: left };

  const stopped = await start();
  await play(stopped, sessions, { about: "lockstep, ended", ...lockstep, ends: true });
  await play(stopped, sessions, { about: "real-time, ended", ...blocks, players: ["bob"], seed: undefined, ends: true });
  await play(stopped, sessions, { about: "lockstep, stopped", ...lockstep });
  await play(stopped, sessions, { about: "real-time, stopped", ...blocks });
  await stopped.stop("SIGTERM");

  const killed = await start();
  const [stack, dungeon] = [{ game: "stack", action: { kind: "raise" } }, { game: "dungeon", action: wait }];
  await play(killed, sessions, { about: "lockstep, two seats, killed", clock: "lockstep", seats: 2, players: ["erase-me", "bob"], ...dungeon });
  await play(killed, sessions, { about: "real-time, two seats, killed", clock: "realtime", seats: 2, players: ["twice", "twice"], ...stack });
  await play(killed, sessions, { about: "real-time, at rest, killed", ...lockstep, clock: "realtime", action: miss });
  await play(killed, sessions, { about: "real-time, killed", ...blocks });
  const [last] = sessions.at(-1).peers;
  await last.until(() => last.frames.at(-1).tick > 70);
  await killed.stop("SIGKILL");
  await Promise.all(sessions.flatMap(({ peers }) => peers.map((peer) => peer.untilClosed())));
  return sessions;
}

function describe(name, store, sessions) {
  const described = sessions.map(({ about, create: { game, clock }, action, players, peers }) => {
    const [{ joined, frames, ended }] = peers;
    const { tick, hash } = frames.at(-1);
    const end = JSON.parse(run(["export", joined.session, ...store]).stdout.trimEnd().split("\n").at(-1));
    const tokens = peers.map((peer) => peer.joined.token);
    return { about, session: joined.session, game, clock, action, players, tokens, ended: Boolean(ended), seen: { tick, hash }, end };
  });
  writeFileSync(join(folder, `${name}.json`), `[\n${described.map((one) => JSON.stringify(one)).join(",\n")}\n]\n`);
}

mkdirSync(folder);
const data = newFolder();
const inFolder = await fill(["--data", data]);
execFileSync("tar", ["--owner=0", "--group=0", "--numeric-owner", "-czf", join(folder, "sqlite.tar.gz"), "-C", data, "."]);
describe("sqlite", ["--data", data], inFolder);

const database = await new Database().start();
try {
  const inDatabase = await fill(["--store", database.url]);
  execFileSync("pg_dump", ["--no-owner", "--file", join(folder, "postgres.sql"), database.url]);
  describe("postgres", ["--store", database.url], inDatabase);
} finally {
  await database.remove();
}
