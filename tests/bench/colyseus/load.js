// What `gridstep load --json` does, through Colyseus's own client.
// usage: node load.js URL ROOM SESSIONS WARM_UP_SECONDS SECONDS
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { cellOf, exchange, indexOf, palette, piecesMatched, side, swaps } from "./board.js";

const [url, roomName] = process.argv.slice(2);
const [sessions, warmUp, seconds] = process.argv.slice(4).map(Number);
const tally = { moves: 0, frames: 0, errors: {} };
const fail = (cause) => (tally.errors[cause] = (tally.errors[cause] ?? 0) + 1);

// As Gridstep's bot: the largest match, and of those the lowest.
function bestSwap(colours) {
  const worth = swaps.map(({ from, to }) => piecesMatched(colours, from, to) * side + cellOf(to)[1]);
  const { from, to } = swaps[worth.indexOf(Math.max(...worth))];
  return { kind: "swap", from: cellOf(from), to: cellOf(to) };
}

async function play() {
  const room = await new Client(url).create(roomName);
  const colours = new Int8Array(side * side);
  let seq = 0;
  const place = ({ piece, at }) => (colours[indexOf(at)] = palette.indexOf(piece));
  const move = () => room.send("input", { seq: ++seq, action: bestSwap(colours) });
  const think = (drawing = 0) => setTimeout(move, drawing + 200 + 400 * Math.random());

  room.onMessage("joined", ({ pieces }) => {
    pieces.forEach(place);
    think();
  });
  const take = ({ events, inputs, busy }, drawing) => {
    tally.frames++;
    if (inputs) tally.moves++;
    if (inputs?.[0].status === "rejected") fail("an input was rejected");
    for (const event of events) {
      if (event.kind === "create") place(event);
      else if (event.to) exchange(colours, indexOf(event.from), indexOf(event.to));
    }
    if (busy === 0) think(drawing);
  };
  room.onMessage("frame", (frame) => take(frame, 0));
  room.onMessage("turn", (frames) => frames.forEach((frame) => take(frame, ((frame.tick - frames[0].tick) * 1000) / 60)));
  room.onLeave(() => fail("the connection was lost"));
}

let started = 0;
async function startPlayers() {
  while (started++ < sessions) await play();
}
await Promise.all(Array.from({ length: 16 }, startPlayers));

await sleep(1000 * warmUp);
console.error(`measuring for ${seconds} s`);
tally.moves = tally.frames = 0;
await sleep(1000 * seconds);
console.log(JSON.stringify({ sessions, seconds, ...tally }));
process.exit();
