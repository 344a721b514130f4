/** @import { Cell, Pose, Scene, Timeline } from "../../js/src/index.js" */
/** @import { Look } from "../look.js" */
/** @import { View } from "./layout.js" */
import { el } from "../dom.js";
import { interpolate } from "../look.js";
import { seatName } from "../names.js";
import { Art, FONT, penOf } from "./art.js";
import { drawEffects, drawSparks, effectsAt, shakeOf } from "./effects.js";
import { Fog } from "./fog.js";
import { arrange, centre, clamp, zoom } from "./layout.js";
import { shade } from "./shapes.js";

/**
 * A frame around some cells.
 * @typedef {object} Mark
 * @property {Cell} at
 * @property {[number, number]} [size]
 * @property {number} board
 * @property {keyof typeof MARK_COLOURS} style
 */

const MARK_COLOURS = { cursor: "#ffffff", picked: "#7ee2ff", waiting: "#ffd23f", wrong: "#ff6b7d" };
const CAPTION = 20;

/** The canvas that draws any game, from its look and a scene. */
export class Stage {
  canvas = el("canvas", { role: "img" });
  element = el("div", "stage", this.canvas);
  /** @type {View[]} As last drawn. */
  views = [];
  /** The board that the player acts on. */
  main;
  /** @type {{scale: number, x: number, y: number} | undefined} Set to look elsewhere than the game would: a zoom, and a cell. */
  camera;
  #pen = penOf(this.canvas);
  #look;
  #seat;
  #own;
  #title;
  #table;
  #seats;
  #fog;
  #drawn = "";
  #focus = { x: 0, y: 0 };

  /**
   * @param {Look} look
   * @param {object} [options]
   * @param {number | null} [options.seat] Whose eyes it is seen through.
   * @param {number | null} [options.board] That seat's board.
   * @param {string} [options.title] Written above the boards.
   * @param {import("../names.js").Seating} [options.table] Names the boards' players.
   * @param {number} [options.seats]
   */
  constructor(look, { seat = null, board = null, title = "", table, seats = 1 } = {}) {
    this.#seats = seats;
    this.#fog = table && new Fog(look);
    this.#table = table;
    this.#look = look;
    this.#seat = seat;
    this.#own = board;
    this.main = board;
    this.#title = title;
    this.canvas.ariaLabel = `${title || "The"} board`;
    this.art = new Art(look);
  }

