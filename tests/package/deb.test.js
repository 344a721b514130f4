import assert from "node:assert/strict";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";

import { newFolder, root, run } from "../server/support/program.js";
import {
  assertRunsLua,
  buildAndTest,
  built,
  cacheEntry,
  filesIn,
  must,
  unpackDeb,
  winInBrowser,
} from "./support/projects.js";

describe("the .deb", () => {
  let deb, prefix, project;
  before(() => {
    ({ deb, prefix } = unpackDeb());
    project = join(newFolder(), "my games", "coin-run");
    must(join(prefix, "bin/gridstep"), ["new", project]);
  });

  test("holds what cmake --install gives, and names what it links", () => {
    const installed = newFolder();
    must("cmake", ["--install", built, "--prefix", installed]);
    assert.deepEqual(filesIn(prefix), filesIn(installed));
    const depends = must("dpkg-deb", ["--field", deb, "Depends"]);
    assert.match(depends, /libsqlite3-0/);
    assert.doesNotMatch(depends, /boost|lua|-dev\b/);
    assert.match(must("dpkg-deb", ["--field", deb, "Recommends"]), /g\+\+.*libsqlite3-dev/);
  });

  test("has the notices of the libraries that are compiled in", () => {
    const folder = join(prefix, "share/doc/gridstep/third-party");
    const notices = filesIn(folder).map((file) => readFileSync(join(folder, file), "utf8"));
    for (const holder of [/Lua\.org, PUC-Rio/, /xxhash[^]*Yann Collet/, /CLI11/, /cpp-jwt/, /Niels Lohmann/, /Mark Gillard/]) {
      assert.ok(notices.some((text) => holder.test(text)), `${holder}`);
    }
  });

  test("has the version of the program and of the client libraries, and serves whoever asks for 0.1", () => {
    const version = must("dpkg-deb", ["--field", deb, "Version"]).trim();
    assert.equal(run(["--version"]).stdout.trim(), `gridstep ${version}`);
    for (const file of ["clients/js/package.json", "clients/csharp/package.json", "clients/csharp/Gridstep.Client.csproj"]) {
      assert.equal(/(?:"version": "|<Version>)([\d.]+)/.exec(readFileSync(join(root, file), "utf8"))[1], version, file);
    }
    const source = newFolder();
    writeFileSync(join(source, "CMakeLists.txt"), "cmake_minimum_required(VERSION 3.25)\nproject(old CXX)\nfind_package(gridstep 0.1 REQUIRED)\nmessage(STATUS version=${gridstep_VERSION})\n");
    assert.ok(must("cmake", ["-S", source, "-B", newFolder(), `-DCMAKE_PREFIX_PATH=${prefix}`]).includes(`version=${version}`));
  });

  test("has headers that include only each other and the standard library", () => {
    const include = join(prefix, "include");
    assert.ok(filesIn(include).includes("gridstep/program.hpp"));
    for (const header of filesIn(include)) {
      const text = readFileSync(join(include, header), "utf8");
      for (const [, name] of text.matchAll(/^#include ["<](.*)[">]/gm)) {
        assert.ok(/^[a-z_]+$/.test(name) || existsSync(join(include, name)), `${header}: ${name}`);
      }
    }
  });

  test("has a CMake package that names no absolute path", () => {
    const files = filesIn(prefix).filter((file) => file.endsWith(".cmake"));
    assert.ok(files.some((file) => file.endsWith("/gridstep-targets.cmake")));
    for (const file of files) {
      const code = readFileSync(join(prefix, file), "utf8").replace(/^\s*#.*/gm, "");
      assert.deepEqual(code.match(/(?<=[\s";:(]|-[IL])\/\w[^\s";>)]*/g), null, file);
    }
  });

  test("links into a shared library, and finds Prometheus where the user has it", () => {
    const [build, elsewhere] = [newFolder(), newFolder()];
    const prometheus = join(elsewhere, "lib/libprometheus-cpp-core.so");
    mkdirSync(join(elsewhere, "lib"));
    symlinkSync(cacheEntry("PROMETHEUS_CORE"), prometheus);
    const flags = ["-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix};${elsewhere}`];
    const output = buildAndTest(join(root, "tests/package/plugin"), build, flags);
    assert.match(output, /0 tests failed out of 1/);
    assert.ok(must("ninja", ["-C", build, "-t", "commands", "with_server"]).includes(elsewhere));
  });

  test("builds a new project, whose CI script passes", () => {
    const flags = [`-DCMAKE_PREFIX_PATH=${prefix}`, "-DCMAKE_CXX_FLAGS=-Werror"];
    const output = must(join(project, ".ci/run"), flags);
    assert.match(output, /conformance \.+ +Passed/);
    assert.match(output, /replays\/three_coins\.jsonl \.+ +Passed/);

    const commands = (program) => run(["--help"], program).stdout.match(/(?<=^ {2})[a-z]+/gm);
    assert.deepEqual(
      commands(join(project, "build/coin-run")),
      commands(join(prefix, "bin/gridstep")).filter((name) => !["check", "import", "new", "publish"].includes(name)),
    );
  });

  test("and it plays in the browser", (t) =>
    winInBrowser(t, join(project, "build/coin-run"), "coin-run"));

  test("and with gridstep::lua it runs scripts too", () => assertRunsLua(project, join(project, "build"), "coin-run"));

  test("and each recording added to it becomes a test", () => {
    const golden = join(project, "replays/three_coins.jsonl");
    mkdirSync(join(project, "replays/bugs"));
    copyFileSync(golden, join(project, "replays/bugs/a copy.jsonl"));
    const changed = readFileSync(golden, "utf8").replace('"score":1', '"score":7');
    writeFileSync(join(project, "replays/bugs/changed.jsonl"), changed);

    const { status, stdout } = run([], join(project, ".ci/run"));
    assert.notEqual(status, 0);
    assert.match(stdout, /replays\/bugs\/a copy\.jsonl \.+ +Passed/);
    assert.match(stdout, /replays\/bugs\/changed\.jsonl \.+\*+Failed/);
    assert.match(stdout, /1 tests failed out of 4/);
  });
});

describe("gridstep new", () => {
  test("writes the whole skeleton under the new name, also into an empty folder", () => {
    const folder = join(newFolder(), "2048");
    mkdirSync(folder);
    assert.equal(run(["new", `${folder}/`]).status, 0);
    const skeleton = join(root, "server/cli/skeleton");
    assert.deepEqual(filesIn(folder), filesIn(skeleton));
    for (const file of filesIn(folder)) {
      const expected = readFileSync(join(skeleton, file), "utf8").replaceAll("mygame", "2048");
      assert.equal(readFileSync(join(folder, file), "utf8"), expected);
    }
  });

  test("leaves a folder that is in use alone", () => {
    const folder = join(newFolder(), "snake");
    mkdirSync(folder);
    writeFileSync(join(folder, "README.md"), "mine");
    const { status, stderr } = run(["new", folder]);
    assert.equal(status, 2);
    assert.match(stderr, /snake exists and is not an empty folder/);
    assert.deepEqual(filesIn(folder), ["README.md"]);
    assert.equal(readFileSync(join(folder, "README.md"), "utf8"), "mine");
  });

  test("refuses a name that wouldn't build, and writes nothing", () => {
    for (const name of ["two words", 'a"b', "-x", "é", "x".repeat(32), "test", "gridstep"]) {
      const folder = join(newFolder(), name);
      const { status, stderr } = run(["new", folder]);
      assert.equal(status, 2, name);
      assert.match(stderr, /can't name a game|choose another/);
      assert.ok(!existsSync(folder));
    }
  });
});
