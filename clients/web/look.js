/** @import { Game, Pose, Value, Values } from "../js/src/index.js" */
import { statOf } from "../js/src/index.js";
import { Assets } from "./assets.js";

// The shapes of `look` in `/games`. `gridstep/look.hpp` says what each member means.

/** @typedef {{facing?: string, frames: number[], delay: number, mirrored?: boolean}} Clip */
/**
 * @typedef {object} Skin
 * @property {string} [piece]
 * @property {Values} [when]
 * @property {string} [colour]
 * @property {string} [shape]
 * @property {string} [mark]
 * @property {string} [label]
 * @property {string} [sheet]
 * @property {Clip[]} [clips]
 * @property {string[]} [icon]
 * @property {number} [depth]
 * @property {string} [picture]
 * @property {[number, number]} [frame_size]
 * @property {number} [frame]
 * @property {boolean} [opaque]
 */
/** @typedef {{stat: string, label?: string, gauge?: string, max?: string, icon?: string, quiet?: boolean}} Meter */
/** @typedef {{cue?: string, event?: string, sound?: string, text?: string, colour: string, sparks?: boolean, shake?: boolean, blast?: string}} Effect */
/**
 * @typedef {object} Control
 * @property {string} [label]
 * @property {Values} action
 * @property {string[]} [keys]
 * @property {string} [gesture]
 * @property {string} [button]
 * @property {string} [repeat]
 * @property {number} [delay]
 * @property {number} [interval]
 * @property {string} [ids]
 * @property {Values} [when]
 * @property {boolean} [on_rival_board]
 * @property {"swap" | "move"} [preview]
 */
/**
 * @typedef {object} LookData
 * @property {Skin[]} [skins]
 * @property {Record<string, string>} [inks]
 * @property {Skin} [floor]
 * @property {Meter[]} [meters]
 * @property {Effect[]} [effects]
 * @property {Control[]} [controls]
 * @property {[number, number]} [cursor]
 * @property {string} [hidden_rows]
 * @property {string} [follow]
 * @property {{offset: string, since: string, rate: string, next_row?: string, shift?: string}} [rise]
 * @property {{text?: string, own?: string}[]} [captions]
 * @property {Record<string, string>} [rejections]
 * @property {boolean} [cooperative]
 * @property {string} [background]
 * @property {string} [fog]
 * @property {string} [win_sound]
 * @property {string} [lose_sound]
 */

const ROW = 65536;

/** A game's look, together with the config of one session. */
export class Look {
  #config;

  /** @param {Game} game @param {Record<string, unknown>} config */
  constructor(game, config, assets = new Assets()) {
    this.assets = assets;
    this.game = game;
    /** @type {LookData} */
    this.data = game.look ?? {};
    this.#config = config;
  }

  /**
   * The stat of that name, or the config field that `config.NAME` names.
   * @param {string | undefined} name
   * @param {Values} stats
   * @param {number | null} seat
   * @returns {Value | undefined}
   */
  source(name, stats, seat) {
    if (!name) return undefined;
    const nested = (/** @type {any} */ value, /** @type {string} */ key) => value?.[key];
    const [first, ...path] = name.split(".");
    return first === "config" ? path.reduce(nested, this.#config) : statOf(stats, name, seat);
  }

  /** The skins that fit a piece, laid over each other. @param {string} piece @param {Values} props @returns {Skin} */
  skinOf(piece, props) {
    const fits = (/** @type {Skin} */ { piece: wanted = piece, when = {} }) =>
      wanted === piece && Object.entries(when).every(([name, value]) => props[name] === value);
    return Object.assign({}, ...(this.data.skins ?? []).filter(fits));
  }

  /** The one that is drawn on top. @param {Pose[]} poses @returns {Pose | undefined} */
  uppermost(poses) {
    const depth = (/** @type {Pose} */ pose) => this.skinOf(pose.piece, pose.props).depth ?? pose.layer;
    return [...poses].sort((a, b) => depth(b) - depth(a))[0];
  }

  /** @param {Values} stats @param {number} board */
  hiddenRows(stats, board) {
    return Number(this.source(this.data.hidden_rows, stats, board) ?? 0);
  }

  /**
   * How far a board has crept up, in rows, and the pieces of the row below it.
   * @param {{stats: Values, tick: number}} scene
   * @param {number} board Board n shows the stats of seat n.
   */
  rise({ stats, tick }, board) {
    const { rise } = this.data;
    if (!rise) return { rows: 0, next: [] };
    const [offset, since, rate] = [rise.offset, rise.since, rise.rate].map((name) =>
      Number(this.source(name, stats, board) ?? 0),
    );
    const letters = [...String(this.source(rise.next_row, stats, board) ?? "")];
    return {
      rows: Math.min(1, (offset + rate * Math.max(0, tick - since)) / ROW),
      next: letters.map((letter) => this.game.letters[letter]),
    };
  }
}

/**
 * Puts values in the place of `{name}`.
 * @param {string} template
 * @param {Record<string, Value | undefined>} values
 */
export function interpolate(template, values) {
  return template.replace(/\{([\w.-]+)\}/g, (_, name) => String(values[name] ?? ""));
}

/** @param {Game[]} games @param {string} name */
export function gameNamed(games, name) {
  const game = games.find((each) => each.name === name);
  if (!game) throw new Error(`this server has no game "${name}"`);
  return game;
}
