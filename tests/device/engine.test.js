import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "../../clients/js/src/index.js";
import { go, playing, recording, replay, script, source } from "../lua/support/scripts.js";
import { assertVerifies } from "../server/support/backend.js";
import { root, run } from "../server/support/program.js";
import { clear, loadEngine, popScript, WITH_ENGINE } from "./support/games.js";

test("the engine replays every golden recording", WITH_ENGINE, async () => {
  const engine = await loadEngine();
  const files = readdirSync(join(root, "replays"), { recursive: true }).filter((name) => name.endsWith(".jsonl"));
  assert.ok(files.length > 10);
  for (const name of files) assert.equal(engine.verify(readFileSync(join(root, "replays", name), "utf8")), null, name);
  const text = readFileSync(join(root, "replays", files[0]), "utf8");
  assert.match(engine.verify(text.replace(/"seed":"[^"]*"/, '"seed":"another"')), /tick/);
});

for (const clock of ["realtime", "lockstep"]) {
  test(`a game that is added plays with no server, on the ${clock} clock`, WITH_ENGINE, async () => {
    const engine = await loadEngine();
    assert.equal(engine.addGame({ "game.lua": popScript(), "levels/one.json": '{"count": 2}' }).name, "pop");
    const client = await connect(null, { engine });
    const session = await clear(await client.create({ game: "pop", level: "one", clock, device: true }));
    assert.deepEqual([session.isOnDevice, session.ended.result.winners, session.state.stats.score], [true, [0], 20]);
    assertVerifies(await client.recording(session.id, { frames: true }), ["--script", script("", { "game.lua": popScript() })]);

    const again = await client.create({ from: { session: session.id, tick: 0 }, clock, device: true });
    assert.equal((await clear(again)).state.stats.score, 20);
    await assert.rejects(client.create({ game: "pop" }), { code: "unreachable" });
  });
}

test("bots take the other seats, and what only a server can do is refused", WITH_ENGINE, async () => {
  const client = await connect(null, { engine: await loadEngine() });
  const session = await client.create({ game: "match3", seats: 2, bots: 1, clock: "lockstep", config: { moves: 2 }, device: true });
  for (let n = 0; !session.ended; n++) await session.play({ kind: "swap", from: [n % 7, (n >> 3) % 8], to: [(n % 7) + 1, (n >> 3) % 8] });
  assert.ok(session.state.stat("score", 1) > 0);
  assertVerifies(await client.recording(session.id));

  await assert.rejects(client.create({ game: "match3", seats: 2, device: true }), /one person|bots/);
  await assert.rejects(client.create({ game: "nonesuch", device: true }), { code: "unknown_game" });
  const jewels = await client.create({ game: "jewels", config: { boosters: true }, device: true });
  await assert.rejects(jewels.input({ kind: "add_moves", count: 5 }), /backend/);
  jewels.leave();
});

test("a mistake in a script is named, and the engine goes on", WITH_ENGINE, async () => {
  const engine = await loadEngine();
  assert.throws(() => engine.addGame({ "game.lua": "return {\nname = }" }), /game\.lua:2/);
  assert.throws(() => engine.addGame({ "../game.lua": popScript() }));
  engine.addGame({ "game.lua": source(playing("local function deeper() return 1 + deeper() end deeper()")) });
  const session = await (await connect(null, { engine })).create({ game: "t", clock: "lockstep", device: true });
  session.play({ kind: "go" }).catch(() => {});
  assert.match((await session.finished()).result.reason, /fault|aborted/);
  assert.equal(engine.addGame({ "game.lua": popScript() }).name, "pop");
});

/** The engine must give the frames that the server gives. */
async function assertAgrees(body) {
  const folder = script(playing(body));
  const { status, stdout, stderr } = run(["replay", "--script", folder, recording([go(1)])]);
  assert.equal(status, 0, stderr);
  const engine = await loadEngine();
  engine.addGame({ "game.lua": source(playing(body)) });
  const session = await (await connect(null, { engine })).create({ game: "t", seed: "1", clock: "lockstep", device: true });
  const frames = [];
  session.on("frame", ({ tick, hash, stats }) => frames.push({ tick, hash, stats }));
  await Promise.race([session.play({ kind: "go" }), session.finished()]);
  session.leave();
  assert.deepEqual(frames, stdout.trim().split("\n").map(JSON.parse).filter(({ tick }) => tick > 0).map(({ tick, hash, stats }) => ({ tick, hash, stats })));
  return frames[0].stats;
}

test("positions in a string past 32 bits mean what they mean on the server", WITH_ENGINE, async () => {
  const far = "(1 << 32) + 2";
  const calls = [`s:sub(${far})`, `s:find("c", ${far})`, `s:match("c", ${far})`, `s:gmatch("c", ${far})()`, `s:byte(${far})`, `(pcall(string.unpack, "b", s, ${far}))`, `s:sub(1, ${far})`, `s:sub(-(${far}))`];
  const stats = await assertAgrees(`local s = "abcd"\n${calls.map((call, n) => `world:set_stat("v${n}", tostring((${call})))`).join("\n")}`);
  assert.deepEqual(Object.values(stats), ["", "nil", "nil", "nil", "nil", "false", "abcd", "abcd"]);
});

test("long strings use up the same budget as on the server", WITH_ENGINE, async () => {
  // Each is just long enough for a pointer's size to matter.
  const code = playing('local long = ("x"):rep(20000) for n = 1, 200 do local text = long:sub(1, 4096 + 64 * n - 22) end world:set_stat("done", true)');
  const limited = (instructions) => [[go(1)], { limits: { instructions } }];
  const folder = script(code);
  let [tooFew, enough] = [1000, 1_000_000];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (replay(folder, ...limited(middle)).stats.done) enough = middle;
    else tooFew = middle;
  }
  const engine = await loadEngine();
  engine.addGame({ "game.lua": source(code) });
  const isDone = (instructions) => engine.view(readFileSync(recording(...limited(instructions)), "utf8")).frames.some(({ stats }) => stats?.done);
  assert.deepEqual([isDone(tooFew), isDone(enough)], [false, true]);
});
