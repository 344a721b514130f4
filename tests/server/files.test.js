// What the server and `publish` make of a game's assets and of a studio's own site.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { artFolder, artGame, BLUE, png, RED, SOUND } from "../clients/support/assets.js";
import { popGame, WITH_ENGINE } from "../device/support/games.js";
import { writeFiles } from "../lua/support/scripts.js";
import { newFile, newFolder, root, run, served, startServer } from "./support/program.js";

const entryOf = async (server, game = "t") => (await server.get(`/games/${game}`)).json();
/** `fetch` would tidy the path. */
const statusOf = ({ url }, path) => new Promise((resolve) => get(url, { path }, (reply) => resolve(reply.resume().statusCode)));

served("an asset is named by its content, is cached for good, and can't run as a page", async (server) => {
  const files = await (await server.get(`/assets/${(await entryOf(server)).assets}.json`)).json();
  assert.deepEqual(Object.keys(files), ["art/sheet.png", "back.png", "step.wav"]);
  const reply = await server.get(`/assets/${files["step.wav"]}`);
  assert.deepEqual(Buffer.from(await reply.arrayBuffer()), SOUND);
  const headers = ["Content-Type", "Cache-Control", "Content-Security-Policy", "X-Content-Type-Options"].map((name) => reply.headers.get(name));
  assert.deepEqual(headers, ["audio/wav", "public, max-age=31536000, immutable", "default-src 'none'; sandbox", "nosniff"]);
  for (const path of ["step.wav", "page.html", "../game.lua", "..%2Fgame.lua", "%00", ""]) assert.equal(await statusOf(server, `/assets/${path}`), 404, path);
}, { flags: ["--script", artFolder({ "assets/page.html": "<script></script>", "assets/logo.svg": "<svg/>" })] });

test("assets are no part of the rules, and old ones stay", async (t) => {
  const folder = artFolder();
  let server = await startServer({ flags: ["--script", folder] });
  t.after(() => server.stop());
  const before = await entryOf(server);
  await server.stop("SIGTERM");
  server = await startServer({ flags: ["--script", artFolder({ "assets/back.png": png(RED) }, folder)], data: server.data });
  const after = await entryOf(server);
  assert.equal(after.script, before.script);
  assert.notEqual(after.assets, before.assets);
  const files = await (await server.get(`/assets/${before.assets}.json`)).json();
  assert.deepEqual(Buffer.from(await (await server.get(`/assets/${files["back.png"]}`)).arrayBuffer()), png(BLUE));
});

test("a file that is missing, broken or elsewhere is an error that names it", () => {
  const named = (picture) => ({ "game.lua": artGame({ look: `{ picture = "${picture}" }` }) });
  const linked = artFolder();
  rmSync(join(linked, "assets/back.png"));
  symlinkSync(newFile(png(RED), "private.png"), join(linked, "assets/back.png"));
  for (const [folder, cause] of [
    [artFolder(named("hero.png")), /assets\/hero\.png", and there is no such file/],
    [artFolder(named("Back.PNG")), /write "back\.png"/],
    [artFolder(named("assets/back.png")), /write "back\.png"/],
    [artFolder({ ...named("../outside.png"), "outside.png": png(RED) }), /outside\.png", and there is no such file/],
    [artFolder({ ...named("logo.svg"), "assets/logo.svg": "<svg/>" }), /logo\.svg" as a picture, and those are \.png/],
    [artFolder(named("step.wav")), /step\.wav" as a picture/],
    [artFolder({ "assets/back.png": "version https://git-lfs.github.com/spec/v1\n" }), /back\.png" is damaged/],
    [artFolder({ "assets/back.png": "" }), /back\.png" is damaged/],
    [artFolder({ "assets/step.wav": SOUND.subarray(0, 100) }), /step\.wav" is damaged/],
    [artFolder({ "assets/huge.png": Buffer.alloc(17 * 2 ** 20) }), /limit|MiB/],
    [linked, /back\.png/],
  ]) {
    const { status, stderr } = run(["serve", "--port", "0", "--data", newFolder(), "--script", folder]);
    assert.equal(status, 2, stderr);
    assert.match(stderr, cause);
  }
});

test("a copy of jewels has its assets", () => {
  const project = join(newFolder(), "gems");
  run(["new", project, "--from", "jewels"]);
  for (const name of ["pieces.png", "cave.jpg", "win.wav"]) assert.ok(readFileSync(join(project, "assets", name)).equals(readFileSync(join(root, "core/games/jewels/assets", name))), name);
});

const site = writeFiles({ "index.html": "own", "a b/index.html": "deeper", "big.bin": Buffer.alloc(2 ** 20, 7), ".env.txt": "secret", "data/sessions.sqlite": "secret", "gridstep.toml": "secret", "game.lua": "secret" });
symlinkSync(newFile("secret", "outside.txt"), join(site, "link.txt"));
served("--www serves a site's files in place of the page, and nothing else that lies there", async (server) => {
  assert.deepEqual(await Promise.all(["/", "/a%20b/"].map(async (path) => (await server.get(path)).text())), ["own", "deeper"]);
  const big = await server.get("/big.bin");
  assert.ok(Buffer.from(await big.arrayBuffer()).equals(Buffer.alloc(2 ** 20, 7)));
  assert.equal((await server.get("/big.bin", { headers: { "If-None-Match": big.headers.get("ETag") } })).status, 304);
  for (const path of ["/games", "/js/src/index.js"]) assert.equal(await statusOf(server, path), 200, path);
  for (const path of ["/.env.txt", "/data/sessions.sqlite", "/gridstep.toml", "/game.lua", "/link.txt", "/../outside.txt", "/%2e%2e/outside.txt", "/service-worker.js"])
    assert.equal(await statusOf(server, path), 404, path);
}, { flags: ["--www", site] });

test("publish writes a game with its assets, and only one that has opted in", WITH_ENGINE, () => {
  const out = join(newFolder(), "site");
  for (let again = 0; again < 2; again++) assert.equal(run(["publish", "t", "--script", artFolder(), "--out", out]).status, 0);
  const { assets } = JSON.parse(readFileSync(join(out, "game.json"), "utf8"));
  assert.deepEqual(readFileSync(join(out, "assets", JSON.parse(readFileSync(join(out, "assets", `${assets}.json`), "utf8"))["step.wav"])), SOUND);
  assert.equal(run(["publish", "stack", "--out", newFolder()]).status, 0);

  const refused = join(newFolder(), "site");
  assert.match(run(["publish", "pop", "--script", popGame({ onDevice: false }), "--out", refused]).stderr, /on_device/);
  assert.ok(!existsSync(refused));
  const other = writeFiles({ "index.html": "mine" });
  assert.equal(run(["publish", "stack", "--out", other]).status, 2);
  assert.equal(readFileSync(join(other, "index.html"), "utf8"), "mine");
});
