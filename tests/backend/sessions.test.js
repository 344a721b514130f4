// The backend's routes for sessions and results.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deployed } from "../cluster/support/deployments.js";
import { Backend, adminKey, as, assertVerifies, backendFlags, claimsOf, idsOf, openapi, operationsUsed, token } from "../server/support/backend.js";
import { Peer, download, hit, small } from "../server/support/peer.js";
import { eventually, faultyGridstep, gridstep, listen, run, served } from "../server/support/program.js";

const duel = { game: "stack", seats: 2, players: ["ann", "bob"] };

deployed("a duel that the backend makes is for its players alone, and its result comes back", async ({ a, b, backend }) => {
  const create = () => backend.send("POST /admin/sessions", duel, { "Idempotency-Key": "duel-1" });
  const [made, again] = await Promise.all([create(), create()]);
  assert.equal(made.status, 201);
  assert.deepEqual(again.body, made.body);
  assert.equal((await backend.send("POST /admin/sessions", { ...duel, players: ["ann", "cy"] }, { "Idempotency-Key": "duel-1" })).status, 409);
  assert.deepEqual([made.body.state, made.body.players, made.body.rules], ["waiting", ["ann", "bob"], 1]);

  const stranger = await Peer.connect(a);
  await stranger.refused({ type: "join", session: made.body.session, ...as("eve") }, "session_full", /no seat/);
  const bob = await Peer.join(a, made.body, as("bob"));
  const ann = await Peer.join(b, made.body, as("ann"));
  assert.deepEqual([ann.joined.seat, bob.joined.seat], [0, 1]);
  assert.equal((await backend.summary(made.body)).state, "running");

  const { next } = await backend.ask("GET /admin/results");
  const waiting = backend.ask(`GET /admin/results?after=${next}&wait=60`);
  const ended = await ann.resign();
  const [result] = (await waiting).results;
  assert.deepEqual([result.state, result.result, result.signed_result], ["ended", ended.result, ended.signed_result]);
  assert.deepEqual(claimsOf(result.signed_result).players, ["ann", "bob"]);
  assert.deepEqual(await backend.sessions(), [result]);
});

deployed("sessions are found by player, game and state, a page at a time", async ({ a, backend, store }) => {
  const odd = `auth0|ü/ '"%;--+`;
  const ids = [];
  for (const [player, game, seats] of [[odd, "match3", 1], ["bob", "match3", 1], [odd, "blocks", 2], [odd, "match3", 1]]) {
    const peer = await Peer.create(a, { game, seats, ...as(player) });
    if (ids.unshift(peer.joined.session) <= 2) await peer.resign();
  }
  const found = async (filter) => idsOf(await backend.sessions({ ...filter, limit: 1 })).map((id) => ids.indexOf(id));
  assert.deepEqual(await found({}), [0, 1, 2, 3]);
  assert.deepEqual(await found({ player: odd }), [0, 1, 3]);
  assert.deepEqual(await found({ player: odd, game: "match3", state: "ended" }), [3]);
  assert.deepEqual(await found({ game: "match3", state: "running" }), [0]);
  assert.deepEqual(await found({ game: "match3", state: "ended" }), [2, 3]);
  assert.deepEqual(await found({ state: "waiting" }), [1]);
  assert.deepEqual(await found({ game: "\0" }), []);

  const own = async (claims) => idsOf((await new Backend(a, token(claims)).ask("GET /me/sessions")).sessions);
  assert.deepEqual(await own({ sub: "bob" }), [ids[2]]);
  assert.deepEqual(await own({ sub: odd, game: "blocks" }), [ids[1]]);
  await new Backend(a, token()).refused("GET /me/sessions", undefined, 401, /no player/);
  await new Backend(a, token({ sub: "bob" })).refused("GET /me/sessions?player=ann", undefined, 400, /"player"/);

  const listed = (...flags) => run(["sessions", ...store.flags, ...flags]).stdout.trimEnd().split("\n");
  assert.deepEqual(listed("--json", "--player", odd, "--state", "waiting").map(JSON.parse), [await backend.summary({ session: ids[1] })]);
  assert.deepEqual(listed("--game", "blocks").slice(1).map((line) => line.split(/open +/)[1]), [`${JSON.stringify(odd)} -`]);
  const recording = run(["export", ids[2].slice(0, 8), ...store.flags]).stdout;
  assert.equal(recording, await backend.recording({ session: ids[2] }));
  const viewer = await listen(["view", ids[2].slice(0, 8), ...store.flags]);
  assert.equal(await (await viewer.get("/recording")).text(), recording);
  await viewer.stop("SIGTERM");
});

