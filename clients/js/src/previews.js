/** @import { Cell, Frame } from "./protocol.js" */
/** @import { State } from "./state.js" */
/** @import { Scene } from "./timeline.js" */
import { TICKS_PER_SECOND } from "./protocol.js";
import { pathsOf } from "./state.js";

/**
 * An event that an input is expected to cause.
 * @typedef {{kind: "swap", ids: [number, number], ticks: number} | {kind: "move", id: number, to: Cell, ticks: number}} Preview
 */

/**
 * One piece's part in a preview. It is drawn as an offset from where the piece truly is, so neither can make it jump.
 * @typedef {object} Shift
 * @property {number} seq
 * @property {Preview["kind"]} kind
 * @property {number} id
 * @property {Cell} way From its start to its end.
 * @property {number} ticks
 * @property {number} since In ticks of the local clock.
 * @property {{tick: number, ticks: number}} [event] The true one, once it has come.
 * @property {number} [withdrawn] When it began to glide back.
 */

const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
const GLIDE_TICKS = 8;

/** @param {number} elapsed @param {number} length */
const shareOf = (elapsed, length) => (elapsed >= length ? 1 : Math.max(0, elapsed) / (length || 1));

/** Shows what a seat's inputs are expected to do, before the server has said so. It needs no rules. */
export class Previews {
  /** @type {Shift[]} */
  #shifts = [];

  /** A piece that isn't there is left out. @param {number} seq @param {Preview[]} previews @param {State} state @param {number} time */
  start(seq, previews, state, time) {
    this.#shifts = this.#shifts.filter((shift) => this.#isOpen(shift) || time * TICKS_PER_MS - (shift.withdrawn ?? shift.since) < 10 * TICKS_PER_SECOND);
    for (const preview of previews) {
      const ids = preview.kind === "swap" ? preview.ids : [preview.id];
      const cells = ids.flatMap((id) => this.#expectedCellOf(id, state));
      if (cells.length < ids.length) continue;
      ids.forEach((id, n) => {
        const [from, to] = [cells[n], preview.kind === "swap" ? cells[1 - n] : preview.to];
        this.#shifts.push({ seq, kind: preview.kind, id, way: [to[0] - from[0], to[1] - from[1]], ticks: preview.ticks, since: time * TICKS_PER_MS });
      });
    }
  }

  /** @param {Frame} frame @param {number | null} seat @param {number} time */
  follow(frame, seat, time) {
    if (this.#shifts.length === 0) return;
    const judged = (frame.inputs ?? []).filter((input) => input.seat === seat && input.status !== "held");
    /** @type {(seq: number) => boolean} */
    const isApplied = (seq) => judged.some((input) => input.seq === seq && input.status === "applied");
    for (const event of frame.events) {
      if (!("ticks" in event)) continue;
      for (const [id, from, to] of pathsOf(event)) {
        const open = this.#shifts.filter((shift) => shift.id === id && this.#isOpen(shift));
        const meant = open.find(({ seq, way }) => isApplied(seq) && to[0] - from[0] === way[0] && to[1] - from[1] === way[1]);
        if (meant) meant.event = { tick: frame.tick, ticks: event.ticks };
        // A board that shifts as a whole, in no time, takes the preview along.
        else if (event.ticks > 0 || event.kind === "destroy") for (const { seq } of open) this.withdraw(seq, time);
      }
    }
    for (const { seq } of judged) this.withdraw(seq, time);
  }

  /** What has not come true of that input glides back. @param {number} seq @param {number} time */
  withdraw(seq, time) {
    for (const shift of this.#shifts) if (shift.seq === seq && this.#isOpen(shift)) shift.withdrawn = time * TICKS_PER_MS;
  }

  clear() {
    this.#shifts = [];
  }

  /** @param {Scene} scene @param {number} time */
  apply(scene, time) {
    const now = time * TICKS_PER_MS;
    this.#shifts = this.#shifts.filter(({ kind, id, way, ticks, since, event, withdrawn }) => {
      const progress = shareOf((withdrawn ?? now) - since, ticks);
      const shown = progress * (1 - (withdrawn === undefined ? 0 : shareOf(now - withdrawn, GLIDE_TICKS)));
      const drawn = event ? shareOf(scene.tick - event.tick, event.ticks) : 0;
      if (withdrawn === undefined ? shown === 1 && drawn === 1 : shown === 0) return false;
      const pose = scene.pieces.find((piece) => piece.id === id);
      if (!pose) return true;
      pose.x += way[0] * (shown - drawn);
      pose.y += way[1] * (shown - drawn);
      if (!pose.event || (drawn > 0 && drawn < 1)) Object.assign(pose, { event: kind, progress: shown, walked: shown < 1 ? Math.max(0, now - since) : null });
      return true;
    });
    return scene;
  }

  /** @param {Shift} shift */
  #isOpen({ event, withdrawn }) {
    return !event && withdrawn === undefined;
  }

  /** Where the previews so far leave a piece: one cell, or none. @param {number} id @param {State} state @returns {Cell[]} */
  #expectedCellOf(id, state) {
    const at = state.pieces.get(id)?.at;
    const ways = this.#shifts.filter((shift) => shift.id === id && this.#isOpen(shift)).map(({ way }) => way);
    return at ? [ways.reduce(([x, y], [dx, dy]) => [x + dx, y + dy], at)] : [];
  }
}

/** Throws unless it is a list of them. @param {Preview[]} previews */
export function requirePreviews(previews) {
  /** @param {unknown} pair */
  const isPair = (pair) => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isFinite);
  /** @param {Preview} one */
  const isWhole = (one) => one?.ticks >= 0 && (one.kind === "swap" ? isPair(one.ids) : one.kind === "move" && Number.isFinite(one.id) && isPair(one.to));
  if (Array.isArray(previews) && previews.every(isWhole)) return;
  throw new TypeError('a preview is a list of {kind: "swap", ids, ticks} and {kind: "move", id, to, ticks}');
}
