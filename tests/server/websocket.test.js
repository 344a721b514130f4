// RFC 6455 as clients may use and misuse it, byte by byte.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, startServer } from "./support/program.js";
import { head, raw } from "./support/raw.js";

const [more, text, binary, close, ping, pong] = [0, 1, 2, 8, 9, 10];
const last = 0x80;
const create = JSON.stringify({ type: "create", game: "match3", seed: "é" });
const fields = "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13";

function frame(first, payload = "") {
  const mask = [1, 2, 3, 4];
  const bytes = Buffer.from(payload).map((byte, i) => byte ^ mask[i % 4]);
  const length = bytes.length < 126 ? [bytes.length] : [126, bytes.length >> 8, bytes.length & 255];
  length[0] |= 0x80;
  return Buffer.from([first, ...length, ...mask, ...bytes]);
}

async function open(server, handshake = fields) {
  const socket = connect({ host: "127.0.0.1", port: new URL(server.url).port, noDelay: true });
  const upgrade = "Host: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade";
  socket.write(`GET /ws HTTP/1.1\r\n${upgrade}\r\n${handshake}\r\n\r\n`);
  const response = String((await once(socket, "data"))[0]);
  let unread = Buffer.alloc(0);
  socket.on("data", (bytes) => (unread = Buffer.concat([unread, bytes])));
  const closed = once(socket, "close");

  async function next() {
    for (; ; await once(socket, "data")) {
      const start = unread[1] === 126 ? 4 : 2;
      if (unread.length < start) continue;
      const end = start + (start === 4 ? unread.readUInt16BE(2) : unread[1]);
      if (unread.length < end) continue;
      const found = { opcode: unread[0] & 15, payload: unread.subarray(start, end) };
      unread = unread.subarray(end);
      return found;
    }
  }
  return { socket, response, next, closed, reply: async () => JSON.parse((await next()).payload) };
}

test("the WebSocket", { timeout: 60_000 }, async (t) => {
  const server = await startServer({ flags: ["--max-message-bytes", "2000"] });
  t.after(() => server.stop());

  await t.test("answers the RFC's sample handshake, and refuses wrong ones", async () => {
    for (const [handshake, answer] of [
      [fields, /^HTTP\/1.1 101 .*Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK\+xOo=/s],
      [fields.replace("13", "8"), /^HTTP\/1.1 426 .*Sec-WebSocket-Version: 13/s],
      ["Sec-WebSocket-Version: 13", /^HTTP\/1.1 400 /],
      [fields.replace("ZQ==", "ZQ"), /^HTTP\/1.1 400 /],
      [fields.replace("ZQ==", "ZQAA"), /^HTTP\/1.1 400 /],
      [fields.replace("dGhl", "!!!!"), /^HTTP\/1.1 400 /],
    ]) {
      const { socket, response } = await open(server, handshake);
      assert.match(response, answer);
      socket.destroy();
    }
  });

  await t.test("takes a message in fragments, round a ping, a byte at a time", async () => {
    const { socket, next, reply } = await open(server);
    const bytes = Buffer.from(create);
    const cut = bytes.indexOf("é") + 1;
    const frames = [
      frame(text, bytes.subarray(0, cut)),
      frame(last | ping, "there?"),
      frame(more),
      frame(last | more, bytes.subarray(cut)),
    ];
    for (const byte of Buffer.concat(frames)) await sleep(1, socket.write(Buffer.from([byte])));
    assert.deepEqual(await next(), { opcode: pong, payload: Buffer.from("there?") });
    assert.equal((await reply()).type, "joined");
    socket.destroy();
  });

  await t.test("takes a frame that comes with the handshake", async () => {
    const request = head("GET /ws", "Upgrade: websocket", "Connection: Upgrade", fields);
    const { socket, until } = raw(server, request + frame(last | text, create).toString("latin1"));
    await until(/^HTTP\/1.1 101 .*"type":"joined"/s);
    socket.destroy();
  });

  await t.test("carries out what comes just before a close", async () => {
    const { socket, reply } = await open(server);
    socket.write(frame(last | text, JSON.stringify({ type: "create", game: "match3", clock: "lockstep" })));
    const { session } = await reply();
    socket.end(Buffer.concat([frame(last | text, '{"type":"resign"}'), frame(last | close)]));
    await eventually(async () => (await server.get(`/sessions/${session}/replay`)).status === 200);
  });

  await t.test("answers each message of one write, after those that it refuses too", async () => {
    const { socket, reply } = await open(server);
    const half = " ".repeat(1001);
    const frames = [frame(text, half), frame(last | more, half), frame(last | binary, "x")];
    socket.write(Buffer.concat([...frames, frame(last | text), frame(last | text, create.padEnd(1999))]));
    for (const cause of [/size limit/, /binary/, /JSON/]) assert.match((await reply()).message, cause);
    assert.equal((await reply()).type, "joined");
    socket.destroy();
  });

  for (const [what, bytes, code] of [
    ["a length of 2^63", Buffer.from([last | text, 0xff, 0x80, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4]), 1002],
    ["a close", frame(last | close, [3, 232]), 1000],
    ["no mask", Buffer.from([last | text, 0]), 1002],
    ["a reserved bit", frame(last | 0x40 | text), 1002],
    ["an unknown opcode", frame(last | 3), 1002],
    ["a continuation of nothing", frame(last | more), 1002],
    ["a message inside another", Buffer.concat([frame(text), frame(text)]), 1002],
    ["a ping in fragments", frame(ping), 1002],
    ["a long ping", frame(last | ping, "x".repeat(126)), 1002],
    ["half a close code", frame(last | close, [3]), 1002],
    ["a reserved close code", frame(last | close, [3, 237]), 1002],
    ["text that is not UTF-8", frame(last | text, [0xc3]), 1007],
  ]) {
    await t.test(`closes with ${code} on ${what}`, async () => {
      const { socket, next, closed } = await open(server);
      socket.write(Buffer.concat([bytes, frame(last | text, create)]));
      const { opcode, payload } = await next();
      assert.deepEqual([opcode, payload.readUInt16BE()], [close, code]);
      await closed;
    });
  }
});
