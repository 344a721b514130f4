// Where a recording and today's rules part ways.
/** @import { Difference, Replay } from "./replay.js" */
import { button, el, words } from "../dom.js";
import { inputText, row } from "./inspector.js";

/** @typedef {"recorded" | "actual"} Side */

const MOST_ROWS = 200;
// Equal rows that are shown on each side of one that differs.
const CONTEXT = 2;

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
    .flatMap(([name, value]) => (name === "result" && value ? Object.entries(value) : [[name, value]]))
    .flatMap(([name, value]) => (Array.isArray(value) ? value : [value]).map((each) => [name, each]))
    .map(([name, value]) => ({ name, value, key: name + canonical(value) }));
}

/**
 * The parts of one side, each with whether the other side lacks it, or has it in another place.
 * @param {Difference} difference
 * @param {Side} side
 */
export function compare(difference, side) {
  const [own, other] = [side, side === "actual" ? "recorded" : "actual"].map((name) => partsOf(difference[/** @type {Side} */ (name)]));
  const [ownKeys, otherKeys] = [own, other].map((parts) => new Set(parts.map(({ key }) => key)));
  /** @type {Map<string, typeof other>} What the other side has of each list, in reverse order. */
  const shared = new Map();
  for (const part of other.filter(({ key }) => ownKeys.has(key)).reverse()) {
    if (!shared.has(part.name)) shared.set(part.name, []);
    shared.get(part.name)?.push(part);
  }
  const unshared = other.filter(({ key }) => !ownKeys.has(key));
  return own.map((part) => {
    if (otherKeys.has(part.key)) return { ...part, differs: shared.get(part.name)?.pop()?.key !== part.key, twin: part.value };
    const index = unshared.findIndex(({ name }) => name === part.name);
    return { ...part, differs: true, twin: index < 0 ? undefined : unshared.splice(index, 1)[0].value };
  });
}

/** @param {ReturnType<typeof compare>[number]} part */
function rowOf({ name, value, differs, twin }) {
  const isObject = value?.constructor === Object;
  const fields = Object.entries(isObject ? value : {}).filter(([key]) => key !== "kind");
  /** @param {string} text @param {unknown} own @param {unknown} other */
  const marked = (text, own, other) => (differs && canonical(own) !== canonical(other) ? el("mark", {}, text) : text);
  const texts = isObject
    ? fields.flatMap(([key, own], n) => [n > 0 ? " " : "", marked(`${key}:${JSON.stringify(own)}`, own, twin?.[key])])
    : [marked(String(value), value, twin)];
  const item = row(String(value?.kind ?? name), el("span", {}, ...texts, differs && twin === value && el("mark", {}, " in another order")));
  item.classList.toggle("differs", differs);
  return item;
}

/** A side that has no frame in that tick shows its next. @param {Replay} replay @param {Difference} found @param {Side} side */
function column(replay, found, side) {
  const later = found[side] ? undefined : (side === "actual" ? replay.run : found).frames.find(({ tick }) => tick > found.tick);
  const parts = compare(later ? { ...found, [side]: later } : found, side);
  const rows = [];
  let skipped = 0;
  for (const [index, part] of parts.entries()) {
    const isNear = parts.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(({ differs }) => differs);
    if (!isNear || rows.length >= MOST_ROWS) {
      ++skipped;
      continue;
    }
    if (skipped > 0) rows.push(row("", `${skipped} alike`));
    skipped = 0;
    rows.push(rowOf(part));
  }
  const list = el("ol", "events", ...rows, skipped > 0 && row("", `${skipped} more`), parts.length === 0 && row("", "No frame in this tick"));
  return el("div", side, el("span", "caption", words(side)), later && el("small", {}, `No frame in this tick. The next is in tick ${later.tick}:`), list);
}

/** @param {Replay} replay @param {Difference} difference @param {() => void} goThere */
export function differencePanel(replay, difference, goThere) {
  const { tick, line, what, input } = difference;
  return el(
    "section",
    "panel difference",
    el("h2", {}, `First difference at tick ${tick}`),
    button("Go there", goThere),
    el("p", {}, `Line ${line}: ${what}.`, input && ` Last input: ${inputText(input)}`),
    el("div", "sides", column(replay, difference, "recorded"), column(replay, difference, "actual")),
  );
}
