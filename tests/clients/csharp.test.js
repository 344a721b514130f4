import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, describe, test } from "node:test";
import { promisify } from "node:util";

import { popGame } from "../device/support/games.js";
import { assertVerifies, Backend, backendFlags, token } from "../server/support/backend.js";
import { gridstep, newFolder, root, served, startServer } from "../server/support/program.js";
import { build, buildFlags, dotnet, env, feed, feedNewtonsoft, hasDotnet } from "./support/dotnet.js";
import { judge, transcripts } from "./support/transcripts.js";

const library = join(root, "clients/csharp");
const linesOf = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
const missing = "The C# tests need the .NET 8 SDK: `./dev dotnet` takes it from conda-forge.";

describe("the C# library", { skip: !hasDotnet && missing }, () => {
  let checks;
  before(() => {
    feedNewtonsoft();
    checks = build(join(root, "tests/clients/csharp"), "Checks");
  });
  const start = (...args) => promisify(execFile)("dotnet", [checks, ...args], { env, maxBuffer: 2 ** 28, timeout: 120_000 });
  const check = async (...args) => JSON.parse((await start(...args)).stdout);

  for (const transcript of transcripts) {
    test(`${transcript.name}: ${transcript.about}`, () => {
      judge(transcript, JSON.parse(dotnet([checks, "transcript"], { input: JSON.stringify(transcript) })));
    });
  }

  served("it plays the solo recordings of every built-in game, and its copy is the server's board", async (server) => {
    const goldens = readdirSync(join(root, "replays"), { recursive: true })
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => join(root, "replays", name))
      .map((file) => ({ file, lines: linesOf(readFileSync(file, "utf8")) }))
      .filter(({ lines }) => lines[0].seats === 1 && lines.every(({ type, seq }) => /header|input|frame|end/.test(type) && !(seq < 0)));
    const { games } = await (await server.get("/games")).json();
    assert.deepEqual(new Set(goldens.map(({ lines }) => lines[0].game)), new Set(games.map(({ name }) => name)));
    const reports = await check("replay", server.url, ...goldens.map(({ file }) => file));
    goldens.forEach(({ file, lines }, index) => {
      assert.equal(reports[index].hash, lines.at(-1).hash, file);
      assert.deepEqual(reports[index].copy, reports[index].snapshot, file);
    });
  });

  served("it follows a view with secrets, takes a large message, and leaves text that looks like a date alone", async (server) => {
    const { fog, large } = await check("fog", server.url);
    for (const { copy, snapshot, seed } of [fog, large]) assert.deepEqual([copy, seed], [snapshot, "2027-01-31T12:00:00Z"]);
    assert.ok(fog.secrets && fog.first <= 25 && fog.copy[0].length > fog.first, `${fog.first} pieces, then ${fog.copy[0].length}`);
    assert.ok(large.bytes > 64 * 1024, `${large.bytes} bytes`);
  });

  test("after kill -9 in mid-turn it has every frame once, on the caller's thread", async (t) => {
    const first = await startServer();
    const playing = start("kill", first.url);
    await once(playing.child.stderr, "data");
    await first.stop();
    const second = await startServer({ data: first.data, port: new URL(first.url).port });
    t.after(() => second.stop());
    const { hashes, recording, ...others } = JSON.parse((await playing).stdout);
    assert.deepEqual(hashes, linesOf(recording).filter(({ type }) => type === "frame").map(({ hash }) => hash));
    assert.deepEqual(others, { statuses: ["reconnecting", "connected", "ended"], threads: 1, outcomes: [1, 2, 3] });
  });

  served("drawing a turn that was sent ahead allocates nothing", async (server) => {
    const { bytes, scenes, moving } = await check("allocations", server.url);
    assert.deepEqual([bytes, scenes], [0, 600]);
    assert.ok(moving > 100, `${moving} moving poses`);
  });

  served("players with access tokens meet, enter a contest, play on and list their games", async (server) => {
    const closes = Math.floor(Date.now() / 1000) + 3600;
    await new Backend(server).ask("PUT /admin/contests/daily", { game: "match3", closes_at: new Date(closes * 1000).toISOString() });
    const gone = await startServer();
    await gone.stop();
    assert.deepEqual(await check("players", server.url, token({ sub: "änn" }), token({ sub: "bob" }), gone.url), {
      ...{ seated: ["änn", "bob"], signed: true, bots: [1], rows: ["1 änn of 1"], closes, ended: ["resigned", "resigned"] },
      refusals: ["bad_token", "unknown_session", "unreachable", "unreachable"],
    });
  }, { flags: backendFlags });

  served("a challenger finds their turn in a game over days, and passes it", async (server) => {
    assert.deepEqual(await check("days", server.url, token({ sub: "ann" })), { turn: [0], sameDeadline: true, days: 3, move: "applied", left: 0 });
  }, { flags: backendFlags });

  test("it plays a level on the device through a crash and a stopped server, and uploads it as its own player", async (t) => {
    const flags = [...backendFlags, "--script", popGame()];
    const first = await startServer({ flags });
    copyFileSync(join(dirname(gridstep), "libgridstep_engine.so"), join(dirname(checks), "libgridstep_engine.so"));
    const [folder, ann] = [join(newFolder(), "app"), token({ sub: "änn" })];
    assert.deepEqual(await check("device", first.url, "begin", folder, ann), { level: "2", pieces: 1, older: "replaced", heard: [] });
    await first.stop();
    const { recording, ...offline } = await check("device", first.url, "finish", folder, "");
    assert.deepEqual(offline, { winners: [0], games: "pop", sync: "unreachable", heard: [] });
    assertVerifies(recording, flags.slice(-2));

    const server = await startServer({ flags, data: first.data });
    t.after(() => server.stop());
    assert.deepEqual(await check("device", server.url, "sync", folder, token({ sub: "bob" })), { uploaded: [], levels: [], waiting: 0, heard: [] });
    assert.deepEqual(await check("device", server.url, "sync", folder, ann), { uploaded: ["änn 2 True"], levels: ["2 1 20"], waiting: 0, heard: ["taken"] });
  });

  served("the console sample draws a game, plays it, and explains a wrong move", async (server) => {
    const sample = build(join(library, "Samples~/Console"), "TextBoard");
    const shown = dotnet([sample, server.url, "match3", "42"], { input: "swap 6,0 6,1\nswap 0,0 5,5\njump\n" });
    assert.match(shown, /^Moves: swap from to.*\n([a-z]{8}\n){8}.*score 0.*\n([a-z]{8}\n){8}.*score [1-9].*\nRejected: illegal\n.*jump/);
  });

  test("the Unity sample uses only the input API that is switched on", () => {
    for (const input of ["ENABLE_LEGACY_INPUT_MANAGER", "ENABLE_INPUT_SYSTEM"]) {
      assert.match(dotnet(["build", join(root, "tests/clients/unity"), `-p:ActiveInput=${input}`, ...buildFlags]), /Sample\.dll[^]* 0 Error/);
    }
  });

  served("the manual's program runs on the packed library, outside the checkout", async (server) => {
    const manual = readFileSync(join(root, "docs/csharp.md"), "utf8");
    const cwd = newFolder();
    dotnet(["pack", library, "--output", feed, ...buildFlags]);
    dotnet(["new", "console", "--name", "Board", "--output", ".", "--no-restore", "--no-update-check"], { cwd });
    dotnet(["add", "package", "Gridstep.Client", "--version", "0.2.0", "--no-restore"], { cwd });
    writeFileSync(join(cwd, "Program.cs"), /```csharp\n(.*?)```/s.exec(manual)[1]);
    const shown = dotnet(["run", "--", server.url], { cwd, input: "6 0 6 1\n" });
    assert.match(shown, /score 0\n([a-z]{8}\n){8}/);
    assert.match(shown, /score [1-9]\d*\n([a-z]{8}\n){8}[^\n]*$/);
  });
});

test("Unity finds a .meta with a guid of its own for each part of the package", { skip: !hasDotnet && missing }, () => {
  const names = readdirSync(library, { recursive: true }).filter((name) => !name.startsWith("Samples~"));
  const metas = names.filter((name) => name.endsWith(".meta"));
  assert.deepEqual(metas.sort(), names.filter((name) => !name.endsWith(".meta")).map((name) => `${name}.meta`).sort());
  assert.equal(new Set(metas.map((name) => /^guid: (\w{32})$/m.exec(readFileSync(join(library, name), "utf8"))[1])).size, metas.length);
});
