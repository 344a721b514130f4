/** @import { Frame } from "../../js/src/index.js" */
/** @import { Command, Difference, Replay } from "./replay.js" */
import { countUpTo } from "../../js/src/index.js";
import { button, el, fill, words } from "../dom.js";

// A frame can hold a whole board's events, and laying them all out would slow a seek.
const MOST_ROWS = 200;

/** What happened in the latest frame at or before a tick. */
export class Inspector {
  element = el("section", "panel inspector");
  #replay;
  #shown = "";

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
  }

  /** @param {number} tick */
  update(tick) {
    const { commands, end } = this.#replay.run;
    const { frames, snapshot } = this.#replay.stream;
    const count = countUpTo(frames, tick);
    const arrived = countUpTo(commands, tick);
    const result = tick >= end.tick ? end.result : null;
    const shown = `${snapshot.hash} ${frames.at(-1)?.hash} ${count} ${arrived} ${!result}`;
    if (this.#shown === shown) return;
    this.#shown = shown;

    /** @type {Frame} */
    const frame = frames[count - 1] ?? { ...snapshot, events: [] };
    const recent = commands.slice(countUpTo(commands, frame.tick - 1), arrived);
    const rows = [
      ...recent
        .filter(({ type }) => type !== "input")
        .map(({ type, seat }) => row(type, `seat ${seat}`)),
      ...(frame.inputs ?? []).map((input) => {
        const { status, reason, repeat } = input;
        const notes = [reason, repeat && "again"].filter(Boolean).map((note) => ` (${note})`);
        return row(status, inputText(this.#replay.inputOf(input)) + notes.join(""));
      }),
      ...frame.events.slice(0, MOST_ROWS).map(({ kind, ...rest }) => row(kind, fieldsText(rest))),
      frame.events.length > MOST_ROWS && row("", `and ${frame.events.length - MOST_ROWS} more`),
      ...(frame.sight ?? []).slice(0, MOST_ROWS).map((sight) => row("sight", fieldsText(sight))),
      frame.stats && row("stats", fieldsText(frame.stats)),
      result && row("end", result.reason),
    ];
    fill(
      this.element,
      fact("Frame", `${count} of ${frames.length}`),
      fact("At tick", String(frame.tick)),
      fact("Move counter", String(frame.busy)),
      el("ol", "events", ...rows, row("hash", frame.hash)),
    );
  }
}

/** @param {string} label @param {string} value */
function fact(label, value) {
  return el("div", "fact", el("span", "caption", label), el("b", {}, value));
}

/** @param {string} kind @param {string} text */
function row(kind, text) {
  return el("li", {}, el("b", `kind-${kind}`, kind), el("span", {}, text));
}

/** @param {object} fields */
function fieldsText(fields) {
  const pairs = Object.entries(fields).map(([name, value]) => `${name}:${JSON.stringify(value)}`);
  return pairs.join(" ");
}

/** @param {Command | undefined} input */
function inputText(input) {
  if (!input?.action) return "";
  const { kind, ...fields } = input.action;
  return `seat ${input.seat} #${input.seq} ${kind} ${fieldsText(fields)}`.trim();
}

/** Key order means nothing in a recording. @param {unknown} value */
function canonical(value) {
  return JSON.stringify(value, (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort()) : each,
  );
}

/**
 * A recording's line, taken apart into what can differ.
 * @param {Difference["recorded"]} line
 * @returns {{name: string, value: any, key: string}[]}
 */
function partsOf(line) {
  return Object.entries(line ?? {})
    .filter(([name]) => name !== "type")
    .flatMap(([name, value]) =>
      (Array.isArray(value) ? value : [value]).map((each) => [name, each]),
    )
    .map(([name, value]) => ({ name, value, key: name + canonical(value) }));
}

/**
 * The parts of one side of a difference, each with whether the other side lacks it.
 * @param {Difference} difference
 * @param {"recorded" | "actual"} side
 */
export function compare(difference, side) {
  const other = partsOf(difference[side === "actual" ? "recorded" : "actual"]);
  const keys = new Set(other.map(({ key }) => key));
  return partsOf(difference[side]).map((part) => ({ ...part, differs: !keys.has(part.key) }));
}

/** @param {Difference} difference @param {() => void} goThere */
export function differencePanel(difference, goThere) {
  const { tick, line, what, input } = difference;
  /** @param {"recorded" | "actual"} side */
  const column = (side) => {
    const parts = compare(difference, side).filter(({ differs }, n) => differs || n < MOST_ROWS);
    const rows = parts.slice(0, 2 * MOST_ROWS).map(({ name, value, differs }) => {
      const { kind = name, ...fields } = value?.constructor === Object ? value : {};
      const item = row(String(kind).replace(/\W/g, "_"), fieldsText(fields) || String(value));
      item.classList.toggle("differs", differs);
      return item;
    });
    const list = el("ol", "events", ...rows, rows.length === 0 && row("", "No frame in this tick"));
    return el("div", side, el("span", "caption", words(side)), list);
  };
  return el(
    "section",
    "panel difference",
    el("h2", {}, `First difference at tick ${tick}`),
    button("Go there", goThere),
    el("p", {}, `Line ${line}: ${what}.`, input && ` Last input: ${inputText(input)}`),
    el("div", "sides", column("recorded"), column("actual")),
  );
}
