// One client that makes as much work as it may, in one of several ways, until it is killed.
// usage: node heavy.js URL WAY
import { once } from "node:events";
import WebSocket from "ws";

const [url, way] = process.argv.slice(2);
const socket = new WebSocket(`${url.replace("http", "ws")}/ws`, { skipUTF8Validation: true });
const send = (message) => socket.send(JSON.stringify(message));
const on = (type, handle) =>
  socket.on("message", (bytes) => bytes.toString("latin1", 9, 10 + type.length) === `${type}"` && handle(bytes));

// The largest board that is allowed, with every enemy giving chase and no step taking time.
const floor = "@>".padEnd(128 * 128 - 500, ".") + "e".repeat(500);
const dungeon = {
  game: "dungeon",
  config: {
    map: floor.match(/.{128}/g),
    sight: 0,
    health: 1000,
    ticks: { move: 0, goblin: 0, ogre: 0, attack: 0, destroy: 0 },
  },
};
let seq = 0;
const wait = (more) => send({ type: "input", seq: ++seq, action: { kind: "wait" }, ...more });
const times = (count, act) => Array.from({ length: count }, () => act());

const ways = {
  lockstep() {
    let until = 0;
    const step = () => send({ type: "step", until: (until += 3600) });
    on("joined", () => ((until = 0), wait({ repeat: true }), step()));
    on("stepped", step);
    return { ...dungeon, clock: "lockstep" };
  },
  inputs() {
    on("joined", () => times(240, wait));
    setInterval(() => times(240, wait), 1000);
    return dungeon;
  },
  snapshots() {
    for (const type of ["joined", "snapshot"]) on(type, () => send({ type: "snapshot" }));
    return { ...dungeon, clock: "lockstep" };
  },
  messages() {
    const large = { type: "ping", padding: times(60_000, () => ({})) };
    for (const type of ["joined", "pong"]) on(type, () => send(large));
    return { game: "match3", clock: "lockstep" };
  },
};

await once(socket, "open");
const create = { type: "create", ...ways[way]() };
on("ended", () => send(create));
on("error", (bytes) => {
  if (!/not_allowed|rate_limited/.test(bytes)) throw new Error(String(bytes));
});
socket.on("close", (code) => {
  throw new Error(`the server closed the connection with ${code}`);
});
send(create);
