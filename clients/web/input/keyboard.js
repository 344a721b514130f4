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

/** `KeyZ` as "Z", and `ArrowLeft` as an arrow. @param {string} code */
export function keyName(code) {
  const arrow = [...DIRECTIONS.values()].find(({ keys }) => keys[0] === code);
  return arrow?.button ?? code.replace(/^(Key|Digit)|(Left|Right)$/, "");
}
