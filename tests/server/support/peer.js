// A bare WebSocket client. Everything that it receives is held against the schemas.
import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { assertFitsSchema } from "./schema.js";

export class Peer {
  /** The frames as they came, byte for byte. */
  frameLines = [];
  frames = [];
  deadlines = [];
  #others = [];
  #changed = () => {};

  static async connect(server, options = {}, path = "/ws") {
    const peer = new Peer();
    peer.socket = new WebSocket(server.url.replace("http", "ws") + path, options);
    peer.socket.on("message", (data) => peer.#receive(String(data)));
    peer.socket.on("close", (code, reason) => {
      peer.closed = { code, reason: String(reason) };
      peer.#changed();
    });
    await once(peer.socket, "open");
    peer.socket.on("error", () => {});
    return peer;
  }

  static async enter(server, message, options) {
    const peer = await Peer.connect(server, options);
    await peer.ask(message, "joined");
    return peer;
  }

  static create = (server, fields = {}, options = {}) =>
    Peer.enter(server, { type: "create", game: "match3", seed: "test", clock: "lockstep", ...fields }, options);

  static join = (server, { session }, fields = {}) => Peer.enter(server, { type: "join", session, ...fields });

  #receive(text) {
    const message = JSON.parse(text);
    assertFitsSchema("server", message);
    if (message.type === "frame") {
      this.frameLines.push(text);
      this.frames.push(message);
    } else if (message.type === "presence") {
      this.presence = message;
    } else if (message.type === "deadline") {
      this.deadlines.push(message.tick);
    } else {
      if (message.type === "joined") [this.joined, this.seq] = [message, message.last_seq];
      if (message.type === "ended") this.ended = message;
      this.#others.push(message);
    }
    this.#changed();
  }

  send(message) {
    assertFitsSchema("client", message);
    this.socket.send(JSON.stringify(message));
  }

  async until(holds) {
    while (!holds()) {
      assert.equal(this.closed, undefined, `closed while waiting for ${holds}`);
      await new Promise((resolve) => (this.#changed = resolve));
    }
  }

  async expect(type) {
    await this.until(() => this.#others.length > 0);
    const message = this.#others.shift();
    assert.equal(message.type, type, JSON.stringify(message).slice(0, 300));
    return message;
  }

  hasReceived = (type) => this.#others.some((message) => message.type === type);

  ask(message, type) {
    this.send(message);
    return this.expect(type);
  }

  /** Sends anything at all, and expects an error. */
  async refused(message, code, cause) {
    this.socket.send(typeof message === "string" || Buffer.isBuffer(message) ? message : JSON.stringify(message));
    const error = await this.expect("error");
    assert.equal(error.code, code, error.message);
    assert.match(error.message, cause);
    return error;
  }

  input(action, more = {}) {
    this.send({ type: "input", seq: ++this.seq, action, ...more });
  }

  step = async (until = "settled") => (await this.ask({ type: "step", until }, "stepped")).tick;
  resign = () => this.ask({ type: "resign" }, "ended");
  tick = async () => (await this.ask({ type: "ping" }, "pong")).tick;

  /** `[tick, seat, seq, status or reason]` for each input status so far. */
  statuses = () =>
    this.frames.flatMap(({ tick, inputs = [] }) => inputs.map((i) => [tick, i.seat, i.seq, i.reason ?? i.status]));

  async untilClosed() {
    await this.until(() => this.closed);
    return this.closed;
  }
}

export const swap = (from, to) => ({ kind: "swap", from, to });
export const small = { layout: ["gbyp", "ypgb", "bgry", "rrbg"] };
/** On `small`, the first makes a run and the second is swapped back. */
export const hit = swap([2, 2], [2, 3]);
export const miss = swap([0, 0], [1, 0]);

export async function download(server, { session }, query = "") {
  const reply = await server.get(`/sessions/${session}/replay${query}`);
  const text = await reply.text();
  assert.equal(reply.status, 200, text);
  for (const line of text.trimEnd().split("\n")) assertFitsSchema("recording", JSON.parse(line));
  return text;
}
