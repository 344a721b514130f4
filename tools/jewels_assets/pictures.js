// Runs in a browser, for its canvas. A frame is drawn in a square from -1 to 1.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {[number, number]} Point */
/** @typedef {{hue: number, light: number, outline: Point[]}} Jewel */

const FRAME = 128;
const COLUMNS = 8;
const TURN = 2 * Math.PI;

/** @param {number} corners @param {(corner: number) => number} reach @returns {Point[]} */
const polygon = (corners, reach, turn = 0, down = 0) =>
  Array.from({ length: corners }, (_, n) => [Math.sin(TURN * (n / corners + turn)) * reach(n), down - Math.cos(TURN * (n / corners + turn)) * reach(n)]);

/** The right half, from the top, and its mirror image. @param {Point[]} half @returns {Point[]} */
const mirrored = (half) => [...half, ...half.filter(([x]) => x > 0).map(([x, y]) => /** @type {Point} */ ([-x, y])).reverse()];

/** @type {Jewel[]} In the order of `Board.COLOURS`. They differ in shape too, since not everyone can tell colours apart. */
const JEWELS = [
  { hue: 352, light: 54, outline: mirrored([[0, -0.44], [0.24, -0.72], [0.58, -0.72], [0.84, -0.4], [0.8, 0.04], [0, 0.82]]) },
  { hue: 145, light: 43, outline: mirrored([[0.46, -0.72], [0.72, -0.46], [0.72, 0.46], [0.46, 0.72]]) },
  { hue: 210, light: 55, outline: mirrored([[0, -0.9], [0.44, -0.5], [0.76, 0], [0.44, 0.5], [0, 0.9]]) },
  { hue: 47, light: 53, outline: polygon(10, (n) => (n % 2 ? 0.52 : 0.92), 0, 0.07) },
  { hue: 272, light: 60, outline: mirrored([[0.13, -0.78], [0.86, 0.48], [0.72, 0.72]]) },
  { hue: 24, light: 53, outline: polygon(6, () => 0.85, 1 / 12) },
];

/** @param {number} hue @param {number} light */
const colour = (hue, light, saturation = 90) => `hsl(${hue} ${saturation}% ${light}%)`;

/** @param {Pen} pen @param {Point[]} points @param {string | CanvasGradient} fill @param {string} [line] */
function paint(pen, points, fill, line, width = 0.02) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.closePath();
  Object.assign(pen, { fillStyle: fill, strokeStyle: line ?? fill, lineWidth: width, lineJoin: "round" });
  pen.stroke();
  pen.fill();
}

/** @param {Pen} pen @param {number} half @param {number} radius @param {string} fill @param {string} line */
function tile(pen, half, radius, fill, line, width = 0.06) {
  pen.beginPath();
  pen.roundRect(-half, -half, 2 * half, 2 * half, radius);
  Object.assign(pen, { fillStyle: fill, strokeStyle: line, lineWidth: width });
  pen.fill();
  pen.stroke();
}

/** @param {Pen} pen @param {Point} from @param {Point} to @param {number} width @param {string} light @param {string} dark */
function bar(pen, from, to, width, light, dark) {
  paint(pen, [from, to], dark, dark, width + 0.07);
  paint(pen, [from, to], light, light, width);
}

/** @param {Pen} pen @param {Point} middle @param {number} size */
function glint(pen, [x, y], size) {
  paint(pen, polygon(8, (n) => (n % 2 ? size / 5 : size)).map(([right, down]) => [x + right, y + down]), "white", "transparent");
}

/** Lit from the top left. @param {Pen} pen @param {Jewel} jewel @param {(facet: number) => number} [hueOf] */
function cut(pen, { hue, light, outline }, hueOf = () => hue) {
  paint(pen, outline.map(([x, y]) => [x, y + 0.06]), "#0008", "#0005", 0.1);
  paint(pen, outline, colour(hue, 16), undefined, 0.1);
  const table = outline.map(([x, y]) => /** @type {Point} */ ([x * 0.55, y * 0.55 - 0.03]));
  outline.forEach((corner, n) => {
    const next = (n + 1) % outline.length;
    const facing = Math.cos(Math.atan2(outline[next][1] - corner[1], outline[next][0] - corner[0]) + 0.55);
    paint(pen, [corner, outline[next], table[next], table[n]], colour(hueOf(n), light + 19 * facing - 3));
    paint(pen, [corner, table[next], table[n]], colour(hueOf(n), light + 19 * facing + 2), "transparent");
  });
  paint(pen, table, colour(hue, light + 3), colour(hue, light + 26), 0.04);
  pen.save();
  pen.clip();
  paint(pen, [[-1, -1], [0.9, -1], [-1, 0.8]], "#ffffff38");
  pen.restore();
  glint(pen, [-0.27, -0.3], 0.2);
}

/** @param {Pen} pen @param {Jewel} jewel */
function arrows(pen, { hue }) {
  for (const side of [-1, 1]) paint(pen, [[0, -0.09], [0.56, -0.09], [0.56, -0.3], [0.94, 0], [0.56, 0.3], [0.56, 0.09], [0, 0.09]].map(([x, y]) => [side * x, y]), "white", colour(hue, 16), 0.1);
  paint(pen, [[-0.3, -0.08], [0.3, -0.08], [0.3, 0.08], [-0.3, 0.08]], "white");
}

