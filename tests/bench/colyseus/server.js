// match3 in a Colyseus room. It is spared what Colyseus doesn't offer: it records nothing, and its
// hash is a stand-in of the right length. With no schema state, it needs no patch timer either.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Match3 } from "./match3.js";

const tickMs = 1000 / 60;
const mostHeld = 8;
const longestTimeout = 2 ** 31 - 1;

class Match3Room extends Room {
  maxClients = 1;
  game = new Match3();
  started = performance.now();
  held = [];
  turn = null;
  sentScore = 0;

  onCreate() {
    // With null, Colyseus would tick the room's clock 60 times a second instead.
    this.patchRate = longestTimeout;
    this.onMessage("input", (_, input) => {
      if (this.held.length === mostHeld) return;
      this.held.push(input);
      if (!this.turn && this.held.length === 1) this.wakeAt(this.now() + 1);
    });
  }

  onJoin(client) {
    client.send("joined", { pieces: this.game.pieces() });
  }

  now() {
    return Math.floor((performance.now() - this.started) / tickMs);
  }

  runTick(tick) {
    let events = this.turn?.next().value;
    const inputs = [];
    while (!events && this.held.length > 0) {
      const { seq, action } = this.held.shift();
      const legal = this.game.allows(action);
      inputs.push({ seat: 0, seq, status: legal ? "applied" : "rejected" });
      if (legal) events = (this.turn = this.game.turn(action)).next().value;
    }

    const busy = events ? events.length + 1 : 0;
    const frame = { tick, events: events ?? [], busy, hash: "0123456789abcdef" };
    if (inputs.length > 0) frame.inputs = inputs;
    if (this.game.score !== this.sentScore) frame.stats = { score: this.game.score };
    this.sentScore = this.game.score;
    this.emit(frame);

    if (events) this.wakeAt(tick + events[0].ticks);
    else this.turn = null;
  }

  emit(frame) {
    this.broadcast("frame", frame);
  }
}

/** Ticks the way that Colyseus provides for. */
class LoopRoom extends Match3Room {
  due = Infinity;

  onCreate() {
    super.onCreate();
    this.setTimestep(() => {
      const tick = this.due;
      if (tick === Infinity || tick > this.now()) return;
      this.due = Infinity;
      this.runTick(tick);
    }, tickMs);
  }

  wakeAt(tick) {
    this.due = tick;
  }
}

/** Goes round Colyseus's loop and clock, and sleeps on Node's own timers. */
class TimerRoom extends Match3Room {
  wakeAt(tick) {
    const delay = Math.ceil(this.started + tick * tickMs - performance.now());
    this.timer = setTimeout(() => this.runTick(tick), delay);
  }

  onDispose() {
    clearTimeout(this.timer);
  }
}

/** Sends a whole turn as one message, at the next tick, and takes no input until it has passed. */
class AheadRoom extends TimerRoom {
  restsAt = 0;
  frames = [];

  wakeAt(tick) {
    if (this.turn) this.runTick(tick);
    else super.wakeAt(Math.max(tick, this.restsAt + 1));
  }

  emit(frame) {
    this.frames.push(frame);
    if (frame.busy > 0) return;
    this.restsAt = frame.tick;
    this.broadcast("turn", this.frames.splice(0));
  }
}

// It pings as often as Gridstep does, not every 3 seconds.
const transport = new WebSocketTransport({ pingInterval: 45_000 });
const server = new Server({ transport, greet: false });
server.define("loop", LoopRoom);
server.define("timers", TimerRoom);
server.define("ahead", AheadRoom);
await server.listen(0, "127.0.0.1");
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
