/** @import { Cell, Scene, Session } from "../../js/src/index.js" */
/** @import { Mark } from "../draw/stage.js" */
/** @import { Look } from "../look.js" */
/** @import { Binding } from "./bindings.js" */
import { TICKS_PER_SECOND } from "../../js/src/index.js";
import { messageOf, words } from "../dom.js";
import { clamp } from "../draw/layout.js";
import { awaitsPlayers } from "../names.js";
import { actionOf, bindingsOf } from "./bindings.js";
import { Expectations } from "./previews.js";

/** @typedef {{binding: Binding, cells: Cell[], seq?: number}} Attempt */
/** @typedef {{binding: Binding, timer?: ReturnType<typeof setTimeout>}} Press */

const MS_PER_TICK = 1000 / TICKS_PER_SECOND;
// A press shorter than this is one step, however quick the turns are.
const HOLD_MS = 220;
const REFUSAL_MS = 1800;
const REASONS = new Map([
  ["illegal", "the rules don't allow that"],
  ["hold_full", "too many inputs are waiting"],
  ["stale", "those pieces have moved"],
  ["not_your_turn", "it is not your turn"],
  ["not_playing", "you are out of the game"],
]);

/** Turns what the keyboard, pointer and buttons do into a seat's inputs, and follows them up. */
export class Player {
  /** @type {Cell} */
  cursor = [0, 0];
  cursorShown = false;
  /** @type {Cell[]} The first cells of an action that takes several. */
  picked = [];
  /** @type {Binding[]} Those that apply now. It is replaced when they change. */
  bindings = [];
  /** @type {Binding | undefined} The control that a tap on a cell plays. */
  tool;
  #allBindings;
  #session;
  #look;
  #expectations;
  /** @type {Scene} What the player sees. */
  #scene;
  /** @type {Map<object, Attempt>} By action. */
  #attempts = new Map();
  /** @type {Map<unknown, Press>} By the key or finger, oldest first. */
  #presses = new Map();
  /** @type {Press | undefined} The press that the server is repeating. */
  #repeating;
  #refusal = { text: "", cells: /** @type {Cell[]} */ ([]), until: 0 };

