import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser } from "../clients/support/browser.js";
import { linesOf, writeFiles } from "../lua/support/scripts.js";
import { newFolder, root, run } from "./support/program.js";

const hostile = '=1+1,"<script>document.title=1</script>"\nnext';
const pack = writeFiles({
  "10.json": JSON.stringify({ name: hostile, moves: 1, goals: [{ score: 1e6 }] }),
  "9.json": JSON.stringify({ moves: 1, goals: [{ score: 30 }] }),
  "notes.txt": "no level",
});
const simulate = (...flags) => run(["simulate", "jewels", "--sessions", "20", ...flags]);
const levels = (...flags) => JSON.parse(simulate("--json", ...flags).stdout).levels;

test("a folder is played in the order of its numbers, with Wilson's intervals", () => {
  const [easy, hard] = levels("--config", pack);
  assert.deepEqual([easy.level, easy.wins, hard.level, hard.wins], ["9", 20, hostile, 0]);
  // 20 / (20 + 1.96²) is 0.8389.
  assert.deepEqual([...easy.win_rate_interval, ...hard.win_rate_interval].map((bound) => bound.toFixed(4)), ["0.8389", "1.0000", "0.0000", "0.1611"]);
  assert.deepEqual(levels("--config", pack, "--threads", "1"), [easy, hard]);
  const { level, ...alone } = easy;
  assert.deepEqual(JSON.parse(simulate("--json", "--config", join(pack, `${level}.json`)).stdout), alone);
});

test("a level's name stays text in the table, the CSV and the report", async (t) => {
  const report = join(newFolder(), "report.html");
  const table = simulate("--config", pack, "--report", report).stdout.trimEnd().split("\n");
  assert.equal(table.length, 5);
  assert.match(table[3], /^9 +20 +100\.0% +83\.9 to 100\.0% +\d+$/);
  const csv = simulate("--config", pack, "--csv").stdout;
  assert.match(csv, /^level,sessions,wins,win_rate,low,high,median_score\r\n"9",20,20,1\.0000,0\.8389,1\.0000,\d+\r\n/);
  assert.ok(csv.includes(`"'${hostile.replaceAll('"', '""')}",20,0,`));

  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`file://${report}`);
  assert.deepEqual([await page.title(), requests.length, await page.locator("script").count()], ["Difficulty of jewels", 1, 0]);
  assert.deepEqual(await page.locator("figcaption").allTextContents(), ["9", JSON.stringify(hostile)]);
  assert.equal(await page.locator("circle").count(), 2);
  assert.ok((await page.locator("figure rect").count()) > 2);
});

test("a sweep plays each value of any game's field, also within a list", () => {
  const swept = JSON.parse(run(["simulate", "match3", "--bot", "greedy", "--sessions", "30", "--target", "600", "--sweep", "moves=1..21:10", "--json"]).stdout).levels;
  assert.deepEqual(swept.map(({ sweep, config }) => [sweep.value, config.moves]), [[1, 1], [11, 11], [21, 21]]);
  assert.ok(swept[0].wins < swept[1].wins && swept[1].wins < swept[2].wins);
  assert.deepEqual(levels("--config", pack, "--sweep", "goals.0.score=10..20:10").map(({ config }) => config.goals[0].score), [10, 20, 10, 20]);
});

test("--fixed-seed keeps the deal, and --mistakes lies between the two bots", () => {
  const out = newFolder();
  simulate("--fixed-seed", "--seed", "deal", "--mistakes", "50", "--out", out);
  const sessions = readdirSync(out).map((file) => linesOf(readFileSync(join(out, file), "utf8")));
  assert.deepEqual([...new Set(sessions.map(([header]) => header.seed))], ["deal"]);
  assert.ok(new Set(sessions.map((lines) => lines.at(-1).hash)).size > 15);
  assert.equal(run(["verify", out]).status, 0);

  const level = join(root, "core/games/jewels/levels/08.json");
  const wins = (...flags) => JSON.parse(run(["simulate", "jewels", "--config", level, "--sessions", "60", "--json", ...flags]).stdout).wins;
  assert.equal(wins("--mistakes", "0"), wins("--bot", "greedy"));
  assert.ok(wins("--bot", "random") < wins("--mistakes", "50") && wins("--mistakes", "50") < wins("--bot", "greedy"));
});

test("--expect-wins fails for a level outside it", () => {
  assert.equal(simulate("--config", pack, "--expect-wins", "0..100").status, 0);
  const { status, stderr } = simulate("--config", pack, "--expect-wins", "0..60");
  assert.deepEqual([status, stderr], [1, "error: 9 is won 100.0% of the time, outside 0 to 60%\n"]);
  assert.equal(simulate("--config", join(pack, "10.json"), "--expect-wins", "0.5%..60%").status, 1);
});

test("the report of a swept pack has a line for each level, and marks what --expect-wins rejects", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const open = (...flags) => {
    const report = join(newFolder(), "report.html");
    simulate("--config", pack, "--report", report, ...flags);
    return page.goto(`file://${report}`);
  };
  const axis = async () => (await page.locator("body > svg text").allTextContents()).filter((label) => !label.endsWith("%"));
  const marked = () => page.locator(".marked").evaluateAll((rows) => rows.map(({ cells }) => [cells[1].textContent, cells[5].textContent]));

  await open("--sweep", "moves=5..9:2");
  assert.deepEqual([await axis(), await page.locator("polyline").count(), await marked()], [["5", "7", "9"], 2, []]);
  assert.deepEqual((await page.locator(".legend span").allTextContents()).map((key) => key.trim()), ["● 9", `● ${JSON.stringify(hostile)}`]);
  assert.equal(await page.locator(".ring, .band").count(), 0);

  await open("--sweep", "moves=5..7:2", "--expect-wins", "0..60");
  assert.deepEqual(await marked(), [["9, moves=5", "too easy"], ["9, moves=7", "too easy"]]);
  assert.deepEqual([await page.locator(".ring").count(), await page.locator(".band").count()], [2, 1]);

  await open("--expect-wins", "40..100");
  assert.deepEqual([await axis(), await marked()], [["1", "2"], [[JSON.stringify(hostile), "too hard"]]]);
});

test("a wrong call is named before anything is played", () => {
  const cases = [
    [["--sweep", "moves=30..10"], /--sweep must be like/],
    [["--sweep", "move=1..2"], /--sweep: config has no field "move"/],
    [["--sweep", "goals.3.score=1..2"], /no field "goals\.3\.score"/],
    [["--sweep", "moves=0..2"], /moves must be/],
    [["--sweep", "moves=1..5000"], /more than 1000 values/],
    [["--expect-wins", "60..40"], /two rising percentages/],
    [["--mistakes", "5", "--bot", "random"], /--mistakes is for the greedy bot/],
    [["--config", newFolder()], /has no \.json file/],
    [["--config", writeFiles({ "a.json": "{}", "b.json": '{"layout":["**"]}' })], /b\.json: layout has no room/],
  ];
  for (const [flags, cause] of cases) {
    const { status, stdout, stderr } = simulate(...flags);
    assert.deepEqual([status, stdout], [2, ""], stderr);
    assert.match(stderr, cause);
  }
});
