/** @import { Action, Client, Frame, Game, Result, Snapshot } from "../../js/src/index.js" */
import { countUpTo, Timeline } from "../../js/src/index.js";
import { canPlayOnDevice, site } from "../device.js";
import { requestJson } from "../server.js";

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
 * @property {{game: string, rules: number, seed: string, seats: number, config: Record<string, unknown>, script?: string, assets?: string}} header
 * @property {Snapshot} snapshot
 * @property {Command[]} commands
 * @property {Frame[]} frames
 * @property {{tick: number, result: Result | null}} end
 * @property {boolean} cut
 * @property {string} fault
 * @property {Difference} [difference]
 * @property {{seat: number | null, snapshot: Snapshot, frames: Frame[]}[]} [views] With secrets.
 */

const MOST_HEADER_BYTES = 2 ** 20;

/** A recording as it has been run, ready to be shown at any tick. */
export class Replay {
  isOnDevice = false;
  /** @type {Map<string, Command>} */
  #inputs = new Map();

  /** @param {Run} run @param {Blob} file @param {string} fingerprint Of the file. */
  constructor(run, file, fingerprint) {
    this.file = file;
    this.fingerprint = fingerprint;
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
    const lists = kind === "frames" ? [this.stream.frames, this.run.difference?.frames ?? []] : [this.run.commands];
    if (direction > 0) return Math.min(...lists.map((items) => items[countUpTo(items, tick)]?.tick ?? this.length));
    return Math.max(...lists.map((items) => items[countUpTo(items, Math.ceil(tick) - 1) - 1]?.tick ?? 0));
  }

  /**
   * The recording as today's rules play it, up to a tick.
   * @param {number} tick
   * @param {boolean} isFull With its frames and its end. Otherwise it is just enough to play it again.
   */
  cutAt(tick, isFull) {
    const { header, commands, frames, snapshot, end } = this.run;
    const last = Math.min(tick, end.tick);
    const shown = frames.slice(0, countUpTo(frames, last));
    // The sort is stable, so a tick's commands stay before its frame.
    const lines = [...commands.slice(0, countUpTo(commands, last)), ...(isFull ? shown : [])].sort((a, b) => a.tick - b.tick);
    const ending = { type: "end", tick: last, result: last === end.tick ? end.result : null, hash: (shown.at(-1) ?? snapshot).hash };
    return [header, ...lines, ...(isFull ? [ending] : [])].map((line) => `${JSON.stringify(line)}\n`).join("");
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

/** FNV-1a. It need only tell a file from its next edit. @param {Blob} file */
async function fingerprintOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return (bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(36);
}

/** @param {Blob} file */
export async function runRecording(file) {
  return new Replay(await requestJson("replay", { method: "POST", body: file }), file, await fingerprintOf(file));
}

/**
 * With no upload, unless only the server has the recording's rules.
 * @param {Client} client
 * @param {Game[]} games
 * @param {Blob} file
 * @param {boolean} [isOwn] It is one of this device's sessions, whose script is kept here.
 */
export async function runOnDevice(client, games, file, isOwn = false) {
  const here = async () => Object.assign(new Replay(await client.view(await file.text()), file, await fingerprintOf(file)), { isOnDevice: true });
  if (site.game || isOwn) return here();
  const header = await file.slice(0, MOST_HEADER_BYTES).text().then((text) => JSON.parse(text.split("\n")[0])).catch(() => undefined);
  const game = games.find(({ name }) => name === header?.game);
  if (!canPlayOnDevice(game)) return runRecording(file);
  const [first, second] = game?.script === (header.script ?? game?.script) ? [here, () => runRecording(file)] : [() => runRecording(file), here];
  return first().catch((error) => second().catch(() => Promise.reject(error)));
}
