/** A match3 board on which MATCH lines up three reds in the top row. */
export const LAYOUT = ["rrgrb", "gbybp", "bypog", "pogyb", "ybopy"];
export const MATCH = { kind: "swap", from: [2, 0], to: [3, 0] };
/** Makes no run on that board, so it is swapped back. */
export const MISS = { kind: "swap", from: [0, 4], to: [1, 4] };

/** The pieces of a session's copy, in a form to compare. */
export function piecesOf(state) {
  return [...state.pieces.values()].sort((a, b) => a.id - b.id);
}

/** Resolves once `condition` holds, which is tried now and after each `event` of the session. */
export function until(session, event, condition) {
  return new Promise((resolve) => {
    const check = () => condition() && resolve();
    session.on(event, check);
    check();
  });
}
