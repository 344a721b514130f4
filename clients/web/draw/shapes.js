// Shapes in a square from -1 to 1, lit from the top left.

/** @param {number} corners @param {number[]} radii Taken in turn. @param {number} [drop] */
function polygon(corners, radii, drop = 0) {
  const path = new Path2D();
  for (let n = 0; n < corners; n++) {
    const angle = (n / corners) * 2 * Math.PI;
    const radius = radii[n % radii.length];
    path.lineTo(Math.sin(angle) * radius, drop - Math.cos(angle) * radius);
  }
  path.closePath();
  return path;
}

/** @param {number} half @param {number} radius */
function box(half, radius) {
  const path = new Path2D();
  path.roundRect(-half, -half, 2 * half, 2 * half, radius);
  return path;
}

/** @type {Record<string, Path2D>} */
const PATHS = {
  square: box(0.64, 0.1),
  circle: box(0.72, 0.72),
  diamond: polygon(4, [0.8, 0.7]),
  triangle: polygon(3, [0.86], 0.2),
  hexagon: polygon(6, [0.76]),
  star: polygon(10, [0.8, 0.42], 0.06),
  heart: new Path2D("M0 .72C-1.15 -.05 -.62 -1 0 -.38C.62 -1 1.15 -.05 0 .72Z"),
  cross: new Path2D("M-.2 -.7h.4v.5h.5v.4h-.5v.5h-.4v-.5h-.5v-.4h.5z"),
};

/** @type {Record<string, Path2D>} */
const LINES = {
  stripes_across: new Path2D("M-.6 -.36h1.2M-.8 0h1.6M-.6 .36h1.2"),
  stripes_down: new Path2D("M-.36 -.6v1.2M0 -.8v1.6M.36 -.6v1.2"),
  ring: new Path2D("M.84 0A.84 .84 0 1 0 -.84 0A.84 .84 0 1 0 .84 0M.1 0A.1 .1 0 1 0 -.1 0A.1 .1 0 1 0 .1 0"),
};

/** @param {CanvasRenderingContext2D} pen @param {Path2D} path @param {string} colour */
function drawLines(pen, path, colour) {
  pen.lineCap = "round";
  for (const [width, amount] of [[0.24, -0.5], [0.14, 0.9]]) {
    pen.lineWidth = width;
    pen.strokeStyle = shade(colour, amount);
    pen.stroke(path);
  }
}

/**
 * Mixes `#rrggbb` with white (above 0) or black (below).
 * @param {string} colour
 * @param {number} amount
 */
export function shade(colour, amount) {
  const channel = (/** @type {number} */ at) => {
    const value = parseInt(colour.slice(at, at + 2), 16);
    return Math.round(value + ((amount > 0 ? 255 : 0) - value) * Math.abs(amount));
  };
  return `rgb(${[1, 3, 5].map(channel).join()})`;
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} contrast */
function light(pen, colour, contrast) {
  const gradient = pen.createLinearGradient(-0.4, -0.9, 0.4, 0.9);
  gradient.addColorStop(0, shade(colour, contrast));
  gradient.addColorStop(0.5, colour);
  gradient.addColorStop(1, shade(colour, -contrast * 0.7));
  return gradient;
}

/**
 * Fills a path and rounds its corners.
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {string | CanvasGradient} style
 * @param {{scale?: number, drop?: number}} [placing]
 */
function solid(pen, path, style, { scale = 1, drop = 0 } = {}) {
  pen.save();
  pen.translate(0, drop);
  pen.scale(scale, scale);
  pen.fillStyle = pen.strokeStyle = style;
  pen.lineJoin = "round";
  pen.lineWidth = 0.18;
  pen.fill(path);
  pen.stroke(path);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {string} shape @param {string} colour */
export function drawShape(pen, shape, colour) {
  if (Object.hasOwn(LINES, shape)) {
    drawLines(pen, LINES[shape], colour);
  } else if (shape === "outline") {
    pen.strokeStyle = colour;
    pen.fillStyle = `${colour}22`;
    pen.lineWidth = 0.12;
    pen.fill(box(0.84, 0.2));
    pen.stroke(box(0.84, 0.2));
  } else if (shape === "fill") {
    solid(pen, box(0.87, 0.14), shade(colour, -0.4));
    solid(pen, box(0.84, 0.12), shade(colour, 0.35), { drop: -0.03 });
    solid(pen, box(0.8, 0.1), light(pen, colour, 0.16), { drop: 0.02 });
  } else {
    const path = PATHS[shape] ?? PATHS.circle;
    solid(pen, path, shade(colour, -0.55), { drop: 0.08 });
    solid(pen, path, light(pen, colour, 0.3));
    solid(pen, path, light(pen, colour, 0.55), { scale: 0.62, drop: -0.01 });
    solid(pen, path, light(pen, colour, 0.2), { scale: 0.55, drop: 0.01 });
  }
}

/** @param {CanvasRenderingContext2D} pen @param {string} shape @param {string} colour */
export function drawMark(pen, shape, colour) {
  if (Object.hasOwn(LINES, shape)) return drawLines(pen, LINES[shape], colour);
  const path = PATHS[shape] ?? PATHS.square;
  solid(pen, path, shade(colour, -0.4), { scale: 0.6, drop: 0.06 });
  solid(pen, path, shade(colour, 0.68), { scale: 0.6 });
}
