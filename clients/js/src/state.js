/** @import { Board, Cell, Frame, GameEvent, Snapshot, TimedEvent, Values } from "./protocol.js" */

/**
 * A piece as it will be once its running event has ended. A change replaces the object.
 * @typedef {object} Piece
 * @property {number} id
 * @property {string} piece Its name.
 * @property {Cell} at
 * @property {number} board
 * @property {number} layer
 * @property {Values} props
 */

/**
 * A piece's latest event that took time.
 * @typedef {object} Motion
 * @property {TimedEvent["kind"]} kind
 * @property {Cell} from
 * @property {Cell} to
 * @property {number} start
 * @property {number} end
 * @property {number} since When the piece set off: steps with no pause between are one walk.
 * @property {Piece} [dying] The piece of a destroy, which the board no longer holds.
 */

/** A copy of a session's boards and stats, kept up from its events. */
export class State {
  tick = 0;
  hash = "";
  /** The sum of the move counters. */
  busy = 0;
  /** @type {Board[]} */
  boards = [];
  /** @type {Values} */
  stats = {};
  /** @type {Map<number, Piece>} */
  pieces = new Map();
  /** @type {Map<number, Motion>} */
  motions = new Map();
  /** @type {Map<string, Piece> | undefined} Built on demand, and dropped by the next frame. */
  #cells;

  /** @param {Snapshot} [snapshot] */
  constructor(snapshot) {
    if (!snapshot) return;
    this.tick = snapshot.tick;
    this.hash = snapshot.hash;
    this.busy = snapshot.busy;
    this.boards = snapshot.boards;
    this.stats = snapshot.stats;
    for (const piece of snapshot.pieces) this.#add(piece);
    for (const event of snapshot.running) this.#start(event, event.start);
  }

  clone() {
    const { tick, hash, busy, boards, stats } = this;
    const maps = { pieces: new Map(this.pieces), motions: new Map(this.motions) };
    return Object.assign(new State(), { tick, hash, busy, boards, stats }, maps);
  }

  /**
   * @param {Cell} cell
   * @param {{board?: number, layer?: number}} [place]
   * @returns {Piece | undefined}
   */
  at(cell, { board = 0, layer = 0 } = {}) {
    this.#cells ??= new Map([...this.pieces.values()].map((p) => [key(p.board, p.layer, p.at), p]));
    return this.#cells.get(key(board, layer, cell));
  }

  /**
   * A seat's own stat, or else the one that all seats share.
   * @param {string} name
   * @param {number | null} [seat]
   */
  stat(name, seat) {
    return statOf(this.stats, name, seat);
  }

  /**
   * @param {Frame} frame
   * @returns {boolean} False if an event was not understood, so that the copy may now be wrong.
   */
  apply(frame) {
    this.#cells = undefined;
    for (const [id, motion] of this.motions) {
      if (motion.end < frame.tick) this.motions.delete(id);
    }
    let understood = true;
    for (const event of frame.events) {
      if (!this.#applyEvent(event, frame.tick)) understood = false;
    }
    if (frame.stats) this.stats = { ...this.stats, ...frame.stats };
    this.tick = frame.tick;
    this.busy = frame.busy;
    this.hash = frame.hash;
    return understood;
  }

  /** @param {GameEvent} event @param {number} tick */
  #applyEvent(event, tick) {
    switch (event.kind) {
      case "create":
        this.#start(event, tick);
        this.#add(event);
        return true;
      case "destroy":
        this.#start(event, tick);
        return this.pieces.delete(event.id);
      case "move":
        this.#start(event, tick);
        return this.#change(event.id, { at: event.to });
      case "swap":
        this.#start(event, tick);
        return (
          this.#change(event.ids[0], { at: event.to }) &&
          this.#change(event.ids[1], { at: event.from })
        );
      case "update": {
        const old = this.pieces.get(event.id);
        const props = { ...old?.props, ...event.props };
        return this.#change(event.id, { piece: event.piece ?? old?.piece, props });
      }
      case "cue":
        return true;
      default:
        return false;
    }
  }

  /** @param {Snapshot["pieces"][number]} piece */
  #add({ id, piece, at, board = 0, layer = 0, props = {} }) {
    this.pieces.set(id, { id, piece, at, board, layer, props });
  }

  /** @param {number} id @param {Partial<Piece>} change */
  #change(id, change) {
    const piece = this.pieces.get(id);
    if (piece) this.pieces.set(id, { ...piece, ...change });
    return piece !== undefined;
  }

  /** @param {TimedEvent} event @param {number} start */
  #start(event, start) {
    const { kind, ticks } = event;
    for (const [id, from, to] of pathsOf(event)) {
      const last = this.motions.get(id);
      const since = last && last.kind !== "create" && last.end >= start ? last.since : start;
      const dying = kind === "destroy" ? this.pieces.get(id) : undefined;
      if (ticks === 0) this.motions.delete(id);
      else this.motions.set(id, { kind, from, to, start, end: start + ticks, since, dying });
    }
  }
}

/**
 * A seat's own stat, or else the one that all seats share.
 * @param {Values} stats
 * @param {string} name
 * @param {number | null} [seat]
 * @returns {Values[string] | undefined}
 */
export function statOf(stats, name, seat) {
  return stats[`${name}.${seat}`] ?? (Object.hasOwn(stats, name) ? stats[name] : undefined);
}

/** @param {number} board @param {number} layer @param {Cell} cell */
function key(board, layer, [x, y]) {
  return `${board},${layer},${x},${y}`;
}

/**
 * @param {TimedEvent} event
 * @returns {[id: number, from: Cell, to: Cell][]}
 */
export function pathsOf(event) {
  switch (event.kind) {
    case "create":
      return [[event.id, event.at, event.at]];
    case "destroy":
      return [[event.id, event.at, event.to ?? event.at]];
    case "move":
      return [[event.id, event.from, event.to]];
    case "swap":
      return [
        [event.ids[0], event.from, event.to],
        [event.ids[1], event.to, event.from],
      ];
    default:
      return [];
  }
}
