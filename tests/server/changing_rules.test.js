// `verify --update` on the game `relay`, whose versions tests/support/relay.hpp describes.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { faultyGridstep, newFile, newFolder, root, run } from "./support/program.js";

const read = (file) => readFileSync(file, "utf8");
const linesOf = (file) => read(file).trim().split("\n").map(JSON.parse);
const print = (lines) => lines.map((line) => JSON.stringify(line) + "\n").join("");
const statuses = (file) => linesOf(file).flatMap(({ inputs }) => inputs ?? []);
const step = (tick, more) => ({ type: "input", tick, action: { kind: "step" }, ...more });
const steps = (count, pause = 5) => Array.from({ length: count }, (_, n) => step(1 + n * pause));

function verify(status, pattern, ...args) {
  const result = run(["verify", ...args], faultyGridstep);
  assert.match(result.stdout + result.stderr, pattern);
  assert.equal(result.status, status, result.stdout);
}

function handWritten(commands, more) {
  const header = { type: "header", format: "gridstep-replay", version: 1, game: "relay", rules: 1, seed: "x" };
  return newFile(print([{ ...header, ...more }, ...commands]));
}

function recorded(commands, more) {
  const file = handWritten(commands, more);
  verify(0, /completed/, file, "--update");
  return file;
}

function edit(file, change) {
  const lines = linesOf(file);
  writeFileSync(file, print(change(lines) ?? lines));
  return file;
}

const lean = (file) =>
  edit(file, (lines) => lines.map(({ type, ...line }) => (type === "frame" ? { type: "check", tick: line.tick, hash: line.hash } : { type, ...line })));
// As if the game's author had changed the rules and kept their number.
const changedInPlace = (file, rules) => edit(file, ([header]) => void (header.rules = rules));

function refuses(pattern, file, ...flags) {
  const before = read(file);
  verify(1, pattern, file, "--update", ...flags);
  assert.equal(read(file), before);
}

test("a recording keeps its rules until it is moved", () => {
  const file = recorded(steps(3, 100));
  verify(0, /^1 passed, 0 failed, 0 updated\n$/, file, "--update");
  verify(0, /moved from rules 1 to 2\n0 passed, 0 failed, 1 updated\n$/, file, "--update", "--rules", "2");
  assert.equal(linesOf(file)[0].rules, 2);
  assert.equal(linesOf(file).at(-1).tick, 251);
  verify(0, /^1 passed, 0 failed, 0 updated\n$/, file, "--update", "--rules", "2");
});

test("a changed outcome or end is refused and listed, unless forced", () => {
  for (const file of [recorded(steps(12)), lean(recorded(steps(12)))]) {
    refuses(/REFUSED .*session.jsonl.*\n {2}it ended "home", and would not end\n/, file, "--rules", "latest");
    refuses(/input 3 of seat 0, in tick 11, was applied, and would be rejected \(illegal\)/, file, "--rules", "latest", "--retime");
    refuses(/and 6 more\n0 passed, 0 failed, 0 updated, 1 refused\n.*--force/, file, "--rules", "latest");
    const form = linesOf(file)[2].type;
    verify(0, /UPDATED [^]*would not end[^]*score: 12 becomes 20/, file, "--update", "--rules", "latest", "--force");
    assert.equal(linesOf(file)[2].type, form);
    verify(0, /1 passed/, file);
  }
});

test("a refusal fails the JUnit report, and other files are still updated", () => {
  const [long, short] = [recorded(steps(12)), recorded(steps(2))];
  const report = join(newFolder(), "report.xml");
  verify(1, /1 updated, 1 refused/, long, short, "--update", "--rules", "latest", "--junit", report);
  assert.match(read(report), /failures="1"[^]*<failure message="the play would change"/);
  assert.equal(linesOf(short)[0].rules, 3);
});

test("--retime keeps the play when only a duration has changed", () => {
  const cases = [
    [recorded(steps(12)), "--rules", "2"],
    [lean(recorded(steps(12))), "--rules", "2"],
    [changedInPlace(recorded(steps(12)), 2)],
    [changedInPlace(lean(recorded(steps(12))), 2)],
  ];
  for (const [file, ...flags] of cases) {
    refuses(/would be rejected \(hold_full\)[^]*add --retime/, file, ...flags);
    verify(0, /1 updated/, file, "--update", "--retime", ...flags);
    const ticks = linesOf(file).filter(({ type }) => type === "input").map(({ tick }) => tick);
    assert.deepEqual(ticks, steps(12, 51).map(({ tick }) => tick));
    assert.deepEqual(linesOf(file).at(-1).result, { reason: "home", winners: [0], stats: { score: 12 } });
    verify(0, /1 passed/, file);
  }
});

