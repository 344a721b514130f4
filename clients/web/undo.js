/** @import { Session } from "../js/src/index.js" */
/** @import { App } from "./main.js" */
import { action } from "./dom.js";
import { forgetSeats } from "./seats.js";

/** With a secret of any kind, it would be a look into the future. @param {Session} session */
function canUndo({ seat, info }) {
  return seat !== null && info.seats === 1 && !info.secret_seed && !info.secrets && !info.contest;
}

/** The last tick before the last move, or undefined if none has been made. @param {App} app @param {Session} session */
async function tickBeforeLastMove({ client }, { id }) {
  const lines = (await client.recording(id, { frames: true })).trim().split("\n").map((line) => JSON.parse(line));
  const plays = lines.flatMap(({ tick, inputs = [] }) => inputs.flatMap((/** @type {any} */ one) => (one.status === "applied" ? { ...one, tick } : [])));
  const last = plays.at(-1);
  // An input that was held would be played again from there. A key that was kept down is let go.
  return last && (last.repeat ? last : lines.find(({ type, seq }) => type === "input" && seq === last.seq)).tick - 1;
}

/** Plays on, in a new session, from just before the last move. Null where that isn't allowed. @param {App} app @param {Session} session */
export function undoButton(app, session) {
  if (!canUndo(session)) return null;
  const undo = action("Undo", async () => {
    const { id, info, isOnDevice } = session;
    const tick = await tickBeforeLastMove(app, session);
    if (tick === undefined) return;
    // The old session would stay among the running games for good.
    await app.create({ game: info.game, from: { session: id, tick }, device: isOnDevice }, () => session.ended || session.resign());
    forgetSeats(id);
    if (isOnDevice && !session.ended) await app.client.forget(id);
  });
  undo.hidden = true;
  session.on("input", ({ status }) => (undo.hidden &&= status !== "applied"));
  if (session.info.last_seq) tickBeforeLastMove(app, session).then((tick) => (undo.hidden &&= tick === undefined), () => {});
  return undo;
}
