/** @import { Timeline } from "../js/src/index.js" */
/** @import { Look } from "./look.js" */
import { el, showMistake } from "./dom.js";
import { recall, remember } from "./storage.js";

const KEY = "gridstep.muted";
// After a spell in a hidden tab, what has been missed is not heard all at once.
const LATEST_TICKS = 20;

/** @type {AudioContext | undefined} */
let context;
// A browser allows sound only once the player has done something.
for (const type of ["pointerup", "keydown"]) addEventListener(type, () => context?.resume());

/** Plays a look's sounds as their cues and events are drawn. */
export class Speaker {
  /** Null if the game has no sounds. */
  button;
  /** @type {string[]} All that it has played, for a developer at the browser's console. */
  played = [];
  #look;
  #isMuted = recall(KEY, false);
  /** @type {Map<string, Promise<AudioBuffer | void>>} */
  #sounds = new Map();
  /** @type {number | undefined} The tick of the last frame, and not of the drawing: a frame may come late. */
  #heardUntil;

  /** @param {Look} look */
  constructor(look) {
    this.#look = look;
    const { effects = [], win_sound, lose_sound } = look.data;
    for (const name of new Set([...effects.map(({ sound }) => sound), win_sound, lose_sound])) if (name) this.#sounds.set(name, this.#load(name));
    this.button = this.#sounds.size > 0 ? el("button", { type: "button", className: "mute", ariaLabel: "Mute", title: "Mute", onclick: () => this.#toggle() }, "♪") : null;
    if (this.button) this.button.ariaPressed = String(this.#isMuted);
  }

  /** @param {Timeline} timeline @param {number} tick The one that is being drawn. */
  follow(timeline, tick) {
    const frames = timeline.frames(Math.max((this.#heardUntil ??= tick), tick - LATEST_TICKS), tick);
    const events = frames.flatMap((frame) => frame.events);
    this.#heardUntil = frames.at(-1)?.tick ?? this.#heardUntil;
    for (const { cue, event: kind, sound } of this.#look.data.effects ?? []) {
      if (events.some((event) => (event.kind === "cue" ? event.name === cue : event.kind === kind))) this.play(sound);
    }
  }

  /** @param {string | undefined} name */
  async play(name) {
    const buffer = !this.#isMuted && name && (await this.#sounds.get(name));
    // Until it runs, sounds would pile up, and then come together.
    if (!buffer || context?.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start();
    this.played = [...this.played.slice(-99), name];
  }

  #toggle() {
    remember(KEY, (this.#isMuted = !this.#isMuted));
    if (this.button) this.button.ariaPressed = String(this.#isMuted);
  }

  /** @param {string} name */
  async #load(name) {
    try {
      return await (context ??= new AudioContext()).decodeAudioData(await this.#look.assets.bytesOf(name));
    } catch {
      return showMistake("assets", `The sound assets/${name} can't be loaded.`);
    }
  }
}
