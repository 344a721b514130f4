// Includes point one way: between the top-level folders, and between the folders inside each.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { test } from "node:test";
import { root } from "../server/support/program.js";

// From the bottom up. A file may include its own folder, and those that come before it.
const layers = [
  "core/include",
  "core/support",
  "core/src",
  "core/playback",
  "core/playtest",
  "core/lua",
  "core/games",
  "proto/json",
  "proto/wire",
  "proto/recording",
  "proto/rerecord",
  "proto/tiled",
  "server/include",
  "server/ports",
  "server/host",
  "server/access",
  "server/scripts",
  "server/budgets",
  "server/services.",
  "server/replay",
  "server/directory",
  "server/cluster",
  "server/node",
  "server/net",
  "server/store",
  "server/system",
  "server/embed",
  "server/http",
  "server/server.",
  "server/conformance",
  "server/tools",
  "server/cli",
  "server/main.",
  "tests",
  "docs",
];

// What the order alone would allow.
const walls = [
  [/^(?!core\/src\/)/, /^core\/src\//, "the engine's insides are its own"],
  [/^core\/games\//, /^core\/(?!include|games)/, "a game has only the public headers"],
];

// These run under the simulator, so they are handed all that differs from one run to the next.
const isHanded = (file) => /^server\/(ports|host|budgets|replay|directory|cluster|node)\//.test(file);
const reaches = {
  "a socket": /<(boost\/(asio|beast)|sys\/socket|netinet|netdb|poll)\b/,
  "a thread": /<(thread|future|condition_variable|pthread\.h)>|\bstd::(j?thread|async|this_thread)\b/,
  "a clock": /_clock::now\b|<(ctime|time\.h|sys\/time\.h)>|\b(std::time|clock_gettime|gettimeofday)\(/,
  "a database": /<(sqlite3|libpq)/,
  "chance of its own": /<openssl\/|\brandom_device\b/,
};
const reachOf = (source) => Object.keys(reaches).find((what) => reaches[what].test(source));

const layerOf = (file) => layers.findIndex((layer) => file.startsWith(layer.endsWith(".") ? layer : `${layer}/`));

function objection(file, included) {
  if (layerOf(file) < 0) return "its folder has no place in the order";
  if (layerOf(included) > layerOf(file)) return "that points the wrong way";
  return walls.find(([from, to]) => from.test(file) && to.test(included))?.[2];
}

function includesOf(file) {
  const folders = [dirname(file), ".", "core/include", "server/include", "core/games", "core/src", "tests"];
  return [...readFileSync(join(root, file), "utf8").matchAll(/^\s*#\s*include\s*["<](.*)[">]/gm)].flatMap(
    ([, name]) => folders.map((folder) => normalize(join(folder, name))).find((path) => /\.hpp$/.test(path) && existsSync(join(root, path))) ?? [],
  );
}

const files = ["core", "proto", "server", "tests", "docs"].flatMap((top) =>
  readdirSync(join(root, top), { recursive: true })
    .filter((name) => /\.[ch]pp$/.test(name) && !name.includes("node_modules"))
    .map((name) => join(top, name)),
);

test("the rules object to what they should", () => {
  assert.match(objection("server/node/router.cpp", "server/net/listener.hpp"), /wrong way/);
  assert.match(objection("server/http/routes.cpp", "server/server.hpp"), /wrong way/);
  assert.match(objection("core/playtest/bots.cpp", "proto/json/json.hpp"), /wrong way/);
  assert.match(objection("tests/core/gate_test.cpp", "core/src/gate.hpp"), /insides/);
  assert.match(objection("server/misc/x.cpp", "proto/json/json.hpp"), /no place/);
  assert.equal(objection("server/cli/serve.cpp", "server/server.hpp"), undefined);
  assert.match(objection("server/directory/directory.cpp", "server/store/sqlite/database.hpp"), /wrong way/);
  assert.equal(reachOf("#include <boost/asio/post.hpp>"), "a socket");
  assert.equal(reachOf("std::jthread worker(run);"), "a thread");
  assert.equal(reachOf("std::chrono::steady_clock::now()"), "a clock");
  assert.equal(reachOf("#include <sqlite3.h>"), "a database");
  assert.equal(reachOf("services.time.now()"), undefined);
});

test("no include points the wrong way, or into the engine", () => {
  const includes = files.flatMap((file) => includesOf(file).map((included) => [file, included]));
  assert.ok(includes.length > 500);
  const wrong = includes.filter((pair) => objection(...pair));
  assert.deepEqual(wrong.map((pair) => `${pair.join(" includes ")}: ${objection(...pair)}`), []);
});

test("a node reaches for no socket, thread, clock or database, not even through a header", () => {
  const seen = new Set(files.filter(isHanded));
  assert.ok(seen.size > 100);
  for (const file of seen) for (const included of includesOf(file)) seen.add(included);
  const found = [...seen].map((file) => [file, reachOf(readFileSync(join(root, file), "utf8"))]).filter(([, what]) => what);
  assert.deepEqual(found.map((pair) => pair.join(" reaches for ")), []);
});
