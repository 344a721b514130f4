import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { faultyGridstep, gridstep, listen, newFile, newFolder, run } from "./support/program.js";

const games = ["match3", "dungeon", "stack", "blocks"];
const contents = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
const configFile = (config) => newFile(JSON.stringify(config), "config.json");

function call(status, args, program) {
  const result = run(args.map(String), program);
  assert.equal(result.status, status, result.stdout + result.stderr);
  return result;
}
const simulate = (...args) => JSON.parse(call(0, ["simulate", ...args, "--json"]).stdout);

test("simulate gives the same numbers and files with any number of threads, and they verify", () => {
  for (const game of games) {
    const [one, many] = [1, 5].map((threads) => {
      const out = join(newFolder(), "new");
      const flags = ["--sessions", 12, "--seats", 2, "--max-ticks", 2000, "--threads", threads, "--out", out];
      return { out, numbers: simulate(game, ...flags) };
    });
    assert.deepEqual(many.numbers, one.numbers);
    assert.deepEqual(contents(many.out), contents(one.out));
    assert.equal(call(0, ["verify", one.out]).stdout, "12 passed, 0 failed\n");
  }
});

test("simulate's numbers are those of its recordings", () => {
  const out = newFolder();
  const config = configFile({ moves: 5 });
  const report = simulate("match3", "--bot", "greedy", "--sessions", 10, "--seed", "s", "--config", config, "--target", 400, "--out", out);
  const sessions = contents(out).map(([, text]) => text.trim().split("\n").map(JSON.parse));
  const sorted = (pick) => sessions.map((lines) => pick(lines.at(-1))).sort((a, b) => a - b);
  const scores = sorted(({ result }) => result.stats.score);

  assert.equal(readdirSync(out)[0], "match3-01.jsonl");
  assert.equal(sessions[9][0].seed, "s-10");
  assert.ok(sessions[0].some(({ type }) => type === "check") && !sessions[0].some(({ type }) => type === "frame"));
  assert.deepEqual([report.score.min, report.score.p50, report.score.p90], [scores[0], scores[4], scores[8]]);
  assert.equal(report.length.p25, sorted(({ tick }) => tick)[2]);
  assert.equal(report.win_rate, scores.filter((score) => score >= 400).length / 10);
  assert.deepEqual(report.reasons, { out_of_moves: 10 });
  for (const { from, to, count } of report.histogram.bins) {
    assert.equal(count, scores.filter((score) => score >= from && score <= to).length);
  }
});

test("the greedy bot outplays the random one", () => {
  const both = (game, ...flags) => ["greedy", "random"].map((bot) => simulate(game, "--bot", bot, "--sessions", 10, ...flags));
  for (const [greedy, random] of [both("dungeon"), both("blocks", "--config", configFile({ goal: 20 }))]) {
    assert.ok(greedy.win_rate >= 0.8 && random.win_rate <= 0.1, greedy.game);
  }
  for (const [greedy, random] of [both("match3", "--max-ticks", 2000), both("stack", "--config", configFile({ speed: 40 }), "--max-ticks", 9000)]) {
    assert.ok(greedy.score.p50 > 2 * random.score.p50, `${greedy.game}: ${greedy.score.p50}, ${random.score.p50}`);
  }
});

test("simulate prints a table, and says what needs saying", () => {
  const { stdout, stderr } = call(0, ["simulate", "relay", "--rules", 1, "--sessions", 4], faultyGridstep);
  assert.equal(stderr, "");
  assert.equal(
    stdout,
    `relay, rules 1, seats 1, seed "1": 4 sessions of the random bot

win rate    100.0%  4
ended home  100.0%  4

                min  p10  p25  p50  p75  p90  p99  max  mean
length (ticks)   60   60   60   60   60   60   60   60  60.0
score            12   12   12   12   12   12   12   12  12.0

score
  12 |${"#".repeat(40)} 4
`,
  );
  const idle = call(0, ["simulate", "relay", "--bot", "greedy", "--sessions", 2], faultyGridstep);
  assert.match(idle.stderr, /never moved.*best_action.*\n.*2 sessions were stopped/);
  assert.match(idle.stdout, /No session named a winner. --target/);
  assert.match(call(1, ["simulate", "throwing"], faultyGridstep).stderr, /seed "1-1": "poked too hard"/);
});

test("a terminal gets a progress bar", () => {
  const command = `'${gridstep}' simulate match3 --bot greedy --sessions 4 --threads 1`;
  const { stdout } = spawnSync("script", ["--quiet", "--command", command, "/dev/null"], { encoding: "utf8" });
  assert.match(stdout, /\[#{7}-{23}\] {2}25% {2}1 sessions[^]*win rate/);
});

test("wrong calls are named", () => {
  for (const command of ["simulate", "fuzz"]) {
    for (const [args, pattern] of [
      [["chess"], /no game "chess"; the games are match3/],
      [["match3", "--seats", 5], /--seats must be .*1 to 4/],
      [["match3", "--sessions", 0], /--sessions/],
      [["match3", "--config", "gone.json"], /gone.json: No such file/],
      [["match3", "--config", "/dev/zero"], /longer than the limit/],
      [["match3", "--config", configFile({ widht: 5 })], /config.json: config has no field "widht"/],
      [["match3", "--config", configFile({ layout: ["rrr", "gbg", "bgb"] })], /layout/],
    ]) {
      assert.match(call(2, [command, ...args]).stderr, pattern);
    }
  }
  assert.match(call(2, ["simulate", "match3", "--bot", "wise"]).stderr, /random,greedy/);
  assert.match(call(2, ["simulate", "dungeon", "--target", 3]).stderr, /no integer stat "score".* coins/);
});

test("fuzz finds nothing in the built-in games", () => {
  for (const game of games) {
    const out = newFolder();
    assert.match(call(0, ["fuzz", game, "--sessions", 40, "--out", out]).stdout, /no failure in 40 sessions/);
    assert.deepEqual(readdirSync(out), []);
  }
});

test("fuzz saves a shrunk failure that view opens, and overwrites none", async (t) => {
  const out = newFolder();
  const reports = [1, 4].map((threads) => call(1, ["fuzz", "throwing", "--out", out, "--threads", threads], faultyGridstep).stdout);
  assert.match(reports[0], /FAIL tick 3: the rules faulted: "poked too hard"\n.*\n {2}{"type":"input","tick":1,.*\nsaved as .*fuzz-throwing-1.jsonl/);
  const [[, first], [name, second]] = contents(out);
  assert.equal(name, "fuzz-throwing-2.jsonl");
  assert.equal(second, first);

  const viewer = await listen(["view", join(out, name), "--no-open"], faultyGridstep);
  t.after(() => viewer.stop());
  assert.equal((await viewer.get("/")).status, 200);
  assert.match(call(1, ["fuzz", "fickle", "--out", out], faultyGridstep).stdout, /a second run differs/);
});
