/** @import { Session } from "../js/src/index.js" */
/** @import { App } from "./main.js" */

/** With a secret of any kind, it would be a look into the future. @param {Session} session */
export function canUndo({ seat, info }) {
  return seat !== null && info.seats === 1 && !info.secret_seed && !info.secrets && !info.contest;
}

/** Plays on, in a new session, from just before the last input that was played. @param {App} app @param {Session} session */
export async function undo(app, { id, info }) {
  const lines = (await app.client.recording(id, { frames: true })).trim().split("\n").map((line) => JSON.parse(line));
  const played = new Set(lines.flatMap(({ inputs = [] }) => inputs.flatMap((/** @type {any} */ one) => (one.status === "applied" ? one.seq : []))));
  const last = lines.filter(({ type, seq }) => type === "input" && played.has(seq)).at(-1);
  if (!last) throw new Error("There is no move to take back.");
  await app.create({ game: info.game, from: { session: id, tick: last.tick - 1 } });
}
