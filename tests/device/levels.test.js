import assert from "node:assert/strict";
import { connect } from "../../clients/js/src/index.js";
import { deployed } from "../cluster/support/deployments.js";
import { as, Backend, backendFlags, claimsOf, token } from "../server/support/backend.js";
import { Peer } from "../server/support/peer.js";
import { eventually, served } from "../server/support/program.js";
import { clear, popGame } from "./support/games.js";

const flags = ["--script", popGame()];
const clientOf = (server, sub) => connect(server.url, { auth: () => token({ sub }) });

served("a level stands in place of a config, wherever a session is asked for", async (server) => {
  const backend = new Backend(server);
  const { games } = await backend.ask("GET /games");
  assert.deepEqual(games.find(({ name }) => name === "pop").level_ids, ["1", "2", "10"]);

  const session = await clear(await (await clientOf(server, "ann")).create({ game: "pop", level: "2" }));
  assert.deepEqual([session.info.level, session.info.config], ["2", { count: 2 }]);
  const summary = await backend.summary(session.info);
  assert.deepEqual([summary.level, claimsOf(summary.signed_result).level, summary.practice], ["2", "2", undefined]);
  assert.equal(JSON.parse((await backend.recording(summary)).split("\n")[0]).level, "2");

  assert.equal((await backend.summary(await backend.ask("POST /admin/sessions", { game: "pop", level: "10" }))).level, "10");
  await backend.ask("PUT /admin/contests/c", { game: "pop", level: "10", closes_at: "2100-01-01T00:00:00Z" });
  assert.equal((await Peer.enter(server, { type: "create", contest: "c", ...as("ann") })).joined.level, "10");
  assert.equal((await (await clientOf(server, "bob")).match({ game: "pop", seats: 1, level: "1" }).then(clear)).info.level, "1");

  const peer = await Peer.connect(server);
  await peer.refused({ type: "create", game: "pop", level: "3", ...as("ann") }, "bad_config", /no level "3"; its levels go from "1" to "10"/);
  await peer.refused({ type: "create", game: "pop", level: 2, ...as("ann") }, "bad_message", /level_ids, as text/);
  await peer.refused({ type: "create", game: "pop", level: "2", config: {}, ...as("ann") }, "bad_message", /either level or config/);
}, { flags: [...flags, ...backendFlags] });

deployed("progress counts real play, outlives the sessions' logs, and is erased with its player", async ({ a, b, backend }) => {
  const ann = await clientOf(a, "ann");
  const first = await clear(await ann.create({ game: "pop", level: "2" }));
  const lost = await ann.create({ game: "pop", level: "2" });
  const never = await ann.create({ game: "pop", level: "10" });
  await Promise.all([lost, never].map((session) => (session.resign(), session.finished())));
  await clear(await ann.create({ game: "pop", level: "1", seed: "practice" }));
  await clear(await (await clientOf(a, "bob")).create({ game: "pop", level: "1" }));
  (await ann.create({ game: "pop", level: "1" })).leave();

  const levels = [
    { level: "2", plays: 2, wins: 1, best: { session: first.id, stats: { score: 20 }, device: false } },
    { level: "10", plays: 1, wins: 0, best: null },
  ];
  const own = new Backend(b, token({ sub: "ann" }));
  assert.deepEqual(await own.ask("GET /me/levels?game=pop"), { levels });
  assert.deepEqual(await backend.ask("GET /admin/players/ann/levels?game=pop"), { levels });
  assert.deepEqual(await ann.levels("match3"), []);
  await own.refused("GET /me/levels", undefined, 400, /give the game/);

  await eventually(async () => (await backend.send(`GET /admin/sessions/${first.id}/replay`)).status === 404);
  assert.deepEqual(await ann.levels("pop"), levels);

  await backend.erase("ann");
  assert.deepEqual(await backend.ask("GET /admin/players/ann/levels?game=pop"), { levels: [] });
  assert.equal((await backend.ask("GET /admin/players/bob/levels?game=pop")).levels.length, 1);
}, { flags: [...flags, "--retention", "1s"] });
