/** @import { Replay } from "./replay.js" */
import { TICKS_PER_SECOND } from "../../js/src/index.js";
import { button, el, keyIsTaken, setText } from "../dom.js";
import { penOf } from "../draw/art.js";
import { clamp } from "../draw/layout.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];
// After a spell in a hidden tab, play goes on from where it was.
const LONGEST_STEP_MS = 250;

/** The position in a replay, and all that moves it: buttons, keys, the scrub bar and time. */
export class Transport {
  tick = 0;
  playing = false;
  #replay;
  #onRest;
  /** @type {number | undefined} */
  #time;
  #marks = el("canvas");
  #bar = el("input", { type: "range", min: "0", ariaLabel: "Position" });
  #field = el("input", { name: "tick", autocomplete: "off", title: "A tick, or a time such as 12:30" });
  #clock = el("span", "clock");
  #speed = el("select", { ariaLabel: "Speed" });
  #play = button("Play", () => this.toggle(), "primary");

  /** @param {Replay} replay @param {(tick: number) => void} onRest Hears of each stop. */
  constructor(replay, onRest) {
    this.#replay = replay;
    this.#onRest = onRest;
    this.#bar.max = String(replay.length);
    this.#bar.oninput = () => this.seek(this.#bar.valueAsNumber);
    this.#field.onfocus = () => this.seek(Math.floor(this.tick));
    this.#field.onchange = () => {
      const tick = tickIn(this.#field.value);
      this.#field.ariaInvalid = String(tick === undefined);
      if (tick !== undefined) this.seek(tick);
    };
    this.#speed.append(...SPEEDS.map((speed) => el("option", { value: `${speed}` }, `${speed}×`)));
    this.#speed.value = "1";

    /** @param {"frame" | "input"} unit @param {1 | -1} direction @param {string} text */
    const stepper = (unit, direction, text) => {
      const ariaLabel = `${direction > 0 ? "Next" : "Previous"} ${unit}`;
      const title = `${ariaLabel} (${unit === "input" ? "Shift " : ""}${direction > 0 ? "→" : "←"})`;
      return Object.assign(
        button(text, () => this.step(unit, direction)),
        { ariaLabel, title },
      );
    };
    const buttons = [
      stepper("input", -1, "« Input"),
      stepper("frame", -1, "‹ Frame"),
      this.#play,
      stepper("frame", 1, "Frame ›"),
      stepper("input", 1, "Input »"),
    ];
    this.element = el(
      "footer",
      "transport",
      el("div", "scrub", this.#marks, this.#bar),
      el("label", "position", el("span", "caption", "Tick"), this.#field, this.#clock),
      el("div", "steps", ...buttons),
      this.#speed,
    );
    new ResizeObserver(() => this.#drawMarks()).observe(this.#marks);
  }

  /** Pauses there. @param {number} tick */
  seek(tick) {
    this.tick = clamp(tick, 0, this.#replay.length);
    this.playing = false;
    this.#show();
    this.#onRest(this.tick);
  }

  /** @param {"frame" | "input"} unit @param {1 | -1} direction */
  step(unit, direction) {
    const kind = unit === "frame" ? "frames" : "commands";
    this.seek(this.#replay.neighbour(kind, this.tick, direction));
  }

  toggle() {
    if (this.playing) return this.seek(Math.floor(this.tick));
    if (this.tick >= this.#replay.length) this.tick = 0;
    this.playing = true;
    this.#show();
  }

  /** @param {number} time Of this animation frame. */
  advance(time) {
    const elapsed = Math.min(time - (this.#time ?? time), LONGEST_STEP_MS);
    this.#time = time;
    if (!this.playing) return;
    this.tick += (elapsed / 1000) * TICKS_PER_SECOND * Number(this.#speed.value);
    if (this.tick >= this.#replay.length) this.seek(this.tick);
    else this.#show();
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    if (keyIsTaken(event)) return;
    const unit = event.shiftKey ? "input" : "frame";
    if (event.code === "Space") this.toggle();
    else if (event.code === "ArrowLeft") this.step(unit, -1);
    else if (event.code === "ArrowRight") this.step(unit, 1);
    else if (event.code === "Comma") this.seek(Math.ceil(this.tick) - 1);
    else if (event.code === "Period") this.seek(Math.floor(this.tick) + 1);
    else if (event.code === "Home") this.seek(0);
    else if (event.code === "End") this.seek(Infinity);
    else return;
    event.preventDefault();
  }

  #show() {
    this.#bar.value = this.#field.value = String(Math.floor(this.tick));
    this.#field.ariaInvalid = "false";
    setText(this.#play, this.playing ? "Pause" : "Play");
    setText(this.#clock, `${clockText(this.tick)} / ${clockText(this.#replay.length)}`);
  }

  // A line for each input, and a tint from the first difference on.
  #drawMarks() {
    const { length, run } = this.#replay;
    const width = (this.#marks.width = Math.round(this.#marks.clientWidth * devicePixelRatio));
    const height = (this.#marks.height = Math.round(this.#marks.clientHeight * devicePixelRatio));
    const line = Math.round(2 * devicePixelRatio);
    const xOf = (/** @type {number} */ tick) => Math.round((tick / (length || 1)) * (width - line));
    const pen = penOf(this.#marks);
    pen.fillStyle = "#7ee2ffaa";
    for (const x of new Set(run.commands.map(({ tick }) => xOf(tick)))) {
      pen.fillRect(x, height / 4, line, height / 2);
    }
    if (!run.difference) return;
    pen.fillStyle = "#ff6b7d";
    pen.fillRect(xOf(run.difference.tick), 0, line, height);
    pen.globalAlpha = 0.18;
    pen.fillRect(xOf(run.difference.tick), 0, width, height);
  }
}

/** `750`, `1,200`, `12:30` or `1:02:03.5`. @param {string} text */
function tickIn(text) {
  const typed = text.trim();
  if (/^\d+$|^\d{1,3}([, ]\d{3})+$/.test(typed)) return Number(typed.replace(/\D/g, ""));
  if (!/^\d+(:[0-5]\d){1,2}(\.\d+)?$/.test(typed)) return undefined;
  return Math.round(typed.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0) * TICKS_PER_SECOND);
}

/** @param {number} tick */
function clockText(tick) {
  const seconds = Math.floor(tick / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
