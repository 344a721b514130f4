import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";

import { meter, pieceAt } from "../clients/support/browser.js";
import { gridstep, newFile, newFolder, root, run } from "../server/support/program.js";
import { buildAndTest, filesIn, openGame, press, unpackDeb } from "./support/projects.js";

const examples = join(root, "docs/examples");
const programs = {};

before(() => {
  const flags = [`-DCMAKE_PREFIX_PATH=${unpackDeb().prefix}`, "-DCMAKE_CXX_FLAGS=-Wall -Werror"];
  for (const name of ["march", "sokoban"]) {
    const build = newFolder();
    buildAndTest(join(examples, name), build, flags);
    programs[name] = join(build, name);
  }
});

function recording(game, config, ...lines) {
  const header = { type: "header", format: "gridstep-replay", version: 1, rules: 1, seed: "1" };
  const all = [{ ...header, game, seats: 1, config }, ...lines];
  return newFile(all.map((line) => `${JSON.stringify(line)}\n`).join(""));
}

const linesOf = (text) => text.trim().split("\n").map(JSON.parse);

test("the tutorial's C++, Lua and CMake are those of the examples", () => {
  const squeeze = (text) => text.replace(/^ +/gm, "");
  const folders = [join(examples, "march"), join(examples, "sokoban"), join(root, "server/cli/lua_skeleton")];
  const sources = folders.flatMap((folder) => filesIn(folder).map((file) => readFileSync(join(folder, file), "utf8")));
  const page = readFileSync(join(root, "docs/tutorial.md"), "utf8");
  const snippets = [...page.matchAll(/```(?:cpp|lua|cmake)\n(.*?)```/gs)].map((match) => match[1]);
  assert.ok(snippets.length > 0);
  for (const snippet of snippets) {
    assert.ok(
      sources.some((source) => squeeze(source).includes(squeeze(snippet))),
      snippet,
    );
  }
});

describe("march", () => {
  test("jumps a cell every 6 ticks, and wraps round", () => {
    const file = recording("march", {}, { type: "resign", tick: 70, seat: 0 });
    const jumps = linesOf(run(["replay", file], programs.march).stdout).flatMap(
      ({ tick, events }) => events.map(({ to, ticks }) => [tick, to, ticks]),
    );
    const cells = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1];
    assert.deepEqual(
      jumps,
      cells.map((x, i) => [6 * (i + 1), [x, 0], 0]),
    );
  });

  test("runs in the browser", async (t) => {
    const { page } = await openGame(t, programs.march, "march");
    await pieceAt(page, "block", [9, 0]);
  });
});

describe("sokoban in C++", () => sokobanTests(() => programs.sokoban, []));
describe("sokoban in Lua", () => {
  sokobanTests(() => gridstep, ["--script", join(examples, "sokoban/sokoban.lua")]);

  test("gives the frames of the one in C++, in no more lines", () => {
    const folder = join(examples, "sokoban");
    const { stdout } = run(["verify", "--script", join(folder, "sokoban.lua"), join(folder, "replays")]);
    assert.equal(stdout, "2 passed, 0 failed\n");
    const lines = (file) => readFileSync(join(folder, file), "utf8").split("\n").length;
    for (const name of ["sokoban", "level"]) assert.ok(lines(`${name}.lua`) <= lines(`${name}.cpp`), name);
  });
});

