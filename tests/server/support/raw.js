// Plain sockets, for what no well-behaved client would do.
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** A connection that has sent `text`. `until` resolves with all that has come, once that matches. */
export function raw(server, text = "") {
  const socket = connect({ host: "127.0.0.1", port: new URL(server.url).port, allowHalfOpen: true });
  let received = "";
  let failure;
  socket.on("error", (error) => (failure = error));
  socket.write(text, "latin1");
  const ended = once(socket, "end").catch(() => {});
  async function until(pattern) {
    if (socket.listenerCount("data") === 0) socket.on("data", (bytes) => (received += bytes.toString("latin1")));
    while (!pattern.test(received)) {
      if (failure || socket.readableEnded) throw new Error(`${failure ?? "closed"} after: ${received.slice(0, 300)}`);
      await sleep(10);
    }
    return received;
  }
  return { socket, until, whole: () => until(/^/).then(() => ended).then(() => received) };
}

export const head = (line, ...fields) => [`${line} HTTP/1.1`, "Host: localhost", ...fields, "", ""].join("\r\n");

export const descriptors = ({ pid }) => readdirSync(`/proc/${pid}/fd`).length;

export function anonymousMiB({ pid }) {
  return /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;
}

/** Resolves once the server has used no processor time for a while. */
export async function idle({ pid }) {
  const used = () => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13).join();
  for (let before; before !== used(); await sleep(500)) before = used();
}
