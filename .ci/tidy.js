// Runs clang-tidy on the given sources, on all cores. A clean result is remembered under a hash of all
// that it depends on, as ccache does for the compiler, so a second run checks only what has changed.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";

/** @typedef {{directory: string, command: string, file: string}} Compilation */

const run = promisify(execFile);
const root = process.cwd();
const tidy = "clang-tidy-19";
// The compile commands are g++'s, with warning flags that clang doesn't know.
const flags = ["-p", "build/files", "--quiet", "--extra-arg=-Wno-unknown-warning-option"];
const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "gridstep", "tidy");
const version = (await run(tidy, ["--version"])).stdout;
/** @type {Compilation[]} */
const compilations = JSON.parse(readFileSync("build/files/compile_commands.json", "utf8"));

/** @param {string} folder @returns {string[]} */
function configsAbove(folder) {
  const own = [join(folder, ".clang-tidy")].filter((file) => existsSync(file));
  return folder === root ? own : [...own, ...configsAbove(dirname(folder))];
}

/** @param {Compilation} compilation */
async function fingerprint({ directory, command, file }) {
  const listIncludes = command.replace(/ -o \S+ -c /, " -M ");
  const { stdout } = await run("sh", ["-c", listIncludes], { cwd: directory });
  const read = (stdout.match(/(\\ |[^\s\\])+/g) ?? []).slice(1);
  const hash = createHash("sha256").update([version, flags, command].join().replaceAll(root, ""));
  for (const path of [...configsAbove(dirname(file)), ...read]) {
    hash.update(readFileSync(resolve(directory, path.replaceAll("\\ ", " "))));
  }
  return hash.digest("hex");
}

/** @param {string} source */
async function check(source) {
  const compilation = compilations.find(({ file }) => file === resolve(source));
  if (!compilation) throw new Error(`${source} is in no CMake target`);
  const mark = join(cache, await fingerprint(compilation));
  if (existsSync(mark)) return;
  await run(tidy, [...flags, source], { maxBuffer: 2 ** 26 });
  writeFileSync(mark, "");
}

mkdirSync(cache, { recursive: true });
const sources = process.argv.slice(2);
const waiting = sources.values();
let failed = 0;
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const source of waiting) {
      await check(source).catch((error) => {
        console.error(error.stdout || error.message);
        failed++;
      });
    }
  }),
);
console.log(`clang-tidy: ${sources.length - failed} files clean, ${failed} with findings`);
process.exitCode = failed > 0 ? 1 : 0;