function sokobanTests(program, flags) {
  const DIRECTIONS = { l: "left", u: "up", r: "right", d: "down" };

  function session(level, lurd = "") {
    const inputs = [...lurd.toLowerCase()].map((letter, i) => ({
      type: "input",
      tick: 1 + 6 * i,
      seat: 0,
      seq: i + 1,
      action: { kind: "move", dir: DIRECTIONS[letter] },
    }));
    return recording("sokoban", { level }, ...inputs);
  }

  function resultOf(level, lurd) {
    const file = session(level, lurd);
    const { status, stdout } = run(["verify", "--update", ...flags, file], program());
    assert.equal(status, 0, stdout);
    return linesOf(readFileSync(file, "utf8")).at(-1).result;
  }

  /** The board as text, or the refusal. */
  function read(level, lurd) {
    const { status, stdout, stderr } = run(
      ["replay", "--board", ...flags, session(level, lurd)],
      program(),
    );
    if (status !== 0) return stderr;
    return stdout.replace(/ +$/gm, "").replace(/\ntick .*\n$/, "");
  }

  const LEVEL = "  ####\n###  #\n#+$* #\n#    #\n######";

  test("walks and pushes, but not into a wall or two boxes at once", () => {
    assert.equal(read(LEVEL, "lur"), LEVEL);
    assert.equal(read(LEVEL, "drruu"), "  ####\n###$ #\n#.$+ #\n#    #\n######");
  });

  test("ends when a push puts the last box on a goal", () => {
    assert.deepEqual(resultOf("6#|#@$-.#|6#", "lrrl"), {
      reason: "solved",
      winners: [0],
      stats: { moves: 2, pushes: 2 },
    });
  });

  test("plays a level that starts solved, until it is solved again", () => {
    const level = "7#|#5-#|#-@*--#|7#";
    assert.equal(resultOf(level, "l"), null);
    assert.deepEqual(resultOf(level, "rurrdl").stats, { moves: 6, pushes: 2 });
  });

  test("reads a level as people save it", () => {
    const forms = [
      LEVEL.replaceAll("\n", "\r\n"),
      LEVEL.replaceAll("\n", "\r"),
      LEVEL.replaceAll("\n", " \t\n"),
      `\uFEFF${LEVEL}\n\n`,
      LEVEL.replace("  ", "__").replaceAll(" ", "-"),
      `; 1\n \n${LEVEL}\nTitle: Maze #01\nAuthor: A. N.`,
      `#1\n${LEVEL}\n12\n// #@$.#\n:: ###`,
      `########\n\n## The first\n-----\n${LEVEL}\n-----\nSolution\n3r2U`,
      `${LEVEL}\nCOMMENT:\n\n5#|#@$.#|5#\n\ncomment-end:`,
      `Comment: one line\n${LEVEL}\nComment:\n#@$.#\nComment-End:`,
      "2-4#|3#2-#|#+$*-#|#4-#|6#",
      "--2(2(#))|3#2-#|\n#PbB-#|#2(--)#|6#",
    ];
    for (const form of forms) assert.equal(read(form), LEVEL, JSON.stringify(form));
    assert.equal(read("12#|#@$.7-#|12#|-|**"), "############\n#@$.       #\n############\n\n**");
  });

  test("names what is wrong with a level", () => {
    const cases = [
      ["", /no board/],
      [LEVEL.replace("+", "."), /one player \(@\), and has 0/],
      [LEVEL.replace("#    #", "#  @ #"), /one player \(@\), and has 2/],
      [LEVEL.replace("*", "$"), /boxes: 2, goals: 1/],
      [LEVEL.replace("#    #", "#"), /row 4, column 6: walls must enclose/],
      [`; 1\n${LEVEL.replace("$", "x")}`, /line 4, column 3: 'x' is not one of/],
      [LEVEL.replace("  ", "\t"), /line 1, column 1: a tab/],
      [`${LEVEL}\n\n${LEVEL}`, /line 7: a second board starts here/],
      ["257#|#@$.#", /256 rows and columns at most/],
      ["99999999999999999999#@", /count is 0 or too large/],
      ["999(999(999(#@)))", /too long/],
      [`${"(".repeat(17)}#@${")".repeat(17)}`, /nest too deeply/],
      [`${"60000-\n".repeat(300)}${LEVEL}`, /line 257: a level has 256 rows/],
      ["2(#@", /'\(' has no '\)'/],
    ];
    for (const [level, cause] of cases) assert.match(read(level), cause);
  });

  test("plays in the browser", async (t) => {
    const level = "######\n#@$ .#\n######";
    const { page } = await openGame(t, program(), "sokoban", { level }, flags);
    await press(page, "ArrowRight");
    await pieceAt(page, "box", [3, 1]);
    await meter(page, "pushes", "1").waitFor();
  });

  const corpus = process.env.GRIDSTEP_CORPUS;
  const skip = !corpus && "GRIDSTEP_CORPUS is not set";

  test("is won by every published solution of Microban, with its counts", { skip }, () => {
    const solved = linesOf(readFileSync(join(corpus, "sokoban/microban-solutions.jsonl"), "utf8"));
    assert.equal(solved.length, 154);
    for (const { name, level, solution, moves, pushes } of solved) {
      const expected = { reason: "solved", winners: [0], stats: { moves, pushes } };
      assert.deepEqual(resultOf(level, solution), expected, name);
    }
  });

  test("reads every level of Microban with its title", { skip }, () => {
    const levels = readFileSync(join(corpus, "sokoban/Microban.txt"), "utf8").split(/^(?=; \d)/m);
    assert.equal(levels.length, 155);
    for (const level of levels) {
      const rows = level.split("\n").filter((line) => /^ *[#*]/.test(line));
      assert.equal(read(level), rows.map((row) => row.trimEnd()).join("\n"));
    }
  });
}
