// Runs the built program. Whatever is started or written here is gone when the test file ends.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const gridstep = process.env.GRIDSTEP ?? join(root, "build/dev/gridstep");
export const faultyGridstep =
  process.env.GRIDSTEP_FAULTY ?? join(root, "build/dev/tests/gridstep_faulty");

const scratch = mkdtempSync(join(tmpdir(), "gridstep-test-"));
const running = new Set();
process.on("exit", () => {
  running.forEach((child) => child.kill("SIGKILL"));
  rmSync(scratch, { recursive: true, force: true });
});

export const newFolder = () => mkdtempSync(join(scratch, "t"));

export function newFile(content, name = "session.jsonl") {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  return path;
}

export function run(args, program = gridstep) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 120_000,
  });
  return { status, stdout, stderr };
}

/** Starts a command that prints a "listening on" line, and resolves once it has. */
export async function listen(args, program = gridstep) {
  const child = spawn(program, args);
  running.add(child);
  const exited = once(child, "close").then(([code]) => (running.delete(child), code));
  let log = "";
  child.stderr.on("data", (text) => (log += text));

  const url = await new Promise((resolve, reject) => {
    let printed = "";
    child.stdout.on("data", (text) => {
      printed += text;
      const match = /listening on (http:\S+)\n/.exec(printed);
      if (match) resolve(match[1]);
    });
    exited.then((code) => reject(new Error(`exited with ${code}: ${log}`)), reject);
  });
  return {
    url,
    pid: child.pid,
    log: () => log,
    get: (path, options) => fetch(url + path, options),
    /** Resolves with the exit code. */
    stop(signal = "SIGKILL") {
      child.kill(signal);
      return exited;
    },
  };
}

/** The caller stops it: `t.after(() => server.stop())`. */
export async function startServer({ data = newFolder(), port = 0, flags = [], program } = {}) {
  const server = await listen(["serve", "--port", `${port}`, "--data", data, ...flags], program);
  return { ...server, data };
}
