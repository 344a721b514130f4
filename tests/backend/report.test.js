// gridstep report
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser } from "../clients/support/browser.js";
import { deployed } from "../cluster/support/deployments.js";
import { script } from "../lua/support/scripts.js";
import { as, backendFlags, token } from "../server/support/backend.js";
import { Peer, download } from "../server/support/peer.js";
import { newFolder, root, run, served } from "../server/support/program.js";

const hostile = '=1+1,"<b>bold<b>"';
// The bot wins each level whose `odds` its deal is within.
const game = script(
  `game.actions, game.on_device, game.seats = { win = {}, lose = {} }, true, { 1, 2 }
game.config = { name = { type = "text", default = "" }, odds = { type = "integer", default = 0 } }
local set_up = game.set_up
function game:set_up(world) set_up(self, world) self.deal = world:random():between(1, 100) end
function game:play(world, seat, action) world:finish("over", action.kind == "win" and { seat } or {}) end
function game:best_action() return { kind = self.deal <= self.config.odds and "win" or "lose" } end`,
  {
    "levels/1.json": JSON.stringify({ odds: 100, name: "<script>document.title=1</script>" }),
    "levels/2.json": JSON.stringify({ odds: 50 }),
    "levels/10.json": JSON.stringify({ odds: 1 }),
    [`levels/${hostile}.json`]: JSON.stringify({ odds: 70 }),
  },
);
const flags = ["--script", game];

async function play(server, player, level, kind, fields) {
  const peer = await Peer.enter(server, { type: "create", game: "t", level, ...(player && as(player)), ...fields });
  peer.input({ kind });
  await peer.expect("ended");
  peer.socket.close();
  return peer.joined;
}

async function playAll(server, history) {
  for (const [player, attempts] of Object.entries(history)) {
    for (const [, level, sign] of attempts.matchAll(/(\d+)([+-])/g)) await play(server, player, level, sign === "+" ? "win" : "lose");
  }
}

function report(...more) {
  const { status, stdout, stderr } = run(["report", "t", ...more]);
  assert.equal(status, 0, stderr);
  return stdout;
}

const counts = ({ levels }) => levels.map(({ level, players, attempts, wins, winners, stopped, stuck }) => [level, players, attempts, wins, winners, stopped, stuck]);

deployed("each level's numbers are those of its players' progress", async ({ a, b, backend, store }) => {
  const history = { "player-ann": "1+ 2- 2- 2+ 2- 10- 10- 1+", "player-bob": "1- 1+ 2-", "player-cy": "1+ 2+", "player-dee": "1-" };
  await playAll(a, history);
  // Practice counts only as an upload from a device. A default config is no level, and an open session no attempt.
  const practice = await play(b, "player-dee", "1", "win", { seed: "chosen" });
  const recording = await download(b, practice, `?auth=${token({ sub: "player-dee" })}`);
  const uploaded = await b.get("/me/sessions", { method: "POST", body: recording, headers: { Authorization: `Bearer ${token({ sub: "player-dee" })}` } });
  assert.equal(uploaded.status, 201, await uploaded.text());
  await play(b, "player-dee", undefined, "win");
  await Peer.enter(b, { type: "create", game: "t", level: "10", ...as("player-dee") });
  await (await Peer.enter(b, { type: "create", game: "jewels", level: "01", ...as("player-dee") })).resign();

  const read = (...more) => JSON.parse(report(...store.flags, "--json", ...more));
  const all = read();
  assert.deepEqual([all.players, all.attempts], [4, 15]);
  assert.deepEqual(counts(all), [["1", 4, 7, 5, 4, 1, 0], ["2", 3, 6, 2, 2, 2, 1], ["10", 1, 2, 0, 0, 1, 1]]);
  assert.deepEqual(all.levels.map((level) => level.attempts_to_win), [{ mean: 1.5, p50: 1, p90: 2 }, { mean: 2, p50: 1, p90: 3 }, null]);
  // Wilson's interval for 2 of 6.
  assert.deepEqual([all.levels[1].win_rate, ...all.levels[1].win_rate_interval].map((share) => share.toFixed(4)), ["0.3333", "0.0968", "0.7000"]);
  const progress = await Promise.all(Object.keys(history).map(async (sub) => (await b.get(`/me/levels?game=t&auth=${token({ sub })}`)).json()));
  for (const { level, players, attempts, wins } of all.levels) {
    const rows = progress.flatMap(({ levels }) => levels.filter((row) => row.level === level));
    const sum = (name) => rows.reduce((total, row) => total + row[name], 0);
    assert.deepEqual([players, attempts, wins], [rows.length, sum("plays"), sum("wins")]);
  }

  for (const form of [[], ["--csv"], ["--json"]]) assert.doesNotMatch(report(...store.flags, ...form), /player-|[0-9a-f]{32}/);

  store.execute("UPDATE directory SET created = 1577836800 WHERE level = '1'");
  assert.deepEqual(counts(read("--until", "2020-01-01T00:00:01Z")), [["1", 4, 7, 5, 4, 4, 0]]);
  assert.deepEqual(counts(read("--since", "7d")), counts(all).slice(1));
  assert.deepEqual([read("--since", "2020-01-01").attempts, read("--until", "2020-01-01").attempts], [15, 0]);

  // The store is read in steps of keys, which may have gaps.
  const ann = "(SELECT max(key) FROM directory WHERE level = '10' AND state = 2)";
  store.execute(["seats", "results"].map((table) => `UPDATE ${table} SET session = 90000 WHERE session = ${ann};`).join("") + `UPDATE directory SET key = 90000 WHERE key = ${ann}`);
  assert.deepEqual(read(), all);

  await backend.erase("player-bob");
  assert.deepEqual(counts(read()).slice(0, 2), [["1", 3, 5, 4, 3, 1, 0], ["2", 2, 5, 2, 2, 1, 0]]);
}, { flags });

