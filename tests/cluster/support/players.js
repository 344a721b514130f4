// Players that use the JavaScript client, and keep each frame as it came over the wire.
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { connect } from "../../../clients/js/src/index.js";

function anySwap() {
  const [x, y] = [randomInt(7), randomInt(8)];
  return { kind: "swap", from: [x, y], to: [x + 1, y] };
}

// In blocks the clock makes frames by itself. Its well is too deep to fill up during a test.
const games = [
  { create: { game: "match3", config: { moves: 0 } }, action: anySwap },
  {
    create: { game: "blocks", config: { height: 40 } },
    action: () => ({ kind: ["left", "right", "rotate_cw"][randomInt(3)] }),
  },
];

export class Player {
  frames = [];
  outcomes = [];
  errors = [];

  /** `enter` is given a client, and opens a session with it. Without `hint`, URLs have none. */
  static async enter(cluster, { tls, hint }, enter) {
    const player = new Player();
    class Tapped extends WebSocket {
      constructor(url) {
        super(hint ? url : url.split("?")[0], { ca: cluster.certificate });
        this.on("message", (data) => {
          // The library drops its handler when it gives a socket up.
          const text = this.onmessage ? String(data) : "";
          if (text.startsWith('{"type":"frame"')) player.frames.push(text);
        });
      }
    }
    const client = await connect(tls ? cluster.tlsUrl : cluster.url, { WebSocket: Tapped });
    player.session = await enter(client);
    player.session.on("error", (error) => player.errors.push(error));
    return player;
  }

  /** It rises for as long as the player is served. */
  get progress() {
    return this.session.seat === null ? this.frames.length : this.outcomes.length;
  }

  async play(action) {
    while (!this.stopped && !this.session.ended) {
      this.outcomes.push(await this.session.input(action()));
      await sleep(randomInt(300, 900));
    }
  }

  leave() {
    this.stopped = true;
    this.session.leave();
  }
}

/** Starts the nth session and adds its players. Every fifth has two seats and a spectator. */
export async function startSession(cluster, n, players) {
  const { create, action } = games[n % games.length];
  const seats = n % 5 === 0 ? 2 : 1;
  const enter = async (hint, how) => {
    const player = await Player.enter(cluster, { tls: n % 7 === 0, hint }, how);
    players.push(player);
    return player;
  };

  const host = await enter(n % 3 !== 0, (client) => client.create({ ...create, seats }));
  const seated = [host];
  if (seats === 2) {
    await enter(false, (client) => client.watch(host.session.id));
    seated.push(await enter(n % 4 !== 0, (client) => client.join(host.session.id)));
  }
  for (const player of seated) player.play(action).catch((error) => player.errors.push(error));
}
