// Draws a session of jewels, and sends swipes. It knows the pieces' names, and none of the rules.
/** @import { Cell, Pose, Session } from "gridstep-client" */
/** @import { GameObjects, Input } from "phaser" */
import { Scene } from "phaser";

export const SIZE = 720;
const COLOURS = ["red", "green", "blue", "yellow", "purple", "orange"];
const SPECIALS = [undefined, "row", "column", "bomb"];
const OTHERS = ["colour_bomb", "crate1", "crate2", "crate3", "jelly1", "jelly2", "lock", "hole"];
/** @type {Record<string, string>} By an event's kind or a cue's name. */
const SOUNDS = { swap: "swap", destroy: "match", row: "line", column: "line", bomb: "bomb", colour: "colour", cascade: "cascade" };

/** Its place in pieces.png. @param {Pose} pose */
function frameOf({ piece, props }) {
  const colour = COLOURS.indexOf(piece);
  return colour < 0 ? 24 + OTHERS.indexOf(piece) : 4 * colour + SPECIALS.findIndex((special) => special === props.special);
}

export class BoardScene extends Scene {
  /** @type {Session | undefined} */
  session;
  /** @type {Map<number, GameObjects.Image>} By the piece's id. */
  sprites = new Map();
  cell = 1;
  #heardUntil = 0;
  #assets;
  #say;
  #onReady;

  /** @param {Record<string, string>} assets Addresses by name. @param {(text: string) => unknown} say @param {() => void} onReady */
  constructor(assets, say, onReady) {
    super();
    this.#assets = assets;
    this.#say = say;
    this.#onReady = onReady;
  }

  preload() {
    this.load.image("cave", this.#assets["cave.jpg"]);
    this.load.spritesheet("pieces", this.#assets["pieces.png"], { frameWidth: 128 });
    for (const name of new Set([...Object.values(SOUNDS), "win", "lose"])) this.load.audio(name, this.#assets[`${name}.wav`]);
  }

  create() {
    this.add.image(0, 0, "cave").setOrigin(0).setDisplaySize(SIZE, SIZE).setDepth(-2);
    this.input.on("pointerup", (/** @type {Input.Pointer} */ pointer) => this.#swipe(pointer));
    this.#onReady();
  }

  /** @param {Session} session */
  show(session) {
    this.session?.leave();
    this.session = session;
    this.#heardUntil = session.tick;
    const { width, height } = session.state.boards[0];
    this.cell = SIZE / Math.max(width, height);
    session.on("ended", ({ result }) => this.sound.play(result.winners?.length ? "win" : "lose"));
  }

  update() {
    if (!this.session) return;
    // The library says where each piece is at this moment, so there are no tweens.
    const { pieces, stats, tick } = this.session.scene(performance.now());
    const gone = new Map(this.sprites);
    for (const pose of pieces) {
      const sprite = this.sprites.get(pose.id) ?? this.add.image(0, 0, "pieces");
      this.sprites.set(pose.id, sprite);
      gone.delete(pose.id);
      sprite.setFrame(frameOf(pose)).setDepth(pose.piece === "hole" ? 9 : pose.piece.startsWith("jelly") ? -1 : pose.layer);
      sprite.setPosition((pose.x + 0.5) * this.cell, (pose.y + 0.5) * this.cell).setScale((pose.scale * this.cell) / 128);
    }
    for (const [id, sprite] of gone) (sprite.destroy(), this.sprites.delete(id));

    const frames = this.session.timeline.frames(this.#heardUntil, tick);
    const events = frames.flatMap((frame) => frame.events);
    for (const sound of new Set(events.map((event) => SOUNDS[event.kind === "cue" ? event.name : event.kind]))) if (sound) this.sound.play(sound);
    this.#heardUntil = frames.at(-1)?.tick ?? this.#heardUntil;

    const left = Object.entries(stats).filter(([name]) => name.endsWith("_left")).map(([name, count]) => `${name.replace("_", " ")}: ${count}`);
    const end = stats.stars ? "★".repeat(Number(stats.stars)) : "Game over";
    this.#say([...(this.session.ended ? [end] : left), `score: ${stats.score}`].join(" · "));
  }

  /** @param {Input.Pointer} pointer */
  #swipe({ downX, downY, upX, upY }) {
    const [right, down] = [upX - downX, upY - downY];
    if (this.session?.status !== "connected" || Math.hypot(right, down) < this.cell / 3) return;
    /** @type {Cell} */
    const from = [Math.floor(downX / this.cell), Math.floor(downY / this.cell)];
    /** @type {Cell} */
    const to = Math.abs(right) > Math.abs(down) ? [from[0] + Math.sign(right), from[1]] : [from[0], from[1] + Math.sign(down)];
    const [first, second] = [this.session.state.at(from), this.session.state.at(to)];
    if (!first || !second) return;
    /** @type {[number, number]} With them, a swap is rejected if other jewels have fallen there by then. */
    const ids = [first.id, second.id];
    const isAtRest = this.session.state.busy === 0;
    this.session.input({ kind: "swap", from, to, ids }, { preview: isAtRest ? [{ kind: "swap", ids, ticks: 10 }] : [] }).catch(() => {});
  }
}
