// Times `gridstep report` on a large store of each kind, beside a running server.
// usage: node tests/bench/report.js [SESSIONS]
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Database } from "../cluster/support/cluster.js";
import { gridstep, listen, newFolder } from "../server/support/program.js";
import { runAndSettle } from "./stores.js";

const count = Number(process.argv[2] ?? 1_000_000);
const players = Math.ceil(count / 40);

// The summaries of ended sessions, as they are once --retention has deleted the logs. Players take
// turns, so each one's sessions are spread over the whole store. They get on at different speeds.
const fill = ({ numbers, bytes, hex }) => `
  CREATE TEMP VIEW played AS
    SELECT i, i % ${players} AS player, 1 + (i / ${players}) * (2 + i % ${players} % 9) / 20 AS level FROM ${numbers};
  INSERT INTO directory (key, id, game, rules, seats, created, lockstep, secret_seed, state, level, header)
    SELECT i, ${hex("i")}, 'jewels', 1, 1, 1700000000 + i, false, true, 2,
      ${bytes("CASE WHEN level < 10 THEN '0' ELSE '' END || level")}, ${bytes(`'${"x".repeat(600)}'`)} FROM played;
  INSERT INTO seats (session, seat, role, player) SELECT i, 0, 1, ${hex("player")} FROM played;
  INSERT INTO results (session, place, ended, tick, hash, result)
    SELECT i, i, 1700000100 + i, 3000, i, ${bytes(`
      CASE WHEN (i / 7 + i * 31) % 100 < 95 - 3 * level THEN '{"reason":"won","winners":[0],' ELSE '{"reason":"out_of_moves",' END ||
      '"stats":{"moves_left":' || (i % 9) || ',"red_left":0,"score":' || (i % 5000) || ',"stars":' || (i % 4) || '}}'`)} FROM played;
  UPDATE feed SET last = ${count};`;

const stores = {
  SQLite() {
    const data = newFolder();
    const sql = fill({ numbers: `(SELECT value AS i FROM generate_series(1, ${count}))`, bytes: (text) => text, hex: (number) => `printf('%032x', ${number})` });
    const load = () => execFileSync("sqlite3", ["-bail", join(data, "sessions.sqlite"), `PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000; BEGIN; ${sql} COMMIT;`]);
    return { flags: ["--data", data], load };
  },
  async PostgreSQL() {
    const database = await new Database().start();
    const sql = fill({ numbers: `generate_series(1::bigint, ${count}) i`, bytes: (text) => `convert_to(${text}, 'UTF8')`, hex: (number) => `md5(${number}::text)` });
    return { flags: ["--store", database.url], load: () => runAndSettle(database, sql), remove: () => database.remove() };
  },
};

function timeReport(flags) {
  const began = performance.now();
  const { attempts } = JSON.parse(execFileSync(gridstep, ["report", "jewels", "--json", ...flags]));
  if (attempts !== count) throw new Error(`it counted ${attempts} attempts`);
  return (performance.now() - began) / 1000;
}

for (const [name, make] of Object.entries(stores)) {
  const { flags, load, remove } = await make();
  const serve = () => listen(["serve", "--port", "0", ...flags]);
  try {
    await (await serve()).stop("SIGTERM");
    await load();
    const server = await serve();
    const seconds = [1, 2, 3].map(() => timeReport(flags).toFixed(2));
    await server.stop();
    console.log(`${name}, ${count} sessions of ${players} players: ${seconds.join(", ")} s`);
  } finally {
    await remove?.();
  }
}
