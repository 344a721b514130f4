/** @import { Frame } from "../../js/src/index.js" */
/** @import { Replay } from "./replay.js" */
import { button, el, fill } from "../dom.js";
import { fieldsText, inputText } from "./inspector.js";

const MOST_FOUND = 200;
const TYPING_MS = 150;

/** Searches a replay's events, cues, input statuses and stats. `#12` finds the events of that piece. */
export class Finder {
  #field = el("input", { type: "search", name: "find", ariaLabel: "Find a moment", placeholder: "Find: destroy, rejected, score, #12" });
  #results = el("ol", "events found");
  element = el("section", "finder", this.#field, this.#results);
  #replay;
  #goTo;

  /** @param {Replay} replay @param {(tick: number) => void} goTo */
  constructor(replay, goTo) {
    this.#replay = replay;
    this.#goTo = goTo;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let typing;
    this.#field.oninput = () => {
      clearTimeout(typing);
      typing = setTimeout(() => this.search(), TYPING_MS);
    };
  }

  search(query = this.#field.value) {
    this.#field.value = query;
    // Whole words and numbers, so that `score:30` doesn't find `score:300`.
    const terms = query.toLowerCase().replaceAll('"', "").split(/\s+/).filter(Boolean);
    const tests = terms.map((term) => new RegExp(`${term.replace(/\W/g, "\\$&")}${/\d$/.test(term) ? "(?!\\d)" : ""}`));
    const rows = [];
    let count = 0;
    for (const frame of terms.length > 0 ? this.#replay.stream.frames : []) {
      for (const { text, ids = "" } of this.#itemsOf(frame)) {
        // An input's `seq` is written with a # too.
        const searched = `${text.toLowerCase().replace(/["#]/g, "")} ${ids}`;
        if (!tests.every((test) => test.test(searched)) || ++count > MOST_FOUND) continue;
        rows.push(el("li", {}, button(String(frame.tick), () => this.#goTo(frame.tick)), el("span", {}, text)));
      }
    }
    const summary = count === 0 ? "Nothing found" : count > MOST_FOUND && `The first ${MOST_FOUND} of ${count}`;
    fill(this.#results, ...rows, terms.length > 0 && summary && el("li", {}, summary));
  }

  /** @param {Frame} frame @returns {{text: string, ids?: string}[]} */
  #itemsOf({ inputs = [], events, stats = {} }) {
    return [
      ...inputs.map((input) => ({ text: `${input.status} ${input.reason ?? ""} ${inputText(this.#replay.inputOf(input))}` })),
      ...events.map(({ kind, ...fields }) => ({
        text: `${kind} ${fieldsText(fields)}`,
        ids: ("ids" in fields ? fields.ids : "id" in fields ? [fields.id] : []).map((id) => `#${id}`).join(" "),
      })),
      ...Object.entries(stats).map(([name, value]) => ({ text: `stat ${fieldsText({ [name]: value })}` })),
    ];
  }
}
