/** @import { Board } from "../../js/src/index.js" */

/**
 * Where a board is on the canvas, in device pixels.
 * @typedef {object} View
 * @property {number} board
 * @property {number} cell
 * @property {number} left
 * @property {number} top
 * @property {number} width
 * @property {number} height
 * @property {number} x Where the corner of cell [0, 0] is, which may be out of view.
 * @property {number} y
 */

/**
 * @typedef {object} Space
 * @property {number} width
 * @property {number} height
 * @property {number} density Device pixels to a CSS pixel.
 * @property {number} caption CSS pixels to keep free above the boards.
 */

// In CSS pixels.
const MARGIN = 8;
const GAP = 20;
const LARGEST_CELL = 96;
const SMALLEST_CELL = 26;
const SCROLLING_CELL = 36;
// How large the other boards are when there is no room for all in full.
const RIVAL_SCALE = 0.45;

/**
 * Sets the boards side by side, or one below the other if that makes them clearly larger. The
 * player's own comes first.
 * @param {Board[]} boards Their visible parts.
 * @param {Space} space
 * @param {{own: number | null, main: number | null, scrolls: boolean}} options `main` is the one played on.
 * @returns {{views: View[], wantedWidth: number}} And the width that this height could make use of.
 */
export function arrange(boards, space, { own, main, scrolls }) {
  const order = boards.map((_, n) => n).sort((a, b) => Number(b === own) - Number(a === own));
  const { views, wantedWidth } = inRow(boards, order, space, main, scrolls);
  const column = inColumn(boards, order, space, main);
  const largest = (/** @type {View[]} */ some) => Math.max(...some.map(({ cell }) => cell));
  return { views: boards.length > 1 && largest(column) > 1.15 * largest(views) ? column : views, wantedWidth };
}

/** @param {Board[]} boards @param {number[]} order @param {Space} space @param {number | null} main @returns {View[]} */
function inColumn(boards, order, { width, height, density, caption }, main) {
  const roof = (MARGIN + caption) * density;
  const room = height - roof * boards.length - MARGIN * density;
  const rows = (/** @type {number} */ rivals) =>
    boards.reduce((sum, board, n) => sum + board.height * (n === main ? 1 : rivals), 0);
  const columns = Math.max(...boards.map((board) => board.width));
  const byWidth = Math.min((width - 2 * MARGIN * density) / columns, LARGEST_CELL * density);
  const rivals = main !== null && room / rows(1) < byWidth * 0.8 ? RIVAL_SCALE : 1;
  const size = Math.min(byWidth, room / rows(rivals));

  let bottom = Math.round((room - size * rows(rivals)) / 2);
  return order.map((board) => {
    const cell = Math.max(1, Math.floor(size * (board === main ? 1 : rivals)));
    const extent = { width: boards[board].width * cell, height: boards[board].height * cell };
    const [left, top] = [Math.round((width - extent.width) / 2), Math.round(bottom + roof)];
    bottom = top + extent.height;
    return { board, cell, ...extent, left, top, x: left, y: top };
  });
}

/** @param {Board[]} boards @param {number[]} order @param {Space} space @param {number | null} main @param {boolean} scrolls */
function inRow(boards, order, { width, height, density, caption }, main, scrolls) {
  const spare = (2 * MARGIN + GAP * (boards.length - 1)) * density;
  const roof = (MARGIN + caption) * density;
  const room = { width: width - spare, height: height - roof - MARGIN * density };
  const columns = (/** @type {number} */ rivals) =>
    boards.reduce((sum, board, n) => sum + board.width * (n === main ? 1 : rivals), 0);
  const rows = Math.max(...boards.map((board) => board.height));

  const byHeight = Math.min(room.height / rows, LARGEST_CELL * density);
  const rivals = main !== null && room.width / columns(1) < byHeight * 0.8 ? RIVAL_SCALE : 1;
  const fitting = Math.min(byHeight, room.width / columns(rivals));
  const zoomed = scrolls && boards.length === 1 && fitting < SMALLEST_CELL * density;
  const size = zoomed ? SCROLLING_CELL * density : fitting;

  const views = order.map((board) => {
    const cell = Math.max(1, Math.floor(size * (board === main ? 1 : rivals)));
    const width = Math.floor(Math.min(boards[board].width * cell, room.width));
    const height = Math.floor(Math.min(boards[board].height * cell, room.height));
    return { board, cell, width, height, left: 0, top: 0, x: 0, y: 0 };
  });
  const tallest = Math.max(...views.map((view) => view.height));
  let left = MARGIN * density + (room.width - views.reduce((sum, v) => sum + v.width, 0)) / 2;
  for (const view of views) {
    view.x = view.left = Math.round(left);
    view.y = view.top = Math.round(roof + (room.height - tallest) / 2);
    left += view.width + GAP * density;
  }
  const largest =
    scrolls && byHeight < SMALLEST_CELL * density ? SCROLLING_CELL * density : byHeight;
  return { views, wantedWidth: columns(1) * largest + spare };
}

/**
 * Scales a view's cells, from showing its whole board up to the largest.
 * @param {View} view
 * @param {Board} board
 * @param {number} scale
 * @param {Space} [space] Given if the view may take all of it. Otherwise it stays within its frame.
 */
export function zoom(view, board, scale, space) {
  const spare = 2 * MARGIN * (space?.density ?? 0);
  const room = space ? { width: space.width - spare, height: space.height - spare - 2 * space.caption * space.density } : { ...view };
  const whole = Math.min(room.width / board.width, room.height / board.height, view.cell);
  view.cell = Math.max(1, Math.floor(clamp(view.cell * scale, whole, Math.max(view.cell, LARGEST_CELL * devicePixelRatio))));
  const [width, height] = [Math.min(board.width * view.cell, room.width), Math.min(board.height * view.cell, room.height)].map(Math.floor);
  view.x = view.left += Math.round((view.width - width) / 2);
  view.y = view.top += Math.round((view.height - height) / 2);
  Object.assign(view, { width, height });
}

/**
 * Scrolls a view so that a cell is as near its middle as the board's edges allow.
 * @param {View} view
 * @param {Board} board
 * @param {{x: number, y: number}} focus
 */
export function centre(view, board, focus) {
  /** @param {number} at @param {number} cells @param {number} shown */
  const scroll = (at, cells, shown) =>
    Math.round(clamp((at + 0.5) * view.cell - shown / 2, 0, cells * view.cell - shown));
  view.x -= scroll(focus.x, board.width, view.width);
  view.y -= scroll(focus.y, board.height, view.height);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}