served("a prefix that fits several sessions is refused", async (server) => {
  const ids = [];
  while (new Set(ids.map((id) => id[0])).size === ids.length) ids.push((await Peer.create(server)).joined.session);
  assert.match(run(["export", ids.at(-1)[0], "--data", server.data]).stderr, new RegExp(`several sessions .* begin with "${ids.at(-1)[0]}"`));
});

deployed("a session is stopped wherever it is, and its recording verifies", async ({ a, backend, restart }) => {
  const stored = await Peer.create(a, { seed: undefined, config: small, ...as("ann") });
  stored.input(hit);
  await stored.step(10);
  assertVerifies(await backend.recording(stored.joined));
  await restart();

  const live = await Peer.create(a, { game: "blocks", clock: "realtime", ...as("bob") });
  const waiting = await Peer.create(a, { seats: 2, ...as("bob") });
  waiting.send({ type: "step", until: 50 });
  await waiting.tick();
  for (const { joined } of [stored, live, waiting]) {
    const stop = () => backend.ask(`POST /admin/sessions/${joined.session}/end`);
    const summary = await stop();
    assert.equal(summary.result.reason, "stopped");
    assert.deepEqual(await stop(), summary);
    for (const form of ["", "&frames=1"]) assertVerifies(await download(a, joined, `?auth=${token()}${form}`));
  }
  assert.equal((await live.expect("ended")).result.reason, "stopped");
  assert.equal((await backend.results()).length, 3);
});

deployed("sessions whose rules are gone keep their results, and can be ended and erased", async ({ a, backend, restart }) => {
  const [game] = (await backend.ask("GET /games")).games.filter(({ name }) => !["match3", "blocks", "stack", "dungeon"].includes(name));
  const peers = [];
  while (peers.length < 3) peers.push(await Peer.create(a, { game: game.name, seed: undefined, ...as("ann") }));
  const ended = await peers[0].resign();
  await restart(gridstep);

  assert.equal((await backend.summary(peers[0].joined)).signed_result, ended.signed_result);
  const stopped = await backend.ask(`POST /admin/sessions/${peers[1].joined.session}/end`);
  assert.deepEqual([stopped.result, stopped.signed_result], [{ reason: "stopped", stats: {} }, undefined]);
  await backend.ask(`DELETE /admin/sessions/${peers[2].joined.session}`);
  await backend.refused(`GET /admin/sessions/${peers[2].joined.session}`, undefined, 404, /no session/);

  await restart();
  const back = await Peer.join(a, peers[1].joined, as("ann"));
  assert.equal((await back.expect("ended")).result.reason, "stopped");
  assert.deepEqual(idsOf(await backend.results()), idsOf([peers[0].joined, peers[1].joined]));
}, { program: faultyGridstep });

deployed("retention deletes logs and keeps summaries", async ({ a, backend }) => {
  const [done, left] = [await Peer.create(a, as("ann")), await Peer.create(a, as("ann"))];
  const ended = await done.resign();
  left.socket.close();
  for (const { joined } of [done, left]) {
    await eventually(async () => (await backend.send(`GET /admin/sessions/${joined.session}/replay`)).status === 404);
  }
  assert.equal((await backend.summary(done.joined)).signed_result, ended.signed_result);
  assert.equal((await backend.ask(`POST /admin/sessions/${left.joined.session}/end`)).result.reason, "abandoned");
  assert.deepEqual(await backend.erase("ann"), { erased_sessions: 2, shared_sessions: 0 });
  assert.deepEqual(await backend.results(), []);
}, { flags: ["--retention", "1s", "--deserted-seconds", "1"] });

