import { once } from "node:events";
import net from "node:net";

/** A proxy in front of a test's server, which fails on demand. */
export async function startNetwork(serverUrl) {
  let delayMs = 0;
  const sockets = new Set();
  const rules = { up: () => true, down: () => true };
  let online = true;
  const later = (pass) => (delayMs ? setTimeout(pass, delayMs) : pass());

  const proxy = net.createServer((client) => {
    if (!online) return client.destroy();
    const server = net.connect(new URL(serverUrl).port, "127.0.0.1");
    for (const [from, to, way] of [
      [client, server, "up"],
      [server, client, "down"],
    ]) {
      sockets.add(from.setNoDelay());
      from.on("data", (bytes) => rules[way](bytes) && later(() => to.write(bytes)));
      from.on("error", () => {});
      from.on("close", () => sockets.delete(from) && later(() => to.end()));
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  const network = {
    url: `http://127.0.0.1:${proxy.address().port}`,
    cut() {
      online = false;
      for (const socket of sockets) socket.destroy();
    },
    /** Delays each way. */
    slow: (milliseconds) => (delayMs = milliseconds),
    /** Swallows all that goes "up" to the server or "down" from it. */
    swallow(way) {
      rules[way] = () => false;
    },
    /** Cuts the line in place of delivering the server's next message that holds `text`. */
    cutAt(text) {
      return new Promise((resolve) => {
        rules.down = (bytes) => {
          if (!bytes.includes(text)) return true;
          network.cut();
          resolve();
          return false;
        };
      });
    },
    mend() {
      online = true;
      rules.up = rules.down = () => true;
    },
    close() {
      network.cut();
      proxy.close();
    },
  };
  return network;
}
