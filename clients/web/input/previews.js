/** @import { Cell, Preview, Scene, Session } from "../../js/src/index.js" */
/** @import { Look } from "../look.js" */
/** @import { Binding } from "./bindings.js" */
import { DIRECTIONS } from "./bindings.js";

// Until the game has shown how long its own take.
const USUAL_TICKS = 12;

/** Says what a control is expected to do, as far as its look tells. */
export class Expectations {
  /** @type {Record<string, number>} How long the last of the seat's own events of each kind took. */
  #ticks = { swap: USUAL_TICKS, move: USUAL_TICKS };
  #session;
  #look;

  /** @param {Session} session @param {Look} look */
  constructor(session, look) {
    this.#session = session;
    this.#look = look;
    session.on("frame", ({ inputs = [], events }) => {
      const first = events.find((event) => "ticks" in event && event.ticks > 0);
      if (first && "ticks" in first && inputs.some(({ seat, status }) => seat === session.seat && status === "applied")) this.#ticks[first.kind] = first.ticks;
    });
  }

  /**
   * @param {Binding} binding
   * @param {Cell[]} cells All that it covers.
   * @param {Scene} scene What the player sees.
   * @param {number} board
   * @returns {Preview[]}
   */
  of({ preview, gesture = "" }, cells, scene, board) {
    const { seat, pending, state } = this.#session;
    const { turn = seat } = scene.stats;
    // An input that has to wait may find another board.
    const waits = this.#look.game.pace === "turns" && (scene.busy > 0 || state.busy > 0 || pending.length > 0 || (turn !== seat && turn !== "all"));
    if (!preview || waits) return [];
    const on = (/** @type {Cell} */ [x, y]) => scene.pieces.filter((pose) => pose.board === board && pose.at[0] === x && pose.at[1] === y);
    const ticks = this.#ticks[preview];

    if (preview === "swap") {
      const [first, second] = cells.map((cell) => this.#look.uppermost(on(cell)));
      if (cells.length !== 2 || first?.event || second?.event || (first && second && first.layer !== second.layer)) return [];
      if (first && second) return [{ kind: "swap", ids: [first.id, second.id], ticks }];
      const only = first ?? second;
      return only ? [{ kind: "move", id: only.id, to: cells[first ? 1 : 0], ticks }] : [];
    }
    const walker = scene.pieces.find(({ piece, props }) => piece === this.#look.data.follow && (props.seat ?? seat) === seat);
    const [dx, dy] = DIRECTIONS.get(gesture.replace("swipe_", ""))?.step ?? [];
    if (!walker || dx === undefined || dy === undefined) return [];
    /** @type {Cell} */
    const to = [walker.at[0] + dx, walker.at[1] + dy];
    const isBlocked = on(to).some(({ piece, props, layer }) => layer === walker.layer || this.#look.skinOf(piece, props).opaque);
    return isBlocked ? [] : [{ kind: "move", id: walker.id, to, ticks }];
  }
}
