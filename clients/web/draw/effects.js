/** @import { Timeline } from "../../js/src/index.js" */
/** @import { Effect, Look } from "../look.js" */
/** @import { View } from "./layout.js" */
import { words } from "../dom.js";
import { interpolate } from "../look.js";
import { FONT } from "./art.js";
import { clamp } from "./layout.js";

// An effect is a function of its cue's age alone, so it plays the same after a seek.

/** @typedef {ReturnType<Timeline["cues"]>[number] & {effect: Effect}} Showing */

const TEXT_TICKS = 54;
const SPARK_TICKS = 22;
const SHAKE_TICKS = 12;
const BLAST_TICKS = 20;
const SPARKS = 8;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Look} look @param {Timeline} timeline @param {number} tick @returns {Showing[]} */
export function effectsAt({ data: { effects } }, timeline, tick) {
  return timeline.cues(tick, TEXT_TICKS).flatMap((cue) => {
    const plain = { cue: cue.name, text: `${words(cue.name)} {value}`, colour: "#ffffff" };
    const effect = effects ? effects.find((each) => each.cue === cue.name) : plain;
    return effect ? [{ ...cue, effect }] : [];
  });
}

/** How far the board is thrown sideways, in cells. @param {Showing[]} showing */
export function shakeOf(showing) {
  const age = Math.min(...showing.filter(({ effect }) => effect.shake).map((cue) => cue.age));
  return age < SHAKE_TICKS && !calm.matches
    ? Math.sin(age * 1.7) * 0.1 * (1 - age / SHAKE_TICKS)
    : 0;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{x: number, y: number, cell: number}} around
 * @param {string} colour
 * @param {number} progress
 */
export function drawSparks(pen, { x, y, cell }, colour, progress) {
  if (progress >= 1 || calm.matches) return;
  const reach = cell * (0.25 + 0.65 * Math.sqrt(progress));
  const size = cell * 0.14 * (1 - progress);
  pen.fillStyle = colour;
  for (let n = 0; n < SPARKS; n++) {
    const angle = ((n + 0.3) / SPARKS) * 2 * Math.PI;
    const far = reach * (n % 2 ? 1 : 0.75);
    pen.fillRect(
      x + Math.cos(angle) * far - size / 2,
      y + Math.sin(angle) * far - size / 2,
      size,
      size,
    );
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {{x: number, y: number}} centre
 * @param {Showing} showing
 */
function drawBlast(pen, { cell, left, top, width, height }, { x, y }, { age, value = 1, effect }) {
  const progress = age / BLAST_TICKS;
  if (progress >= 1) return;
  const size = Math.max(0, value) * cell;
  const thickness = size * (1 - progress * 0.8);
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  pen.beginPath();
  if (effect.blast === "row") pen.rect(left, y - thickness / 2, width, thickness);
  else if (effect.blast === "column") pen.rect(x - thickness / 2, top, thickness, height);
  else pen.arc(x, y, size * 0.7 * Math.sqrt(progress), 0, 2 * Math.PI);
  pen.globalAlpha = (calm.matches ? 0.3 : 0.8) * (1 - progress);
  pen.fillStyle = effect.colour;
  pen.fill();
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {View} view @param {Showing[]} showing */
export function drawEffects(pen, view, showing) {
  const { cell, left, top, width, height } = view;
  const size = clamp(cell * 0.55, 13 * devicePixelRatio, 28 * devicePixelRatio);
  /** @type {Map<string, number>} Texts of one tick and place stand one above the other. */
  const lines = new Map();
  pen.save();
  pen.font = `800 ${size}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = size * 0.26;
  pen.strokeStyle = "#0b0d1a";
  for (const one of showing) {
    const { at, age, value, effect } = one;
    const x = at ? view.x + (at[0] + 0.5) * cell : left + width / 2;
    const y = at ? view.y + (at[1] + 0.5) * cell : top + height / 3;
    if (x < left || x > left + width || y > top + height) continue;
    pen.globalAlpha = 1;
    if (effect.blast) drawBlast(pen, view, { x, y }, one);
    if (effect.sparks) drawSparks(pen, { x, y, cell }, effect.colour, age / SPARK_TICKS);
    if (!effect.text) continue;

    const line = lines.get(`${age} ${at}`) ?? 0;
    lines.set(`${age} ${at}`, line + 1);
    const text = interpolate(effect.text, { value }).trim();
    const half = Math.min(pen.measureText(text).width + size / 2, width) / 2;
    const lift = size * (line * 1.15 + (calm.matches ? 1 : 1.4 * Math.sqrt(age / TEXT_TICKS)));
    const place = {
      x: clamp(x, left + half, left + width - half),
      y: Math.max(y - lift, top + size * (0.7 + line)),
    };
    pen.globalAlpha = Math.min(1, 3 * (1 - age / TEXT_TICKS));
    pen.fillStyle = effect.colour;
    pen.strokeText(text, place.x, place.y, width);
    pen.fillText(text, place.x, place.y, width);
  }
  pen.restore();
}