deployed("a store from before levels is said to have none", async ({ a, store, restart }) => {
  await play(a, "ann", "1", "win");
  await restart(undefined, () => {
    const rename = (from, to) => store.execute(from.map((column, n) => `ALTER TABLE directory RENAME ${column} TO ${to[n]};`).join(""));
    rename(["level", "device"], ["a", "b"]);
    assert.match(run(["report", "t", ...store.flags]).stderr, /^error: the store has no levels/);
    rename(["a", "b"], ["level", "device"]);
  });
}, { flags });

served("people and the bot are drawn together, and differences are marked", async (server, t) => {
  await playAll(server, { ann: "1- ".repeat(8), bob: "1+ 2+ 2-", cy: "10+ ".repeat(6) });
  await play(server, "dee", hostile, "win");
  const store = ["--data", server.data];
  const file = join(newFolder(), "report.html");
  const drawn = [...store, ...flags, "--report", file, "--sessions", "50"];

  const { levels } = JSON.parse(report(...drawn, "--json"));
  assert.deepEqual(levels.map(({ level, for_people }) => [level, for_people]), [["1", "harder"], ["2", null], ["10", "easier"], [hostile, null]]);
  const simulated = JSON.parse(run(["simulate", "t", ...flags, "--config", join(game, "levels"), "--bot", "greedy", "--sessions", "50", "--json"]).stdout).levels;
  assert.deepEqual(levels.map(({ bot }) => bot), simulated.map(({ win_rate, win_rate_interval }) => ({ win_rate, win_rate_interval })));

  const [title, , head, first] = report(...drawn).split("\n");
  assert.equal(title, "t: 18 attempts, 4 players; beside 50 sessions each of the greedy bot");
  assert.match(head, /^level +players +attempts +win rate +95% interval +attempts to win +stopped +stuck +bot +for people$/);
  assert.match(first, /^1 +2 +9 +11\.1% +2\.0 to +43\.5% +1\.0 +1 +1 +100\.0% +harder$/);
  const csv = report(...store, "--csv").split("\r\n");
  assert.equal(csv[0], "level,players,attempts,wins,win_rate,low,high,winners,mean_attempts_to_win,median_attempts_to_win,p90_attempts_to_win,stopped,stuck");
  assert.equal(csv[1], '"1",2,9,1,0.1111,0.0199,0.4350,1,1.00,1,1,1,1');
  assert.ok(csv[4].startsWith(`"'${hostile.replaceAll('"', '""')}",1,1,1,`));
  assert.match(report(...drawn, "--csv"), /,stuck,bot_win_rate,bot_low,bot_high,for_people\r\n.*,1,1,1\.0000,0\.9287,1\.0000,harder\r\n/);

  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`file://${file}`);
  assert.deepEqual([await page.title(), await page.locator("script, td b, svg b").count()], ["How people play t", 0]);
  assert.deepEqual([await page.locator("polyline").count(), await page.locator(".ring").count()], [2, 2]);
  assert.deepEqual(await page.locator(".marked td:first-child").allTextContents(), ["1", "10"]);
  assert.deepEqual(await page.locator("tr:nth-child(2) td:nth-child(2), tr:last-child td:first-child").allTextContents(), ["<script>document.title=1</script>", hostile]);
  assert.doesNotMatch(await page.content(), /\b(ann|bob|dee|nan)\b/);

  const { status, stderr } = run(["report", "t", ...store, "--report", file]);
  assert.deepEqual([status, stderr], [2, "error: --report has a bot play t, so it needs the game: name its folder with --script\n"]);
}, { flags: [...flags, ...backendFlags] });

served("it says why a store gives few numbers, or none", async (server) => {
  const call = (...more) => run(["report", ...more, "--data", server.data]);
  assert.match(call("jewels").stderr, /^warning: nothing counts/);
  assert.match(call("jewels").stdout, /^jewels: 0 attempts, 0 players\n\nlevel.*\n01 +0 +0 +- +- +- +0 +0\n/);

  await play(server, undefined, "2", "win");
  const { stdout, stderr } = call("t", ...flags, "--csv");
  assert.match(stderr, /^warning: no session has a known player/);
  assert.match(stdout, /\r\n"1",0,0,0,,,,0,,,,0,0\r\n"2",0,1,1,1\.0000,0\.2065,1\.0000,0,,,,0,0\r\n/);

  for (const [wrong, cause] of [
    [["jewel"], /"jewel"/],
    [["t", "--since", "yesterday"], /--since must be like/],
    [["t", "--since", "1d", "--until", "2d"], /--since must be before --until/],
    [["t", "--mistakes", "5"], /--mistakes requires --report/],
    [["t", "--csv", "--json"], /excludes/],
  ]) {
    assert.deepEqual([call(...wrong).status, call(...wrong).stdout], [2, ""]);
    assert.match(call(...wrong).stderr, cause);
  }
}, { flags });

test("a store of an earlier release is said to have no levels", () => {
  for (const release of ["11df6f1", "d3a167e"]) {
    const data = newFolder();
    execFileSync("tar", ["--no-same-owner", "-xzf", join(root, "tests/store/released", release, "sqlite.tar.gz"), "-C", data]);
    const { status, stderr } = run(["report", "jewels", "--data", data]);
    assert.equal(status, 2);
    assert.match(stderr, /^error: the store has no levels: it is from an earlier release/);
  }
});
