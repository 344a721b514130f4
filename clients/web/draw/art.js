/** @import { Pose, Values } from "../../js/src/index.js" */
/** @import { Look, Skin } from "../look.js" */
import { SpriteStepper } from "../../js/src/index.js";
import { framesIn } from "../assets.js";
import { el } from "../dom.js";
import { interpolate } from "../look.js";
import { drawMark, drawShape, shade } from "./shapes.js";

export const FONT = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

/** @type {Map<string, string>} A piece that is named for a colour has it by default. */
const COLOURS = new Map([
  ["blue", "#3d9bff"],
  ["orange", "#ff8f33"],
  ["green", "#3ecf72"],
  ["red", "#f2495c"],
  ["yellow", "#ffd23f"],
  ["purple", "#b06cff"],
  ["cyan", "#35d6e0"],
  ["pink", "#ff7ac2"],
  ["grey", "#8d96b3"],
]);
const SHAPES = ["square", "circle", "hexagon", "diamond", "star", "triangle", "heart", "cross"];
const MOST_COSTUMES = 2000;
const MOST_IMAGES = 64;
const PIXEL_ART = 32;

/** A skin with all its gaps filled, which draws itself at any size. */
class Costume {
  /** @type {Map<string, HTMLCanvasElement>} */
  #images = new Map();
  #inks;
  #frames;
  #picture;
  #frameCount;
  #stepper;

  /** @param {Skin & {colour: string}} skin @param {Look} look */
  constructor(skin, { data: { inks }, assets }) {
    this.skin = skin;
    this.#inks = { ...inks, "*": skin.colour };
    this.#frames = skin.sheet ? framesOf(skin.sheet) : [];
    this.#picture = assets.pictures.get(skin.picture ?? "");
    this.#frameCount = (this.#picture ? skin.frame_size && framesIn(this.#picture, skin.frame_size) : this.#frames.length) || 1;
    const clips = (skin.clips ?? []).map((clip) => [clip.facing, clip]);
    this.#stepper = clips.length > 0 ? new SpriteStepper(Object.fromEntries(clips)) : undefined;
  }