test("--retime keeps a cancel, a full hold and the plays of a repeat", () => {
  const outcomes = (file) => statuses(file).filter(({ status }) => status !== "held");
  for (const commands of [
    [step(1), step(2), { type: "cancel", tick: 3 }, step(20)],
    steps(11, 0),
    [step(1, { repeat: true }), { type: "disconnect", tick: 15 }],
  ]) {
    const file = recorded(commands);
    const before = outcomes(file);
    for (const rules of ["2", "1"]) {
      verify(0, /moved from rules . to .\n0 passed/, file, "--update", "--retime", "--rules", rules);
      assert.deepEqual(outcomes(file), before);
    }
  }
});

test("a repeat that would be played less often is a changed outcome", () => {
  const file = recorded([step(1, { repeat: true }), { type: "disconnect", tick: 15 }]);
  refuses(/was applied 4 times, and would be applied\n/, file, "--rules", "2");
});

test("--retime spaces out hand-written inputs", () => {
  const file = handWritten(steps(12, 0));
  verify(0, /completed/, file, "--update", "--retime");
  assert.deepEqual(new Set(statuses(file).map(({ status }) => status)), new Set(["applied"]));
});

test("--retime keeps the play of the golden recordings when swaps and steps slow down", () => {
  for (const [game, duration] of [["match3", "swap"], ["dungeon", "move"]]) {
    const folder = newFolder();
    cpSync(join(root, "replays", game), folder, { recursive: true });
    const files = readdirSync(folder).map((name) => join(folder, name));
    const results = () => files.map((file) => linesOf(file).at(-1).result);
    const before = results();
    files.forEach((file) => edit(file, ([{ config }]) => void (config.ticks[duration] *= 7)));
    verify(0, /^(UPDATED .*\n)+\d+ passed, 0 failed, \d+ updated\n$/, folder, "--update", "--retime");
    assert.deepEqual(results(), before);
    verify(0, / 0 failed/, folder);
  }
});

test("a lean recording whose rules were changed in place says what it can't know", () => {
  const file = changedInPlace(lean(recorded(steps(3, 100))), 2);
  verify(0, /doesn't say what became of 3 of its inputs/, file, "--update");
});

test("no command is left out in silence", () => {
  const leftOut = /left out 2 commands that follow the end, in tick 10\n.*"tick":11,.*"seq":3.*\n.*"tick":16,/;
  verify(0, leftOut, handWritten(steps(4), { config: { length: 3 } }), "--update");

  const file = recorded([...steps(1), { type: "disconnect", tick: 30 }], { rules: 2, config: { length: 2 } });
  refuses(/left out 1 commands/, file, "--rules", "1");
  verify(0, /left out {"type":"disconnect","tick":30/, file, "--update", "--rules", "1", "--force");
});

test("an end line with a hash of zeros only says where to stop", () => {
  const end = { type: "end", tick: 7, result: null, hash: "0".repeat(16) };
  const file = handWritten([...steps(11, 0), end]);
  verify(0, /1 updated/, file, "--update");
  assert.equal(linesOf(file).at(-1).tick, 7);
  assert.equal(statuses(file).filter(({ reason }) => reason === "hold_full").length, 2);
});

test("a config moves with its recording", () => {
  const file = recorded(steps(1), { config: { length: 5 } });
  verify(0, /score: 1 becomes 10/, file, "--update", "--rules", "latest");
  assert.deepEqual(linesOf(file)[0].config, { length: 5, points: 10 });

  const cheering = recorded(steps(1), { config: { cheers: true } });
  verify(2, /doesn't fit rules 3: config has no field "cheers"/, cheering, "--update", "--rules", "latest", "--force");
});

test("wrong calls are named", () => {
  const file = recorded(steps(1));
  verify(2, /--force requires --update/, file, "--force");
  verify(2, /--rules: must be a number or latest/, file, "--update", "--rules", "newest");
  verify(2, /doesn't have rules 9 of relay/, file, "--update", "--rules", "9");
  verify(2, /line 3: .*seq/, edit(file, (lines) => void (lines[2].inputs[0].seq = "one")), "--update");
});
