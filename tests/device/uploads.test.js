// What the server takes from a device, and what it doesn't. Any recording will do, so these need no engine.
import assert from "node:assert/strict";
import { connect } from "../../clients/js/src/index.js";
import { deployed } from "../cluster/support/deployments.js";
import { linesOf } from "../lua/support/scripts.js";
import { assertVerifies, Backend, backendFlags, claimsOf, token } from "../server/support/backend.js";
import { served, startServer } from "../server/support/program.js";
import { clear, pop, popGame } from "./support/games.js";

const folder = popGame();
const flags = ["--script", folder];
const playerOf = (server, sub, claims) => new Backend(server, token({ sub, ...claims }));
const textOf = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

/** As a device with that script would write it. */
async function recorded(script, options = { level: "2" }, play = clear) {
  const server = await startServer({ flags: ["--script", script] });
  try {
    const client = await connect(server.url);
    const session = await client.create({ game: "pop", seed: "1", clock: "lockstep", ...options });
    await play(session);
    const text = await client.recording(session.id);
    session.leave();
    return text;
  } finally {
    await server.stop();
  }
}

deployed("an upload is stored once, with the result of the server's own run", async ({ a, b, backend }) => {
  const text = await recorded(folder);
  const answers = await Promise.all([a, b, a, b].map((server) => playerOf(server, "ann").send("POST /me/sessions", text)));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [200, 200, 200, 201]);
  const [{ body: summary }] = answers;
  assert.deepEqual(new Set(answers.map(({ body }) => body.session)), new Set([summary.session]));
  assert.deepEqual([summary.device, summary.level, summary.players, summary.result.stats], [true, "2", ["ann"], { score: 20 }]);
  assert.equal(claimsOf(summary.signed_result).device, true);
  assertVerifies(await backend.recording(summary), flags);

  const respelled = await playerOf(b, "ann").send("POST /me/sessions", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  assert.deepEqual([respelled.status, respelled.body.session], [200, summary.session]);
  assert.equal((await playerOf(b, "bob").send("POST /me/sessions", text)).status, 201);
  const best = { session: summary.session, stats: { score: 20 }, device: true };
  assert.deepEqual((await backend.ask("GET /admin/players/ann/levels?game=pop")).levels, [{ level: "2", plays: 1, wins: 1, best }]);
  // The device chose the seed.
  assert.deepEqual([(await backend.results({})).length, (await backend.results({ practice: true })).length], [0, 2]);

  await backend.erase("ann");
  assert.deepEqual((await backend.sessions()).map(({ players }) => players), [["bob"]]);
}, { flags });

served("nothing that is forged is stored", async (server) => {
  const ann = playerOf(server, "ann");
  const lines = linesOf(await recorded(folder));
  const [header, end] = [lines[0], lines.at(-1)];
  const refused = (forged, status, cause) => ann.refused("POST /me/sessions", typeof forged === "string" ? forged : textOf(forged), status, cause);

  await refused([...lines.slice(0, -1), { ...end, result: { ...end.result, stats: { score: 9000 } } }], 409, /in tick/);
  await refused([header, ...lines.slice(2)], 409, /in tick/);
  await refused(await recorded(folder, { level: "2" }, (session) => session.play(pop(0))), 400, /has not ended/);
  await refused([header, { ...lines[1], seq: -1, action: { kind: "gift" } }, ...lines.slice(1)], 403, /only the backend can send/);
  await refused(await recorded(popGame({ points: 1000 })), 409, /never served its script/);
  await refused([{ ...header, script: undefined }, ...lines.slice(1)], 409, /doesn't name its game's script/);
  await refused([{ ...header, out_of_turn: "reject" }, ...lines.slice(1)], 400, /no device writes such a header/);
  await refused("", 400, /can't be read|empty/);
  await refused("<html>", 400, /can't be read/);
  await playerOf(server, "ann", { game: "match3" }).refused("POST /me/sessions", textOf(lines), 401, /is for the game "match3"/);
  await new Backend(server, "nonsense").refused("POST /me/sessions", textOf(lines), 401, /token/);
  assert.deepEqual(await new Backend(server).sessions(), []);

  const easier = linesOf(await recorded(folder, { level: "1" }));
  const summary = await ann.ask("POST /me/sessions", textOf([{ ...easier[0], level: "10" }, ...easier.slice(1)]));
  assert.equal(summary.level, undefined);
  assert.deepEqual((await ann.ask("GET /me/levels?game=pop")).levels, []);
}, { flags: [...flags, ...backendFlags] });

const secretGame = popGame({ onDevice: false });
served("a game that didn't opt in shows no rules, and takes no upload", async (server) => {
  await playerOf(server, "ann").refused("POST /me/sessions", await recorded(secretGame), 403, /doesn't have on_device/);
  assert.equal((await server.get("/games/pop/script")).status, 403);
  assert.doesNotMatch(await (await server.get("/games/pop")).text(), /set_up/);
}, { flags: ["--script", secretGame, ...backendFlags] });

const changing = popGame();
deployed("after a deploy, an old script and a level's old config still count", async ({ b, restart }) => {
  popGame({ folder: changing });
  await restart();
  const old = await recorded(changing);
  await restart(undefined, () => popGame({ folder: changing, points: 1, levels: { 2: 5 } }));
  const { level, result } = await playerOf(b, "ann").ask("POST /me/sessions", old);
  assert.deepEqual([level, result.stats.score], ["2", 20]);
}, { flags: ["--script", changing] });

const endless = popGame({ play: "if action.at.x == 1 then while true do end end" });
served("a budget that ran out on either side stores no result", async (server) => {
  const ann = playerOf(server, "ann");
  const aborted = await recorded(endless, { level: "2" }, async (session) => {
    await session.play(pop(0));
    await Promise.race([session.play(pop(1)), session.finished()]);
    await session.finished();
  });
  await ann.refused("POST /me/sessions", aborted, 409, /ran out of a budget/);
  const lines = linesOf(aborted).filter(({ type }) => type !== "abort");
  await ann.refused("POST /me/sessions", textOf(lines), 409, /budget|in tick/);
  assert.deepEqual(await new Backend(server).sessions(), []);
}, { flags: ["--script", endless, ...backendFlags] });
