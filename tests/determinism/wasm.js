// Verifies recordings with the WebAssembly engine. Arguments that end in .lua are games to add first.
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { loadEngine } from "../../build/engine/src/index.js";

const engine = await loadEngine({ print() {} });
for (const path of process.argv.slice(2)) {
  if (path.endsWith(".lua")) {
    const folder = dirname(path);
    const names = basename(path) === "game.lua" ? readdirSync(folder, { recursive: true }).filter((name) => /\.lua$|^data\/.*\./.test(name)) : [basename(path)];
    engine.addGame(Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")])));
    continue;
  }
  const difference = engine.verify(readFileSync(path, "utf8"));
  if (difference) console.error(`${path}: ${difference}`);
  if (difference) process.exitCode = 1;
}