deployed("bad requests name their cause and change nothing", async ({ a, backend }) => {
  for (const [body, cause] of [
    ["{", /JSON|cut short|ends/],
    [[1], /JSON object/],
    [{ ...duel, palyers: [] }, /no field "palyers"/],
    [{ ...duel, game: "chess" }, /chess/],
    [{ ...duel, rules: 99 }, /99/],
    [{ ...duel, game: "match3", config: { width: -1 } }, /width/],
    [{ ...duel, players: ["ann"] }, /each seat/],
    [{ ...duel, players: ["ann", "ann"] }, /twice/],
    [{ ...duel, bots: 1 }, /bot's seat/],
    [{ game: "match3", turn_timeout: 5_184_000 }, /turn_timeout must be below 5184000/],
    ...["", 7, "a\nb", "x".repeat(257)].map((name) => [{ ...duel, players: [null, name] }, /players\[1\]/]),
  ]) {
    await backend.refused("POST /admin/sessions", body, 400, cause);
  }
  const { next } = await backend.ask("GET /admin/results");
  for (const [path, cause] of [
    ["sessions?state=open", /waiting, running or ended/],
    ["sessions?limit=0", /limit/],
    ["sessions?limit=1e3", /limit/],
    ["sessions?player=", /empty/],
    ["sessions?player=a&player=b", /twice/],
    ["sessions?player=100%", /%25/],
    ["sessions?player=%FF", /UTF-8/],
    ["sessions?plyer=ann", /"plyer"/],
    [`sessions?after=${next}`, /list of results/],
    ["results?after=7", /not the `next`/],
    ["results?after=results-00000000-0", /another store/],
    [`results?after=${next.replace(/0$/, "5")}`, /not in this feed/],
    ["results?wait=61", /wait/],
    ["results?practice=yes", /practice must be true or false/],
  ]) {
    await backend.refused(`GET /admin/${path}`, undefined, 400, cause);
  }
  for (const request of ["GET /admin/sessions/%00", "DELETE /admin/sessions/x", "POST /admin/sessions/x/end"]) {
    await backend.refused(request, undefined, 404, /no session/);
  }
  for (const key of ["", `${adminKey}x`, token({ sub: "ann" })]) {
    await new Backend(a, key).refused("POST /admin/sessions", duel, 401, /admin key/);
  }
  assert.equal((await a.get(`/admin/sessions?auth=${adminKey}`)).status, 401);
  await (await Peer.connect(a)).refused({ type: "order", session: "x", order: 0, player: "" }, "bad_message", /type/);
  assert.deepEqual(await backend.sessions(), []);
});

served("no route ignores a field that it doesn't know", async (server) => {
  const backend = new Backend(server);
  const made = await backend.ask("POST /admin/sessions", duel);
  const changing = Object.entries(openapi.paths).flatMap(([path, operations]) =>
    Object.keys(operations).filter((method) => method !== "get" && path.startsWith("/admin/")).map((method) => `${method.toUpperCase()} ${path}`));
  assert.ok(changing.length >= 5);
  for (const route of changing) await backend.refused(route.replace(/{\w+}/, made.session), { winners: [0] }, 400, /winners/);
  assert.deepEqual(await backend.sessions(), [made]);
}, { flags: backendFlags });

deployed("a seat that is kept for an erased player is resigned", async ({ a, backend }) => {
  const ann = await Peer.join(a, await backend.ask("POST /admin/sessions", duel), as("ann"));
  await backend.erase("bob");
  assert.deepEqual((await ann.expect("ended")).result.winners, [0]);
});

served("without the flag there is no /admin/", async (server) => {
  for (const method of ["GET", "DELETE"]) assert.equal((await server.get("/admin/sessions/x", { method })).status, 404);
});

served("the other routes answer as the OpenAPI file says", async (server) => {
  const backend = new Backend(server);
  const player = new Backend(server, token({ sub: "ann" }));
  const { session } = (await Peer.create(server, as("ann"))).joined;
  await player.ask("POST /replay", await player.ask(`GET /sessions/${session}/replay`));
  await backend.ask("PUT /admin/contests/c", { game: "match3", closes_at: "2100-01-01T00:00:00Z" });
  const { session: id } = await backend.ask("POST /admin/sessions", { game: "jewels" });
  await backend.ask(`POST /admin/sessions/${id}/actions`, { seat: 0, action: { kind: "shuffle" } });
  await backend.ask(`POST /admin/sessions/${id}/resign`, { seat: 0 });
  await backend.ask("GET /admin/turns");
  await backend.ask("GET /admin/players/ann/levels?game=jewels");
  const resigned = await Peer.create(server, as("ann"));
  await resigned.resign();
  await player.ask("POST /me/sessions", await backend.recording(resigned.joined));
  for (const path of ["/me/levels?game=jewels", "/rooms/a", "/healthz", "/readyz", "/metrics", "/contests/c", "/contests/c/leaderboard"]) await player.ask(`GET ${path}`);
}, { flags: backendFlags });

test("the requests above used every operation", () => {
  const all = Object.values(openapi.paths).flatMap((path) => Object.values(path).map(({ operationId }) => operationId));
  assert.deepEqual(all.filter((id) => !operationsUsed.has(id)), []);
});