  /** @param {Scene} scene @param {Timeline} timeline For its cues. @param {Mark[]} [marks] */
  draw(scene, timeline, marks = []) {
    this.#layOut(scene);
    const effects = effectsAt(this.#look, timeline, scene.tick);
    // A board at rest is not painted again, which spares a phone's battery.
    const moving =
      effects.length > 0 ||
      marks.some(({ style }) => style === "waiting") ||
      scene.pieces.some(({ event }) => event);
    const { width, height } = this.canvas;
    const picture = JSON.stringify([
      scene.hash,
      // A preview moves by the local clock, while the tick may stand.
      moving && [scene.tick, scene.pieces.reduce((sum, { event, progress }) => sum + (event ? progress : 0), 0)],
      marks,
      this.views,
      this.#table?.players,
      this.#table?.names,
      width,
      height,
    ]);
    if (picture === this.#drawn) return;
    this.#drawn = picture;

    const pen = this.#pen;
    pen.clearRect(0, 0, width, height);
    for (const view of this.views) {
      const here = (/** @type {{board?: number}} */ { board = 0 }) => board === view.board;
      const showing = effects.filter(here);
      pen.save();
      pen.translate(Math.round(shakeOf(showing) * view.cell), 0);
      this.#drawFrame(view);
      this.#drawFloor(view);
      this.#drawNextRow(view, scene);
      this.#drawPieces(view, scene.pieces.filter(here), scene.boards[view.board].layers ?? 1);
      this.#drawFog(view, scene);
      for (const mark of marks.filter(here)) this.#drawMark(view, mark, scene.tick);
      pen.restore();
      drawEffects(pen, view, showing);
    }
  }

  /**
   * The uppermost piece under a point of the window, on any board.
   * @param {{clientX: number, clientY: number}} point
   * @param {Scene} scene
   */
  pieceAt(point, scene) {
    const under = scene.pieces.filter(({ board, x, y }) => {
      const place = this.locate(point, board);
      return place?.inside && Math.floor(place.x - x) === 0 && Math.floor(place.y - y) === 0;
    });
    return this.#look.uppermost(under);
  }

  /**
   * Where a point of the window lies on a board, in cells with their fractions.
   * @param {{clientX: number, clientY: number}} point
   */
  locate({ clientX, clientY }, wanted = this.main) {
    const view = this.views.find(({ board }) => board === wanted);
    if (!view) return null;
    const box = this.canvas.getBoundingClientRect();
    const x = ((clientX - box.left) * this.canvas.width) / box.width;
    const y = ((clientY - box.top) * this.canvas.height) / box.height;
    const inside =
      x >= view.left && x < view.left + view.width && y >= view.top && y < view.top + view.height;
    return { x: (x - view.x) / view.cell, y: (y - view.y) / view.cell, inside };
  }

  /** @param {Scene} scene */
  #layOut(scene) {
    const look = this.#look;
    const hidden = scene.boards.map((b, n) =>
      clamp(look.hiddenRows(scene.stats, n), 0, b.height - 1),
    );
    const boards = scene.boards.map((board, n) => ({ ...board, height: board.height - hidden[n] }));
    const density = devicePixelRatio;
    const measure = () => ({
      width: Math.round(this.element.clientWidth * density),
      height: Math.round(this.element.clientHeight * density),
      density,
      caption: boards.length > 1 || this.#title || look.data.captions ? CAPTION : 0,
    });
    const options = { own: this.#own, main: this.main, scrolls: Boolean(look.data.follow) };
    const { wantedWidth } = arrange(boards, measure(), options);
    this.element.style.setProperty("--wanted-width", `${Math.ceil(wantedWidth / density)}px`);

    // That may have resized the element, so the boards are placed by a second measure.
    const space = measure();
    const { width, height } = space;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    const { views } = arrange(boards, space, options);

    this.#focus = this.camera ?? this.followed(scene) ?? this.#focus;
    for (const view of views) {
      if (this.camera) zoom(view, boards[view.board], this.camera.scale, views.length === 1 ? space : undefined);
      const { board, cell } = view;
      centre(view, boards[board], { x: this.#focus.x, y: this.#focus.y - hidden[board] });
      view.y -= Math.round((hidden[board] + look.rise(scene, board).rows) * cell);
    }
    this.views = views;
  }

  /** The piece that is kept in view. @param {Scene} scene */
  followed({ pieces, stats }) {
    const candidates = pieces.filter(({ piece }) => piece === this.#look.data.follow);
    const seat = this.#seat ?? stats.turn;
    return candidates.find(({ props }) => props.seat === seat) ?? candidates[0];
  }

  /** @param {number} board */
  #captionOf(board) {
    // Only where each seat has one board is it known whose the others are.
    const isOneEach = this.views.length > 1 && this.views.length === this.#seats;
    const plain = isOneEach ? "{player}" : this.#seats > 1 && this.views.length > 1 && board === this.#own ? "You" : "";
    const { text = plain, own = text } = this.#look.data.captions?.[board] ?? {};
    return interpolate(board === this.#own ? own : text, { player: seatName(board, this.#table) });
  }

  /** @param {View} view @param {Scene} scene */
  #drawFog(view, scene) {
    const { fog, follow } = this.#look.data;
    const reach = Number(this.#look.source(fog, scene.stats, this.#seat) ?? 0);
    const all = scene.pieces.filter(({ piece, board }) => piece === follow && board === view.board);
    const own = all.filter(({ props }) => props.seat === this.#seat);
    if (reach > 0) this.#fog?.draw(this.#pen, view, scene, reach, own.length > 0 ? own : all);
  }

  /** Leaves the pen clipped to the board. @param {View} view */
  #drawFrame({ board, left, top, width, height }) {
    const pen = this.#pen;
    const dot = devicePixelRatio;
    pen.font = `600 ${13 * dot}px ${FONT}`;
    pen.fillStyle = board === this.main ? "#eef1ff" : "#9aa3c7";
    pen.fillText(`${this.#title} ${this.#captionOf(board)}`.trim(), left, top - 11 * dot, width);
    pen.beginPath();
    pen.roundRect(left - 4 * dot, top - 4 * dot, width + 8 * dot, height + 8 * dot, 10 * dot);
    pen.fillStyle = shade(this.art.floorColour, -0.25);
    pen.fill();
    pen.lineWidth = 1.5 * dot;
    pen.strokeStyle = "#343c69";
    pen.stroke();
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
  }

  /** @param {View} view */
  #drawFloor({ cell, left, top, width, height, x: originX, y: originY }) {
    const pen = this.#pen;
    const { floor, floorColour, background } = this.art;
    pen.fillStyle = floorColour;
    pen.fillRect(left, top, width, height);
    if (background) {
      const scale = Math.max(width / background.naturalWidth, height / background.naturalHeight);
      const [wide, high] = [scale * background.naturalWidth, scale * background.naturalHeight];
      pen.drawImage(background, left + (width - wide) / 2, top + (height - high) / 2, wide, high);
    }
    pen.fillStyle = background ? "#ffffff10" : shade(floorColour, 0.03);
    // A rising board's floor stays where it is, or it would flicker at each shift.
    const startY = this.#look.data.rise ? top : originY;
    for (let y = Math.floor((top - startY) / cell); startY + y * cell < top + height; y++) {
      for (let x = Math.floor((left - originX) / cell); originX + x * cell < left + width; x++) {
        const [pixelX, pixelY] = [originX + x * cell, startY + y * cell];
        const pose = { id: x + y * 256, props: {}, walked: null };
        if (floor) pen.drawImage(floor.image(cell, pose), pixelX, pixelY);
        else if ((x + y) % 2) pen.fillRect(pixelX, pixelY, cell, cell);
      }
    }
  }

  /** @param {View} view @param {Scene} scene */
  #drawNextRow({ board, cell, x, y }, scene) {
    const top = y + scene.boards[board].height * cell;
    this.#pen.globalAlpha = 0.35;
    this.#look.rise(scene, board).next.forEach((piece, column) => {
      if (piece) this.#pen.drawImage(this.art.costume(piece).image(cell), x + column * cell, top);
    });
    this.#pen.globalAlpha = 1;
  }

  /** @param {View} view @param {Pose[]} poses @param {number} layers */
  #drawPieces(view, poses, layers) {
    const { cell, left, top, width, height } = view;
    const pen = this.#pen;
    const shown = [];
    for (const pose of poses) {
      const x = Math.round(view.x + pose.x * cell);
      const y = Math.round(view.y + pose.y * cell);
      if (x <= left - cell || x >= left + width || y <= top - cell || y >= top + height) continue;
      const costume = this.art.costume(pose.piece, pose.props, layers > 1 && pose.layer === 0);
      // Within a depth, what moves passes in front of what stands.
      const depth = (costume.skin.depth ?? pose.layer) + (pose.walked === null ? 0 : 0.5);
      shown.push({ pose, costume, x, y, depth });
    }
    shown.sort((a, b) => a.depth - b.depth);
    for (const { pose, costume, x, y } of shown) {
      // Eased, so that a piece stays readable for most of its coming and going.
      const size = cell * (1 - (1 - pose.scale) ** 2);
      const inset = (cell - size) / 2;
      const image = costume.image(cell, pose);
      pen.drawImage(image, x + inset, y + inset, size, size);
      if (pose.event !== "destroy") continue;
      // Drawn over itself, it glows.
      pen.save();
      pen.globalCompositeOperation = "lighter";
      pen.globalAlpha = 0.55;
      pen.drawImage(image, x + inset, y + inset, size, size);
      pen.restore();
    }
    for (const { pose, costume, x, y } of shown) {
      if (pose.event !== "destroy" || costume.skin.sheet || pose.progress < 0.5) continue;
      const middle = { x: x + cell / 2, y: y + cell / 2, cell };
      drawSparks(pen, middle, costume.skin.colour, pose.progress * 2 - 1);
    }
  }

  /** @param {View} view @param {Mark} mark @param {number} tick */
  #drawMark({ cell, x, y }, { at, size = [1, 1], style }, tick) {
    const pen = this.#pen;
    const line = Math.max(2, cell * 0.075);
    const [width, height] = size.map((cells) => cells * cell - line);
    pen.beginPath();
    pen.roundRect(
      x + at[0] * cell + line / 2,
      y + at[1] * cell + line / 2,
      width,
      height,
      cell / 6,
    );
    pen.setLineDash([]);
    pen.lineWidth = line * 1.9;
    pen.strokeStyle = "#0b0d1aaa";
    pen.stroke();
    pen.setLineDash(style === "waiting" ? [cell / 6, cell / 9] : []);
    pen.lineDashOffset = (-tick * cell) / 90;
    pen.lineWidth = line;
    pen.strokeStyle = MARK_COLOURS[style];
    pen.stroke();
  }
}