  /**
   * @param {number} size In device pixels.
   * @param {Pick<Pose, "id" | "props" | "walked">} [pose]
   */
  image(size, pose = { id: 0, props: {}, walked: null }) {
    const { clips = [] } = this.skin;
    const frame = (this.#stepper?.frame(pose) ?? this.skin.frame ?? scatter(pose.id)) % this.#frameCount;
    const clip = clips.find(({ facing }) => facing === pose.props.facing) ?? clips[0];
    const key = `${size} ${frame} ${clip?.mirrored}`;
    let image = this.#images.get(key);
    if (!image) {
      if (this.#images.size >= MOST_IMAGES) this.#images.clear();
      image = this.#paint(size, frame, clip?.mirrored ?? false);
      this.#images.set(key, image);
    }
    return image;
  }

  /** @param {number} size @param {number} frame @param {boolean} mirrored */
  #paint(size, frame, mirrored) {
    const { shape = "square", mark, colour, label } = this.skin;
    const canvas = el("canvas", { width: size, height: size });
    const pen = penOf(canvas);
    pen.setTransform(size / 2, 0, 0, size / 2, size / 2, size / 2);
    if (mirrored) pen.scale(-1, 1);
    if (this.#picture) drawFrame(pen, this.#picture, this.skin.frame_size, frame);
    else if (this.#frames[frame]) pen.drawImage(pixelArt(this.#frames[frame], this.#inks, size), -1, -1, 2, 2);
    else drawShape(pen, shape, colour);
    if (mark) drawMark(pen, mark, colour);
    pen.resetTransform();
    if (label) drawLabel(pen, label, size, colour);
    return canvas;
  }
}

/** Finds each piece's costume: its skins from the look, over defaults that tell pieces apart. */
export class Art {
  #look;
  /** @type {Map<string, Costume>} */
  #costumes = new Map();
  /** @type {WeakMap<Values, {piece: string, costume: Costume}>} Spares the search on each frame. */
  #worn = new WeakMap();

  /** @param {Look} look */
  constructor(look) {
    this.#look = look;
    const { floor, background = "" } = look.data;
    this.background = look.assets.pictures.get(background);
    this.floorColour = floor?.colour ?? "#161a30";
    this.floor = floor?.sheet || floor?.picture ? new Costume({ ...floor, colour: this.floorColour }, look) : null;
  }

  /**
   * @param {string} piece
   * @param {Values} [props]
   * @param {boolean} [ground] Whether it lies on the lowest of several layers.
   */
  costume(piece, props = {}, ground = false) {
    const worn = this.#worn.get(props);
    if (worn?.piece === piece) return worn.costume;
    const skin = this.#skin(piece, props, ground);
    const key = JSON.stringify(skin);
    const costume = this.#costumes.get(key) ?? new Costume(skin, this.#look);
    if (this.#costumes.size >= MOST_COSTUMES) this.#costumes.clear();
    this.#costumes.set(key, costume);
    this.#worn.set(props, { piece, costume });
    return costume;
  }

  /**
   * A piece as a meter shows it.
   * @param {string} piece
   * @param {number} size Of one cell, in CSS pixels.
   * @param {Values} [props]
   */
  icon(piece, size, props) {
    const costume = this.costume(piece, props);
    const rows = costume.skin.icon ?? ["*"];
    const cell = Math.round((costume.skin.icon ? size / 2 : size) * devicePixelRatio);
    const canvas = el("canvas", { width: cell * rows[0].length, height: cell * rows.length });
    Object.assign(canvas, { role: "img", ariaLabel: piece, title: piece });
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    rows.forEach((row, y) => {
      [...row].forEach((letter, x) => {
        if (letter === "*") penOf(canvas).drawImage(costume.image(cell), x * cell, y * cell);
      });
    });
    return canvas;
  }

  /**
   * @param {string} piece
   * @param {Values} props
   * @param {boolean} ground
   * @returns {Skin & {colour: string}}
   */
  #skin(piece, props, ground) {
    const skin = this.#look.skinOf(piece, props);
    const plain = this.#plainSkin(piece, props);
    // As a whole tile, a piece still shows from under one that stands on it.
    if (ground && plain.label) plain.shape = "fill";
    const label = skin.label ?? (skin.shape || skin.sheet || this.#look.assets.pictures.has(skin.picture ?? "") ? "" : plain.label);
    return { ...plain, ...skin, label: interpolate(label, { ...props, piece }) };
  }

  /** @param {string} piece @param {Values} props */
  #plainSkin(piece, props) {
    const letters = Object.entries(this.#look.game.letters);
    const listed = letters.findIndex(([, name]) => name === piece);
    const letter = letters[listed]?.[0];
    // By custom that is a wall, and there are too many of those for a bright colour.
    if (letter === "#") return { colour: "#4a5277", shape: "fill", label: "" };

    const kind = listed >= 0 ? listed : hashOf(piece);
    const numbered = /^\d+$/.test(piece);
    const variant = Math.abs(Number(props.seat ?? props.value)) || 0;
    const label = props.value ?? (numbered ? piece : (letter ?? piece.slice(0, 2)));
    return {
      colour: COLOURS.get(piece) ?? [...COLOURS.values()][(kind + variant) % COLOURS.size],
      shape: numbered ? "fill" : SHAPES[kind % SHAPES.length],
      label: COLOURS.has(piece) ? "" : String(label),
    };
  }
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** Spreads neighbouring integers far apart, the same way each time. @param {number} number */
export function scatter(number) {
  const mixed = Math.imul(number, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 16;
}

/** @param {string} text */
function hashOf(text) {
  return [...text].reduce((hash, letter) => scatter(hash + letter.charCodeAt(0)), 0);
}

/** @param {string} sheet */
function framesOf(sheet) {
  const lines = sheet.trim().split("\n");
  const rows = lines.map((line) => line.trim().split(/\s+/));
  return rows[0].map((_, frame) => rows.map((row) => row[frame] ?? ""));
}

/**
 * It fills the pen's square from -1 to 1 as far as its shape allows.
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLImageElement} picture
 * @param {[number, number] | undefined} size
 * @param {number} frame
 */
function drawFrame(pen, picture, size, frame) {
  const [width, height] = size ?? [picture.naturalWidth, picture.naturalHeight];
  const columns = Math.floor(picture.naturalWidth / width) || 1;
  // Cut out first, or the frames beside it would show at its edges.
  const cut = el("canvas", { width, height });
  penOf(cut).drawImage(picture, -(frame % columns) * width, -Math.floor(frame / columns) * height);
  const longer = Math.max(width, height);
  // Pixel art keeps its edges.
  Object.assign(pen, { imageSmoothingEnabled: longer > PIXEL_ART || pen.canvas.width < longer, imageSmoothingQuality: "high" });
  pen.drawImage(cut, -width / longer, -height / longer, (2 * width) / longer, (2 * height) / longer);
}

/**
 * Drawn at the next whole multiple of its size, so that scaling down keeps its pixels even.
 * @param {string[]} rows
 * @param {Record<string, string>} inks
 * @param {number} size
 */
function pixelArt(rows, inks, size) {
  const dot = Math.ceil(size / rows.length);
  const canvas = el("canvas", { width: (rows[0].length || 1) * dot, height: rows.length * dot });
  const pen = penOf(canvas);
  rows.forEach((row, y) => {
    [...row].forEach((letter, x) => {
      if (letter === ".") return;
      pen.fillStyle = inks[letter] ?? "magenta";
      pen.fillRect(x * dot, y * dot, dot, dot);
    });
  });
  return canvas;
}

/** @param {CanvasRenderingContext2D} pen @param {string} label @param {number} size @param {string} colour */
function drawLabel(pen, label, size, colour) {
  pen.font = `800 ${size * Math.min(0.42, 1.15 / label.length)}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = size * 0.08;
  const isPale = [1, 3, 5].every((at) => parseInt(colour.slice(at, at + 2), 16) >= 0xa0);
  pen.strokeStyle = isPale ? "transparent" : shade(colour, -0.65);
  pen.fillStyle = isPale ? shade(colour, -0.85) : "white";
  pen.strokeText(label, size / 2, size * 0.53);
  pen.fillText(label, size / 2, size * 0.53);
}
