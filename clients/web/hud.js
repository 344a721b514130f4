/** @import { Scene, Session, Value, Values } from "../js/src/index.js" */
/** @import { Art } from "./draw/art.js" */
/** @import { Look, Meter } from "./look.js" */
import { statOf, TICKS_PER_SECOND } from "../js/src/index.js";
import { el, fill, setText, words } from "./dom.js";
import { absenceOf, seatName } from "./names.js";

const MOST_HEARTS = 10;
const ICON = 24;

/**
 * The look's meters, or else one for each stat.
 * @param {Look} look
 * @param {Values} stats
 * @returns {Meter[]}
 */
export function metersOf(look, stats) {
  if (look.data.meters) return look.data.meters;
  const names = new Set(Object.keys(stats).map((name) => name.replace(/\.\d+$/, "")));
  return [...names].filter((stat) => stat !== "turn").map((stat) => ({ stat }));
}

/** @param {Value} value */
export function formatValue(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "number" ? value.toLocaleString("en") : value;
}

/** The display of stats: a panel for each seat, and one for those that they share. */
export class Hud {
  element = el("div", "hud");
  #look;
  #art;
  #seats;
  #own;
  #session;
  /** @type {string | undefined} */
  #statNames;
  /** @type {((scene: Scene) => void)[]} */
  #updates = [];

  /** @param {Look} look @param {Art} art @param {number} seats @param {Session} [session] None for a recording. */
  constructor(look, art, seats, session) {
    this.#look = look;
    this.#art = art;
    this.#seats = seats;
    this.#session = session;
    this.#own = session?.seat ?? null;
  }

  /** @param {Scene} scene */
  update(scene) {
    const names = Object.keys(scene.stats).join();
    if (names !== this.#statNames) this.#build(scene);
    this.#statNames = names;
    for (const update of this.#updates) update(scene);
  }

  /** @param {Scene} scene */
  #build({ stats, pieces }) {
    this.#updates = [];
    const meters = metersOf(this.#look, stats);
    const shared = meters.filter(({ stat }) => stat in stats).map((m) => this.#meter(m, null));
    const seats = Array.from({ length: this.#seats > 1 ? this.#seats : 0 }, (_, seat) => seat);
    seats.sort((a, b) => Number(b === this.#own) - Number(a === this.#own));
    const panels = seats.map((seat) => {
      const own = meters.filter(({ stat }) => `${stat}.${seat}` in stats);
      const figure = pieces.find(({ props }) => props.seat === seat);
      const portrait = figure && this.#art.icon(figure.piece, ICON, figure.props);
      const [name, absence] = [el("span", "name"), el("small", "absence")];
      const panel = el("section", "panel", el("h2", {}, portrait, name, absence));
      this.#updates.push(() => {
        setText(name, seatName(seat, this.#session));
        setText(absence, this.#session && !this.#session.ended ? absenceOf(seat, this.#session) : "");
      });
      panel.append(...own.map((meter) => this.#meter(meter, seat)));
      panel.classList.toggle("rival", seat !== (this.#own ?? 0));
      this.#updates.push((scene) => panel.classList.toggle("turn", scene.stats.turn === seat));
      return panel;
    });
    fill(this.element, ...panels, shared.length > 0 && el("section", "panel", ...shared));
  }

  /** @param {Meter} meter @param {number | null} seat */
  #meter(meter, seat) {
    const { stat, label = words(stat), gauge = "text", quiet = false } = meter;
    const body = el("div", "value");
    const element = el("div", `meter ${gauge}`, el("span", "caption", label), body);
    element.dataset.stat = seat === null ? stat : `${stat}.${seat}`;
    let shown = "";
    this.#updates.push(({ stats, tick }) => {
      let value = statOf(stats, stat, seat) ?? "";
      if (gauge === "countdown") {
        value = Math.ceil((Math.max(0, Number(value) - tick) / TICKS_PER_SECOND) * 10) / 10;
      }
      const source = this.#look.source(meter.max, stats, seat);
      const marks = Array.isArray(source) ? source.filter((mark) => mark > 0) : undefined;
      const max = Number(marks ? Math.max(0, ...marks) : (source ?? value));
      if (shown === `${value} ${max}`) return;
      shown = `${value} ${max}`;
      element.classList.toggle("quiet", quiet && (gauge === "bar" ? value === max : !value));
      const icon = meter.icon && this.#art.icon(meter.icon, ICON);
      fill(body, icon, ...(marks ? marksToReach(Number(value), marks) : this.#gauge(gauge, value, max)));
    });
    return element;
  }

  /** @param {string} gauge @param {Value} value @param {number} max @returns {(Node | string)[]} */
  #gauge(gauge, value, max) {
    switch (gauge) {
      case "hearts":
        return [hearts(Number(value), max), el("small", {}, `${value}/${max}`)];
      case "bar":
        return [el("progress", { max: max || 1, value: Number(value) })];
      case "countdown":
        return [`${Number(value).toFixed(1)} s`];
      case "pieces": {
        const icons = this.#piecesIn(String(value)).map((piece) => this.#art.icon(piece, ICON));
        return icons.length > 0 ? icons : [el("span", { className: "slot", title: "Empty" })];
      }
      default:
        return [formatValue(value)];
    }
  }

  /** @param {string} text */
  #piecesIn(text) {
    const { data, game } = this.#look;
    const known = [...(data.skins ?? []).map((s) => s.piece), ...Object.values(game.letters)];
    if (known.includes(text)) return [text];
    const pieces = [...text].map((name) => (known.includes(name) ? name : game.letters[name]));
    return pieces.every(Boolean) ? pieces : [];
  }
}

/** A value, and a bar with a star at each mark. @param {number} value @param {number[]} marks */
function marksToReach(value, marks) {
  const max = Math.max(...marks);
  const next = marks.find((mark) => mark > value);
  const stars = marks.map((mark) => {
    const star = el("i", { className: value >= mark ? "won" : "", title: formatValue(mark) }, "★");
    star.style.left = `${(100 * mark) / max}%`;
    return star;
  });
  const bar = marks.length > 0 && el("span", "marks", el("progress", { max, value }), ...stars, el("small", {}, next ? `Next star: ${formatValue(next)}` : "All stars"));
  return [formatValue(value), bar];
}

/** With a large maximum, a heart stands for several points. @param {number} value @param {number} max */
function hearts(value, max) {
  const worth = Math.max(1, Math.ceil(max / MOST_HEARTS));
  const row = el("span", { className: "row", ariaHidden: "true" });
  for (let from = 0; from < max; from += worth) {
    const heart = el("i", "heart");
    const share = (value - from) / Math.min(worth, max - from);
    heart.style.setProperty("--full", `${Math.max(0, Math.min(share, 1)) * 100}%`);
    row.append(heart);
  }
  return row;
}