  /** @param {Session} session @param {Look} look */
  constructor(session, look) {
    this.#session = session;
    this.#look = look;
    this.#expectations = new Expectations(session, look);
    this.#scene = session.scene();
    this.#allBindings = bindingsOf(look);
    this.#offerControls();
    this.span = look.data.cursor ?? [1, 1];
    const { width, height } = this.#scene.boards[this.board];
    this.moveCursor([(width - this.span[0]) >> 1, (height + this.#topRow()) >> 1]);
    this.cursorShown = this.span[0] * this.span[1] > 1 && matchMedia("(hover: hover)").matches;

    // A lost connection ends a repeat, but the key may still be down.
    session.on("status", (status) => {
      if (status === "connected" && this.#repeating) this.#send(this.#repeating.binding, [], true);
      if (status === "ended" || status === "closed") this.releaseAll();
    });
  }

  /** The one whose cells the tool picks. */
  get board() {
    const own = this.#session.info.board ?? 0;
    return this.tool?.on_rival_board ? (own + 1) % this.#scene.boards.length : own;
  }

  /** @param {Scene} scene */
  see(scene) {
    const cues = this.#session.timeline.cues(scene.tick, scene.tick - this.#scene.tick);
    this.#scene = scene;
    this.#offerControls();
    // When the board shifts by a row, the cursor stays with its pieces.
    for (const { name, board = 0 } of cues) {
      if (name !== this.#look.data.rise?.shift || board !== this.board) continue;
      this.moveCursor([this.cursor[0], this.cursor[1] - 1]);
    }
  }

  /** @param {Cell} cell */
  moveCursor([x, y]) {
    const { width, height } = this.#scene.boards[this.board];
    const [wide, high] = this.span;
    this.cursor = [clamp(x, 0, width - wide), clamp(y, this.#topRow(), height - high)];
  }

  /**
   * Gives a function that tells where the piece that is now seen on a cell has got to.
   * @param {Cell} cell
   * @returns {() => Cell}
   */
  follow(cell) {
    const id = this.#seenAt(cell) ?? 0;
    const { rise } = this.#look.data;
    return () => (rise && this.#session.state.pieces.get(id)?.at) || cell;
  }

  /** @param {Cell} cell */
  contains([x, y]) {
    const { width, height } = this.#scene.boards[this.board];
    return x >= 0 && x < width && y >= this.#topRow() && y < height;
  }

  /**
   * Gives the tool one more cell, and plays it once it has them all.
   * @param {Cell} cell
   */
  pick(cell) {
    const { tool, picked } = this;
    if (!tool) return;
    const last = picked.at(-1);
    const distance = last ? Math.abs(last[0] - cell[0]) + Math.abs(last[1] - cell[1]) : 1;
    if (distance === 0) picked.pop();
    else if (tool.gesture === "drag" && distance > 1) this.picked = [cell];
    else picked.push(cell);
    if (this.picked.length === tool.cells.length) this.play(tool, this.picked.splice(0));
  }

  /** @param {Binding} binding @param {Cell[]} [cells] */
  play(binding, cells = []) {
    this.#send(binding, cells, false);
  }

  /**
   * Plays a control, and repeats it as the look asks until `release`.
   * @param {unknown} holder The key or finger.
   * @param {Binding} binding
   */
  press(holder, binding) {
    this.release(holder);
    this.play(binding);
    /** @type {Press} */
    const press = { binding };
    this.#presses.set(holder, press);
    if (binding.repeat === "each_turn") this.#repeatEachTurn(press);
    if (binding.repeat === "timed") this.#repeatAfter(press, binding.delay ?? 10);
  }

  /** @param {unknown} holder */
  release(holder) {
    const press = this.#presses.get(holder);
    if (!press) return;
    clearTimeout(press.timer);
    this.#presses.delete(holder);
    if (this.#repeating === press) this.cancel();
    const remaining = [...this.#presses.values()].at(-1);
    if (remaining?.binding.repeat === "each_turn") this.#repeatEachTurn(remaining);
  }

  releaseAll() {
    for (const holder of this.#presses.keys()) this.release(holder);
  }

  cancel() {
    this.picked = [];
    this.#repeating = undefined;
    if (this.#playing()) this.#session.cancel();
  }

  /** What became of the latest inputs, for the status line. */
  notice() {
    if (performance.now() < this.#refusal.until) return { text: this.#refusal.text, tone: "wrong" };
    const labels = this.#waiting().map(({ binding }) => binding.label);
    return labels.length > 0 ? { text: `Waiting: ${labels.join(", ")}`, tone: "waiting" } : null;
  }

  /** @returns {Mark[]} */
  marks() {
    const { board, span } = this;
    /** @param {Cell[]} cells @param {Mark["style"]} style */
    const mark = (cells, style) => cells.map((at) => ({ at, size: span, board, style }));
    return [
      ...mark(this.tool && this.cursorShown && this.#playing() ? [this.cursor] : [], "cursor"),
      ...mark(this.picked, "picked"),
      ...mark(
        this.#waiting().flatMap(({ cells }) => cells),
        "waiting",
      ),
      ...mark(performance.now() < this.#refusal.until ? this.#refusal.cells : [], "wrong"),
    ];
  }

  #offerControls() {
    const holds = (/** @type {[string, unknown]} */ [source, value]) =>
      this.#look.source(source, this.#scene.stats, this.#session.seat) === value;
    const offered = this.#allBindings.filter(({ when = {} }) => Object.entries(when).every(holds));
    if (offered.length === this.bindings.length && offered.every((one, n) => one === this.bindings[n])) return;
    this.bindings = offered;
    this.releaseAll();
    if (this.tool && offered.includes(this.tool)) return;
    this.tool = offered.find(({ cells }) => cells.length > 0);
    this.picked = [];
  }

  #topRow() {
    return this.#look.hiddenRows(this.#scene.stats, this.board);
  }

  #playing() {
    return this.#session.status === "connected" || this.#session.status === "reconnecting";
  }

  #waiting() {
    const { pending, status } = this.#session;
    // An input that is made while a turn is still being drawn waits for that, with no word from the server.
    const isEarly = this.#session.info.ahead && this.#scene.busy > 0;
    const waiting = pending.filter(({ held }) => held || isEarly || status === "reconnecting");
    return [...this.#attempts.values()].filter(({ seq }) => waiting.some((w) => w.seq === seq));
  }

  /** @param {Press} press */
  #repeatEachTurn(press) {
    clearTimeout(press.timer);
    press.timer = setTimeout(() => {
      if ([...this.#presses.values()].at(-1) !== press) return;
      this.#repeating = press;
      this.#send(press.binding, [], true);
    }, HOLD_MS);
  }

  /** @param {Press} press @param {number} ticks */
  #repeatAfter(press, ticks) {
    press.timer = setTimeout(
      () => {
        // Of two controls with the same timing, such as left and right, the later press wins.
        const alike = [...this.#presses.values()].filter(
          ({ binding }) => binding.repeat === "timed" && binding.delay === press.binding.delay,
        );
        if (alike.at(-1) === press && this.#waiting().length === 0) {
          this.#send(press.binding, [], false, true);
        }
        this.#repeatAfter(press, press.binding.interval ?? 2);
      },
      Math.max(1, ticks) * MS_PER_TICK,
    );
  }

  /**
   * @param {Binding} binding
   * @param {Cell[]} cells
   * @param {boolean} repeat
   * @param {boolean} [silent] Whether a rejection goes unmentioned, as for a key kept against a wall.
   */
  async #send(binding, cells, repeat, silent = false) {
    const session = this.#session;
    // In real time, a move made blind would land on a board that has changed.
    const blind = session.status === "reconnecting" && this.#look.game.pace === "realtime";
    if (!this.#playing() || blind || awaitsPlayers(session)) return;
    const action = actionOf(
      binding,
      cells,
      cells.map((cell) => this.#seenAt(cell)),
    );
    const [wide, high] = this.span;
    /** @type {Cell[]} */
    const covered = cells.length === 1 && wide * high === 2 ? [cells[0], [cells[0][0] + wide - 1, cells[0][1] + high - 1]] : cells;
    const preview = repeat || session.status !== "connected" ? [] : this.#expectations.of(binding, covered, this.#scene, this.board);
    const outcome = session.input(action, { repeat, preview });
    this.#attempts.set(action, { binding, cells, seq: session.pending.at(-1)?.seq });
    const why = await outcome.then((status) => explain(status, this.#look), messageOf);
    this.#attempts.delete(action);
    if (!why || silent) return;
    const until = performance.now() + REFUSAL_MS;
    this.#refusal = { text: `${binding.label}: ${why}`, cells, until };
  }

  /** @param {Cell} cell */
  #seenAt([x, y]) {
    const there = this.#scene.pieces.filter(
      ({ at, board }) => board === this.board && at[0] === x && at[1] === y,
    );
    return this.#look.uppermost(there)?.id;
  }
}

/** @param {import("../../js/src/index.js").Outcome} outcome @param {Look} look */
function explain({ status, reason = "" }, { data: { rejections = {} } }) {
  if (status !== "rejected" || reason === "cancelled" || reason === "ended") return "";
  if (Object.hasOwn(rejections, reason)) return rejections[reason];
  return REASONS.get(reason) ?? words(reason).toLowerCase();
}