/** @type {((pen: Pen, jewel: Jewel) => void)[]} A plain one, then those that clear a row, a column, and all around. */
const SPECIALS = [
  cut,
  (pen, jewel) => (cut(pen, jewel), arrows(pen, jewel)),
  (pen, jewel) => (cut(pen, jewel), pen.rotate(TURN / 4), arrows(pen, jewel)),
  (pen, jewel) => {
    paint(pen, polygon(24, (n) => (n % 2 ? 0.74 : 0.95)), colour(jewel.hue, 90), colour(jewel.hue, jewel.light), 0.08);
    pen.scale(0.78, 0.78);
    cut(pen, jewel);
  },
];

/** @param {Pen} pen @param {number} strength */
function crate(pen, strength) {
  const [hue, saturation, light] = [[34, 62, 60], [24, 55, 44], [225, 14, 52]][strength - 1];
  const [pale, plain, dark] = [10, -6, -32].map((more) => colour(hue, light + more, saturation));
  tile(pen, 0.88, 0.12, plain, dark);
  for (const y of [-0.28, 0.28]) paint(pen, [[-0.86, y], [0.86, y]], dark, dark, 0.03);
  if (strength > 1) bar(pen, [-0.66, -0.66], [0.66, 0.66], 0.22, pale, dark);
  bar(pen, [-0.66, 0.66], [0.66, -0.66], 0.22, pale, dark);
  tile(pen, 0.76, 0.03, "transparent", dark, 0.3);
  tile(pen, 0.76, 0.03, "transparent", pale, 0.22);
  for (const [x, y] of polygon(4, () => 1.07, 1 / 8)) paint(pen, [[x, y], [x, y + 0.001]], dark, dark, strength > 2 ? 0.15 : 0.08);
}

/** @type {((pen: Pen) => void)[]} The last row of the sheet. */
const OTHERS = [
  (pen) => cut(pen, { hue: 250, light: 62, outline: polygon(12, () => 0.86) }, (facet) => facet * 30),
  (pen) => crate(pen, 1),
  (pen) => crate(pen, 2),
  (pen) => crate(pen, 3),
  (pen) => tile(pen, 0.92, 0.3, "#ff9be066", "#ffc4eeaa"),
  (pen) => (tile(pen, 0.92, 0.3, "#ff9be0cc", "#fff"), tile(pen, 0.76, 0.2, "#ffd5f388", "#ffffffaa", 0.04)),
  (pen) => {
    for (const x of [-0.3, 0.3]) bar(pen, [x, -0.82], [x, 0.82], 0.07, "#c9d2ee", "#14172b");
    tile(pen, 0.85, 0.16, "transparent", "#14172b", 0.18);
    tile(pen, 0.85, 0.16, "transparent", "#c9d2ee", 0.1);
    bar(pen, [-0.78, 0], [0.78, 0], 0.07, "#c9d2ee", "#14172b");
  },
  (pen) => (tile(pen, 1, 0, "#0b0d1a", "#0b0d1a"), tile(pen, 0.82, 0.14, "#0f1224", "#151933")),
];

/** @param {number} width @param {number} height */
const penOn = (width, height) => /** @type {Pen} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d"));

function sheet() {
  const frames = [...JEWELS.flatMap((jewel) => SPECIALS.map((special) => (/** @type {Pen} */ pen) => special(pen, jewel))), ...OTHERS];
  const pen = penOn(COLUMNS * FRAME, (frames.length / COLUMNS) * FRAME);
  frames.forEach((drawFrame, n) => {
    const frame = penOn(FRAME, FRAME);
    frame.setTransform(FRAME / 2, 0, 0, FRAME / 2, FRAME / 2, FRAME / 2);
    drawFrame(frame);
    pen.drawImage(frame.canvas, (n % COLUMNS) * FRAME, Math.floor(n / COLUMNS) * FRAME);
  });
  return pen.canvas.toDataURL("image/png");
}

/** A cave at night, dim enough for the jewels to stand out. */
function cave(size = 768) {
  const pen = penOn(size, size);
  pen.scale(size, size);
  const glow = pen.createRadialGradient(0.5, 0.95, 0, 0.5, 0.8, 1);
  ["#4a2f8f", "#262a66", "#12152f"].forEach((stop, n) => glow.addColorStop(n / 2, stop));
  paint(pen, [[0, 0], [1, 0], [1, 1], [0, 1]], glow);
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let n = 0; n < 46; n++) {
    const [x, wide, lean] = [random(), 0.02 + 0.04 * random(), 0.2 * random() - 0.1];
    const top = 1 - (0.1 + Math.abs(x - 0.5)) * (0.3 + random());
    for (const side of [-1, 1]) paint(pen, [[x, 1], [x + lean, top], [x + lean + side * wide, top + 1.5 * wide], [x + side * wide, 1]], side < 0 ? "#9b8cff14" : "#0b0d1a30", "transparent");
  }
  pen.globalAlpha = 0.25;
  for (let n = 0; n < 40; n++) glint(pen, [random(), 0.7 * random()], 0.004 + 0.008 * random());
  return pen.canvas.toDataURL("image/jpeg", 0.85);
}

/** Data URLs by file name. */
export const draw = () => ({ "pieces.png": sheet(), "cave.jpg": cave() });
