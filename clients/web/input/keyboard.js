/** @import { Cell } from "../../js/src/index.js" */
/** @import { Player } from "./player.js" */
import { keyIsTaken } from "../dom.js";
import { DIRECTIONS } from "./bindings.js";

/** @param {Player} player @param {AbortSignal} signal */
export function listenToKeys(player, signal) {
  /** @param {KeyboardEvent} event */
  const down = (event) => {
    if (keyIsTaken(event)) return;
    const { code, repeat } = event;
    const binding = player.bindings.find(({ keys }) => keys.includes(code));
    const direction = [...DIRECTIONS.values()].find(({ keys }) => keys.includes(code));
    if (binding) {
      if (!repeat && binding.cells.length === 0) player.press(code, binding);
      if (!repeat && binding.cells.length > 0) {
        player.tool = binding;
        player.cursorShown = true;
        player.pick(player.cursor);
      }
    } else if (direction && player.tool) {
      stepCursor(player, direction.step);
    } else if (code === "Escape") {
      player.cancel();
    } else {
      return;
    }
    event.preventDefault();
  };
  addEventListener("keydown", down, { signal });
  addEventListener("keyup", ({ code }) => player.release(code), { signal });
  // A key that is let go in another window sends nothing to this one.
  addEventListener("blur", () => player.releaseAll(), { signal });
  signal.addEventListener("abort", () => player.releaseAll());
}

/** @param {Player} player @param {Cell} step */
function stepCursor(player, [dx, dy]) {
  const [x, y] = player.cursor;
  player.moveCursor([x + dx, y + dy]);
  player.cursorShown = true;
  if (player.picked.length > 0 && player.tool?.gesture === "drag") player.pick(player.cursor);
}

/** @type {Map<string, string>} What is printed on the keys, as far as that is known. */
const keyCaps = new Map();
/** Rises whenever a key gets another name. */
export let renamings = 0;

/** @param {string} cap @param {string} code */
function learn(cap, code) {
  if (keyCaps.get(code) !== cap) renamings++;
  keyCaps.set(code, cap);
}

// Only some browsers tell the layout. Elsewhere each key is learnt when it is first pressed.
/** @type {any} */ (navigator).keyboard?.getLayoutMap?.().then(
  (/** @type {Map<string, string>} */ layout) => layout.forEach(learn),
  () => {},
);
addEventListener("keydown", ({ code, key, shiftKey, altKey }) => {
  if (key?.length === 1 && !shiftKey && !altKey) learn(key, code);
});

/** `KeyZ` as the letter on it, and `ArrowLeft` as an arrow. @param {string} code */
export function keyName(code) {
  const arrow = [...DIRECTIONS.values()].find(({ keys }) => keys[0] === code);
  const cap = code.startsWith("Digit") ? "" : keyCaps.get(code)?.trim().toUpperCase();
  return arrow?.button ?? (cap || code.replace(/^(Key|Digit)|(Left|Right)$/, ""));
}
