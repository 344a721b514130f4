/** @import { Field } from "../js/src/index.js" */
import { el, words } from "./dom.js";

/**
 * A labelled input for a field of a config or an action. The server judges what it reads.
 * @param {Field} field
 * @returns {{element: HTMLElement, read: () => unknown}}
 */
export function fieldInput(field) {
  const { input, read } = inputFor(field);
  input.name = field.name;
  const caption = el("span", "caption", words(field.name));
  const help = field.help && el("small", {}, field.help);
  return { element: el("label", `field ${field.type}`, caption, input, help), read };
}

/** @param {Field} field */
function inputFor({ type, default: initial, min = 0, max, options = [] }) {
  switch (type) {
    case "integer": {
      const limits = { min: String(min), max: String(max ?? ""), required: true };
      const input = el("input", { type: "number", value: String(initial ?? min), ...limits });
      return { input, read: () => input.valueAsNumber };
    }
    case "flag": {
      const input = el("input", { type: "checkbox", checked: initial === true });
      return { input, read: () => input.checked };
    }
    case "choice": {
      const choices = options.map((value) => el("option", { value }, words(value)));
      const input = el("select", {}, ...choices);
      input.value = String(initial ?? options[0]);
      return { input, read: () => input.value };
    }
    case "rows": {
      const value = Array.isArray(initial) ? initial.join("\n") : "";
      const input = el("textarea", { value, rows: 4, spellcheck: false, wrap: "off" });
      return { input, read: () => input.value.split("\n").filter(Boolean) };
    }
    case "list": {
      const input = el("input", { value: JSON.stringify(initial ?? []).slice(1, -1), spellcheck: false });
      return { input, read: () => listIn(input.value) };
    }
    case "cell":
    case "ids": {
      const input = el("input", { value: String(initial ?? "") });
      return { input, read: () => (input.value.match(/-?\d+/g) ?? []).map(Number) };
    }
    default: {
      // Text may be a whole level, whose line ends an <input> would drop.
      const value = String(initial ?? "");
      const input = el("textarea", { value, rows: value.split("\n").length, spellcheck: false });
      return { input, read: () => input.value };
    }
  }
}

/** Text that is no list goes to the server as it is, which then names the mistake. @param {string} text */
function listIn(text) {
  try {
    return JSON.parse(/^\s*\[/.test(text) ? text : `[${text}]`);
  } catch {
    return text;
  }
}
