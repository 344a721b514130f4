/** @import { Action, Frame, Result, Snapshot } from "../../js/src/index.js" */
import { countUpTo, GridstepError, Timeline } from "../../js/src/index.js";

/** @typedef {{type: string, tick: number, seat: number, seq?: number, action?: Action, repeat?: boolean}} Command */

/**
 * @typedef {object} Difference
 * @property {number} tick
 * @property {number} line
 * @property {string} what
 * @property {Record<string, unknown> | null} recorded A frame, check or end line.
 * @property {Record<string, unknown> | null} actual
 * @property {Command | null} input The last one that had an outcome.
 * @property {Frame[]} frames The recorded ones from here on. A lean recording has none.
 */

/**
 * What `POST /replay` answers.
 * @typedef {object} Run
 * @property {{game: string, rules: number, seed: string, seats: number, config: Record<string, unknown>}} header
 * @property {Snapshot} snapshot
 * @property {Command[]} commands
 * @property {Frame[]} frames
 * @property {{tick: number, result: Result | null}} end
 * @property {boolean} cut
 * @property {string} fault
 * @property {Difference} [difference]
 * @property {{seat: number | null, snapshot: Snapshot, frames: Frame[]}[]} [views] With secrets.
 */

/** A recording as the server ran it, ready to be shown at any tick. */
export class Replay {
  /** @type {Map<string, Command>} */
  #inputs = new Map();

  /** @param {Run} run */
  constructor(run) {
    const { snapshot, frames, commands, difference, end } = run;
    this.run = run;
    /** What is shown: the truth, or one of the run's views. */
    this.stream = { snapshot, frames };
    this.actual = timelineOf(snapshot, frames);
    this.recorded = difference && recordedTimeline(run, difference);
    this.length = Math.max(end.tick, difference?.tick ?? 0, this.recorded?.state.tick ?? 0);
    for (const command of commands) this.#inputs.set(`${command.seat} ${command.seq}`, command);
  }

  /** @param {{snapshot: Snapshot, frames: Frame[]}} stream */
  show(stream) {
    this.stream = stream;
    this.actual = timelineOf(stream.snapshot, stream.frames);
  }

  /** @param {{seat: number, seq: number}} status */
  inputOf({ seat, seq }) {
    return this.#inputs.get(`${seat} ${seq}`);
  }

  /**
   * The tick of the next frame or command in that direction, or else of that end.
   * @param {"frames" | "commands"} kind
   * @param {number} tick
   * @param {1 | -1} direction
   */
  neighbour(kind, tick, direction) {
    const items = kind === "frames" ? this.stream.frames : this.run.commands;
    if (direction > 0) return items[countUpTo(items, tick)]?.tick ?? this.length;
    return items[countUpTo(items, Math.ceil(tick) - 1) - 1]?.tick ?? 0;
  }
}

/** @param {Snapshot} snapshot @param {Frame[]} frames */
function timelineOf(snapshot, frames) {
  const timeline = new Timeline(snapshot);
  for (const frame of frames) timeline.push(frame);
  return timeline;
}

/** @param {Run} run @param {Difference} difference */
function recordedTimeline({ snapshot, frames }, difference) {
  if (difference.frames.length === 0) return undefined;
  const agreed = frames.filter(({ tick }) => tick < difference.tick);
  try {
    const timeline = timelineOf(snapshot, [...agreed, ...difference.frames]);
    timeline.at(difference.tick);
    return timeline;
  } catch {
    // Frames that were edited by hand may be past drawing. They are still compared as text.
    return undefined;
  }
}

/** @param {string} path @param {RequestInit} [init] */
async function request(path, init) {
  const response = await fetch(path, init).catch(() => {
    throw new Error("the server can't be reached, or refused a file this large");
  });
  if (!response.ok) throw await GridstepError.from(response);
  return response;
}

/** @param {string} path */
export async function fetchRecording(path) {
  return (await request(path)).blob();
}

/** @param {Blob} recording */
export async function runRecording(recording) {
  return new Replay(await (await request("replay", { method: "POST", body: recording })).json());
}
