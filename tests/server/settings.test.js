// Flags, variables, the flag file and the secret file: each means what its writer meant, or is refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Peer } from "./support/peer.js";
import { gridstep, listen, newFile, newFolder, run } from "./support/program.js";

test("a flag outranks its variable, and that outranks the file", { timeout: 60_000 }, async (t) => {
  const file = newFile(
    `\uFEFFport = 0\r\n# Limits\r\ndata = "${newFolder()}"\r\nmax-message-bytes = 100\r\nmax-json-depth = 2\r\n` +
      'max-board-cells = 9\r\nallow-origin = ["https://a.example", "https://b.example"]\r\n',
    "gridstep.conf",
  );
  const env = { GRIDSTEP_CONFIG: file, GRIDSTEP_MAX_MESSAGE_BYTES: "200", GRIDSTEP_MAX_JSON_DEPTH: "3" };
  const server = await listen(["serve", "--max-message-bytes", "300"], gridstep, env);
  t.after(() => server.stop());
  const peer = await Peer.connect(server, { origin: "https://b.example" });
  await peer.refused("x".repeat(301), "bad_message", /limit of 300/);
  await peer.refused("[[[[", "bad_message", /limit of 3/);
  await peer.refused({ type: "create", game: "match3" }, "bad_config", /limit on board size is 9/);

  for (const [text, cause] of [["prot = 1", /no flag --prot/], ["max-sessions = 0", /max-sessions/], ["sync = x", /sync/]]) {
    const { status, stderr } = run(["serve", "--data", newFolder(), "--config", newFile(text)]);
    assert.equal(status, 2, text);
    assert.match(stderr, cause);
  }
});
