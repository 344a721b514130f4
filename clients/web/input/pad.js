/** @import { Binding } from "./bindings.js" */
/** @import { Player } from "./player.js" */
import { el, fill } from "../dom.js";
import { fieldInput } from "../fields.js";
import { keyName } from "./keyboard.js";

/** The buttons on the screen, inputs for the fields that a control leaves open, and the keys' guide. */
export class Pad {
  element = el("div", "pad");
  guide = el("ul", { className: "guide", ariaLabel: "Keys" });
  #player;
  /** @type {Binding[] | undefined} */
  #shown;
  /** @type {Map<Binding, HTMLButtonElement>} */
  #tools = new Map();

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.update();
  }

  update() {
    if (this.#shown !== this.#player.bindings) this.#build();
    for (const [binding, button] of this.#tools) {
      button.classList.toggle("primary", binding === this.#player.tool);
    }
  }

  #build() {
    const player = this.#player;
    this.#shown = player.bindings;
    this.#tools.clear();
    this.element.classList.remove("needed");
    fill(this.element);
    fill(this.guide, ...keyRows(player));
    const tools = player.bindings.filter(({ cells }) => cells.length > 0);
    for (const binding of player.bindings) {
      const isTool = tools.includes(binding);
      const needed = binding.asked.length > 0 || (isTool && tools.length > 1);
      if (!needed && (isTool || !binding.button)) continue;
      const button = this.#button(binding);
      if (isTool) this.#tools.set(binding, button);
      const inputs = binding.asked.map((field) => {
        const { element, read } = fieldInput(field);
        const answer = () => Object.assign(binding.answers, { [field.name]: read() });
        element.oninput = answer;
        answer();
        return element;
      });
      this.element.append(inputs.length > 0 ? el("div", "ask", ...inputs, button) : button);
      // Otherwise the keys do it all, and a screen with a keyboard has no use for buttons.
      if (needed || binding.keys.length === 0) this.element.classList.add("needed");
    }
  }

  /** @param {Binding} binding */
  #button(binding) {
    const player = this.#player;
    const { label, button: text = label } = binding;
    const button = el("button", { type: "button", ariaLabel: label, title: label }, text);
    button.classList.toggle("symbol", [...text].length === 1);
    const press = () => {
      if (binding.cells.length === 0) player.press(button, binding);
      else Object.assign(player, { tool: binding, picked: [] });
    };
    button.onpointerdown = (event) => {
      // It takes no focus, or the space bar would press it from then on.
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      press();
    };
    button.onpointerup = button.onpointercancel = () => player.release(button);
    button.oncontextmenu = (event) => event.preventDefault();
    // A click with no pointer comes from the keyboard or a screen reader.
    button.onclick = (event) => {
      if (event.detail > 0) return;
      press();
      player.release(button);
    };
    return button;
  }
}

/** Which key does what. @param {Player} player */
function keyRows({ bindings, tool }) {
  /** @param {string} label @param {string[]} keys */
  const row = (label, keys) =>
    el("li", {}, el("span", {}, label), ...keys.map((key) => el("kbd", {}, keyName(key))));
  const bound = bindings.filter(({ keys }) => keys.length > 0);
  const arrows = ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"];
  const freeArrows = arrows.filter((key) => !bound.some(({ keys }) => keys.includes(key)));
  return [
    tool &&
      el("li", {}, `${tool.gesture === "drag" ? "Drag or click" : "Click"} on the board, or:`),
    tool && freeArrows.length > 0 && row("Cursor", freeArrows),
    ...bound.map(({ label, keys }) => row(label, keys.slice(0, 2))),
  ];
}
