/**
 * @typedef {object} Clip
 * @property {number[]} frames Indexes into a sprite sheet. The first is shown while standing.
 * @property {number} delay Ticks for each frame.
 */

/**
 * Picks the frame of a sprite sheet for a pose. It keeps no state, so one stepper serves any number
 * of pieces, and gives the same frame after a seek as in play.
 */
export class SpriteStepper {
  #clips;

  /** @param {Record<string, Clip>} clips By the prop `facing`. The first serves for any other. */
  constructor(clips) {
    this.#clips = new Map(Object.entries(clips));
    if (this.#clips.size === 0) throw new RangeError("a sprite needs at least one clip");
    for (const [facing, { frames, delay }] of this.#clips) {
      if (frames.length > 0 && delay > 0) continue;
      throw new RangeError(`the clip "${facing}" needs frames, and a delay above 0`);
    }
  }

  /** @param {{props: import("./protocol.js").Values, walked: number | null}} pose */
  frame({ props, walked }) {
    const [first] = this.#clips.values();
    const { frames, delay } = this.#clips.get(String(props.facing)) ?? first;
    return frames[Math.floor((walked ?? 0) / delay) % frames.length];
  }
}
