/** @import { Cell } from "../../js/src/index.js" */
/** @import { Stage } from "../draw/stage.js" */
/** @import { Player } from "./player.js" */
import { DIRECTIONS } from "./bindings.js";

/** @typedef {{move(event: PointerEvent): void, lift(event: PointerEvent): void}} Stroke */

// How far a finger goes before it counts: in CSS pixels for a swipe, in cells for a drag.
const SWIPE = 24;
const DRAG = 0.45;

/**
 * Mouse, pen and touch on the stage.
 * @param {Player} player
 * @param {Stage} stage
 */
export function listenToPointer(player, stage) {
  const { element } = stage;
  /** @type {Map<number, Stroke>} */
  const strokes = new Map();
  element.onpointerdown = (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    const onCells = player.tool && stage.locate(event)?.inside;
    const swipes = player.bindings.some(({ gesture }) => gesture?.startsWith("swipe"));
    const stroke = onCells && !swipes ? drag(player, stage, event) : swipe(player, stage, event);
    strokes.set(event.pointerId, stroke);
  };
  element.onpointermove = (event) => {
    const stroke = strokes.get(event.pointerId);
    if (stroke) stroke.move(event);
    else if (player.cursorShown) aim(player, stage, event);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    if (event.type === "pointerup") strokes.get(event.pointerId)?.lift(event);
    strokes.delete(event.pointerId);
    player.release(event.pointerId);
  };
  element.oncontextmenu = (event) => event.preventDefault();
}

/**
 * Puts the cursor's middle as near the pointer as it goes.
 * @param {Player} player @param {Stage} stage @param {PointerEvent} event
 */
function aim(player, stage, event) {
  const point = stage.locate(event);
  if (!point?.inside) return false;
  const [wide, high] = player.span;
  player.moveCursor([Math.round(point.x - wide / 2), Math.round(point.y - high / 2)]);
  return true;
}

/** @param {number} dx @param {number} dy */
function directionOf(dx, dy) {
  if (Math.abs(dx) >= Math.abs(dy)) return dx < 0 ? "left" : "right";
  return dy < 0 ? "up" : "down";
}

/**
 * A stroke that starts on a cell: a tap, or a drag to a neighbour or to any other cell.
 * @param {Player} player @param {Stage} stage @param {PointerEvent} start
 * @returns {Stroke}
 */
function drag(player, stage, start) {
  const origin = stage.locate(start) ?? { x: 0, y: 0 };
  /** @type {Cell} */
  let cell = [Math.floor(origin.x), Math.floor(origin.y)];
  let dragged = false;
  let hasStrayed = false;
  let rows = 0;
  // A rising board takes the touched piece along, and the finger stays behind.
  const touched = player.follow(cell);
  const wide = stage.views.find(({ board }) => board === stage.main)?.cell ?? 1;
  return {
    move(event) {
      const { tool, span } = player;
      const point = stage.locate(event);
      if (!point || tool?.gesture !== "drag" || (dragged && tool.cells.length > 1)) return;
      // The first step starts from the finger, and each later one at the edge of the cell reached.
      const fallen = ((event.clientY - start.clientY) * devicePixelRatio) / wide;
      const [dx, dy] = dragged ? [point.x - cell[0] - 0.5, fallen - rows] : [point.x - origin.x, fallen];
      if (span[1] === 1) cell = [cell[0], touched()[1]];
      if (Math.max(Math.abs(dx), Math.abs(dy)) < (dragged ? 0.7 : DRAG)) return;
      hasStrayed = tool.cells.length === 1;
      const [stepX, stepY] = DIRECTIONS.get(directionOf(dx, dy))?.step ?? [0, 0];
      /** @type {Cell} */
      const next = [cell[0] + stepX, cell[1] + stepY];
      if (!player.contains(next)) return;
      player.picked = [];
      if (tool.cells.length > 1) {
        player.play(tool, [cell, next]);
      } else if (span[stepX ? 0 : 1] > 1) {
        player.moveCursor([Math.min(cell[0], next[0]), Math.min(cell[1], next[1])]);
        player.play(tool, [player.cursor]);
      } else {
        return;
      }
      dragged = true;
      cell = next;
      rows += stepY;
    },
    lift(event) {
      // A drag that can't be played is no tap.
      if (dragged || hasStrayed || !aim(player, stage, event)) return;
      const dropped = `${player.cursor}` !== `${cell}` && player.tool?.cells.length === 2;
      if (dropped) player.picked = [cell];
      player.pick(player.cursor);
    },
  };
}

/**
 * A stroke anywhere: a tap, or a swipe that may be kept down and may turn.
 * @param {Player} player @param {Stage} stage @param {PointerEvent} start
 * @returns {Stroke}
 */
function swipe(player, stage, start) {
  const bound = (/** @type {string} */ name) => player.bindings.find((b) => b.gesture === name);
  let anchor = start;
  let heading = "";
  return {
    move(event) {
      const [dx, dy] = [event.clientX - anchor.clientX, event.clientY - anchor.clientY];
      if (Math.max(Math.abs(dx), Math.abs(dy)) < SWIPE) return;
      const direction = directionOf(dx, dy);
      const binding = bound(`swipe_${direction}`);
      // A timed repeat is too quick for a finger, so the control follows its travel instead.
      if (binding?.repeat === "timed") player.play(binding);
      else if (binding && direction !== heading) player.press(start.pointerId, binding);
      anchor = event;
      heading = direction;
    },
    lift(event) {
      if (heading) return;
      const tap = bound("tap");
      if (player.tool && aim(player, stage, event)) player.pick(player.cursor);
      else if (tap?.cells.length === 0) player.play(tap);
    },
  };
}
