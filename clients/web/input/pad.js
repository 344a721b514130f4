/** @import { Binding } from "./bindings.js" */
/** @import { Player } from "./player.js" */
import { el, fill, words } from "../dom.js";
import { fieldInput } from "../fields.js";
import { DIRECTIONS } from "./bindings.js";
import { keyName, renamings } from "./keyboard.js";

/** The buttons on the screen, inputs for the fields that a control leaves open, and the keys' guide. */
export class Pad {
  element = el("div", "pad");
  guide = el("ul", { className: "guide", ariaLabel: "Keys" });
  /** For a touch screen. */
  gestures = el("p", "gestures");
  #player;
  #renamings = 0;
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
    if (this.#renamings !== renamings) fill(this.guide, ...keyRows(this.#player));
    this.#renamings = renamings;
    for (const [binding, button] of this.#tools) {
      button.classList.toggle("primary", binding === this.#player.tool);
    }
  }

  #build() {
    const player = this.#player;
    this.#shown = player.bindings;
    this.#tools.clear();
    this.element.classList.remove("needed");
    const arrows = el("div", "arrows");
    fill(this.element, arrows);
    fill(this.gestures, gestureText(player.bindings));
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
      const [heading] = [...DIRECTIONS].find(([, arrow]) => arrow.button === binding.button && inputs.length === 0) ?? [];
      if (heading) button.classList.add(heading);
      (heading ? arrows : this.element).append(inputs.length > 0 ? el("div", "ask", ...inputs, button) : button);
      // Otherwise the keys do it all, and a screen with a keyboard has no use for buttons.
      if (needed || binding.keys.length === 0) this.element.classList.add("needed");
    }
    if (!arrows.hasChildNodes()) arrows.remove();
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

/** @param {Binding[]} bindings */
function gestureText(bindings) {
  const hints = bindings.flatMap(({ gesture = "", label, button = "" }) => {
    const isArrow = [...DIRECTIONS.values()].some((arrow) => arrow.button === button);
    if (gesture.startsWith("swipe")) return isArrow ? "Swipe to move" : `${words(gesture)}: ${label.toLowerCase()}`;
    return gesture ? `${words(gesture)}: ${label.toLowerCase()}` : [];
  });
  return [...new Set(hints)].join(" · ");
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
