/** @import { Pose, Scene } from "../../js/src/index.js" */
/** @import { Look } from "../look.js" */
/** @import { View } from "./layout.js" */

const DARK = "#05060d";
const DIM = 0.55;
const WAYS = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/** @param {number} x @param {number} y */
const keyOf = (x, y) => x + 1024 * y;

/**
 * The cells that can be seen from one. In each direction a wedge of light goes out row by row, and opaque cells split it.
 * @param {Pose["at"]} eye
 * @param {number} reach
 * @param {(key: number) => boolean} isOpaque
 */
function litFrom([eyeX, eyeY], reach, isOpaque) {
  const lit = [keyOf(eyeX, eyeY)];
  for (const [dx, dy] of WAYS) {
    /** @param {number} depth @param {number} from @param {number} to Slopes, from -1 to 1. */
    const cast = (depth, from, to) => {
      const [first, last] = [Math.floor(depth * from + 0.5 + 1e-9), Math.ceil(depth * to - 0.5 - 1e-9)];
      /** @type {number | undefined} Where the run of open cells began. */
      let open;
      for (let column = first; column <= last && depth <= reach; column++) {
        const key = keyOf(eyeX + dx * depth + dy * column, eyeY + dy * depth + dx * column);
        const edge = (2 * column - 1) / (2 * depth);
        if (isOpaque(key) || (column >= depth * from - 1e-9 && column <= depth * to + 1e-9)) lit.push(key);
        if (isOpaque(key) && open !== undefined) cast(depth + 1, open, edge);
        open = isOpaque(key) ? undefined : (open ?? (column === first ? from : edge));
      }
      if (open !== undefined) cast(depth + 1, open, to);
    };
    cast(1, -1, 1);
  }
  return lit;
}

/** Darkens what a player doesn't see. The server has left out the pieces there, so this hides nothing. */
export class Fog {
  /** @type {Set<number>} */
  #lit = new Set();
  /** @type {Set<number>} */
  #seen = new Set();
  #hash = "";
  #look;

  /** @param {Look} look */
  constructor(look) {
    this.#look = look;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @param {Scene} scene @param {number} reach @param {Pose[]} eyes */
  draw(pen, { board, cell, x: left, y: top }, scene, reach, eyes) {
    if (this.#hash !== scene.hash) this.#light(scene, board, reach, eyes);
    pen.fillStyle = DARK;
    for (let y = 0; y < scene.boards[board].height; y++) {
      for (let x = 0; x < scene.boards[board].width; x++) {
        if (this.#lit.has(keyOf(x, y))) continue;
        pen.globalAlpha = this.#seen.has(keyOf(x, y)) ? DIM : 1;
        pen.fillRect(left + x * cell, top + y * cell, cell, cell);
      }
    }
    pen.globalAlpha = 1;
  }

  /** @param {Scene} scene @param {number} board @param {number} reach @param {Pose[]} eyes */
  #light({ hash, pieces, boards }, board, reach, eyes) {
    const known = pieces.filter((piece) => piece.board === board);
    const opaque = new Set(known.filter(({ piece, props }) => this.#look.skinOf(piece, props).opaque).map(({ at }) => keyOf(...at)));
    const within = Math.min(reach, Math.max(boards[board].width, boards[board].height));
    this.#hash = hash;
    this.#lit = new Set(eyes.flatMap(({ at }) => litFrom(at, within, (key) => opaque.has(key))));
    for (const key of [...this.#lit, ...known.map(({ at }) => keyOf(...at))]) this.#seen.add(key);
  }
}
