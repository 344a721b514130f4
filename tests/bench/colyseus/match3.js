// The rules and frames of Gridstep's match3, endless, for one seat.
import * as board from "./board.js";

const { side, palette, gap, cellOf, exchange } = board;
const ticks = { create: 18, destroy: 18, move: 6, swap: 18 };
const draw = () => Math.floor(Math.random() * palette.length);

export class Match3 {
  colours = new Int8Array(side * side);
  ids = new Int32Array(side * side);
  lastId = 0;
  score = 0;

  constructor() {
    this.deal();
  }

  pieces() {
    return Array.from(this.ids, (id, i) => ({ id, piece: palette[this.colours[i]], at: cellOf(i) }));
  }

  allows({ from, to }) {
    const onBoard = (cell) =>
      Array.isArray(cell) && cell.length === 2 && cell.every((n) => n === n >>> 0 && n < side);
    return onBoard(from) && onBoard(to) && Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) === 1;
  }

  /** Yields the events of each step of a turn. All of a step take equally long. */
  *turn(action) {
    const from = board.indexOf(action.from);
    const to = board.indexOf(action.to);
    const matches = board.piecesMatched(this.colours, from, to) > 0;
    yield this.swap(from, to);
    if (!matches) {
      yield this.swap(from, to);
      return;
    }
    for (let depth = 1; ; depth++) {
      const destroyed = this.destroy((i) => board.runThrough(this.colours, i) > 0);
      if (destroyed.length === 0) break;
      this.score += 10 * depth * destroyed.length;
      yield destroyed;
      const fallen = this.drop();
      if (fallen.length > 0) yield fallen;
      yield this.refill();
    }
    if (!this.playable()) {
      yield this.destroy(() => true);
      yield this.deal();
    }
  }

  playable() {
    return board.swaps.some(({ from, to }) => board.piecesMatched(this.colours, from, to) > 0);
  }

  swap(from, to) {
    const ids = [this.ids[from], this.ids[to]];
    exchange(this.colours, from, to);
    exchange(this.ids, from, to);
    return [{ kind: "swap", ids, from: cellOf(from), to: cellOf(to), ticks: ticks.swap }];
  }

  destroy(isDoomed) {
    const doomed = [];
    for (let i = 0; i < side * side; i++) if (isDoomed(i)) doomed.push(i);
    return doomed.map((i) => {
      this.colours[i] = gap;
      return { kind: "destroy", id: this.ids[i], at: cellOf(i), ticks: ticks.destroy };
    });
  }

  drop() {
    const events = [];
    for (let x = 0; x < side; x++) {
      let floor = board.indexOf([x, side - 1]);
      for (let i = floor; i >= 0; i -= side) {
        if (this.colours[i] === gap) continue;
        if (i !== floor) {
          const id = this.ids[i];
          events.push({ kind: "move", id, from: cellOf(i), to: cellOf(floor), ticks: ticks.move });
          exchange(this.colours, i, floor);
          exchange(this.ids, i, floor);
        }
        floor -= side;
      }
    }
    return events;
  }

  refill() {
    const events = [];
    for (let i = 0; i < side * side; i++) {
      if (this.colours[i] !== gap) continue;
      this.colours[i] = draw();
      events.push(this.create(i));
    }
    return events;
  }

  deal() {
    do {
      this.colours.fill(gap);
      for (let i = 0; i < side * side; i++) {
        do this.colours[i] = draw();
        while (board.runThrough(this.colours, i) > 0);
      }
    } while (!this.playable());
    return Array.from(this.colours, (_, i) => this.create(i));
  }

  create(i) {
    const id = (this.ids[i] = ++this.lastId);
    const piece = palette[this.colours[i]];
    return { kind: "create", id, piece, at: cellOf(i), ticks: ticks.create };
  }
}
