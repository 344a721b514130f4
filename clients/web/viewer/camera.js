/** @import { Stage } from "../draw/stage.js" */
import { button, el } from "../dom.js";
import { clamp } from "../draw/layout.js";

const STEP = 1.5;
// In CSS pixels. A pointer that moves less has clicked.
const DRAG = 6;

/**
 * Lets the wheel, a drag, a pinch and three buttons pan and zoom the stages together. It gives the buttons.
 * @param {Stage[]} stages
 */
export function cameraControls(stages) {
  /** @param {number} factor @param {number} [dx] In CSS pixels. @param {number} [dy] */
  const move = (factor, dx = 0, dy = 0) => {
    const [{ views: [view], camera }] = stages;
    if (!view) return;
    // From what is shown, so that a push against a limit doesn't pile up.
    plainCell = camera ? plainCell : view.cell;
    const middle = (/** @type {number} */ edge, /** @type {number} */ size, /** @type {number} */ shift) => (edge + size / 2 - shift * devicePixelRatio) / view.cell - 0.5;
    const scale = clamp((camera?.scale ?? 1) * factor, (view.cell - 1) / plainCell / STEP, ((view.cell + 1) / plainCell) * STEP);
    const moved = { scale, x: middle(view.left - view.x, view.width, dx), y: middle(view.top - view.y, view.height, dy) };
    for (const stage of stages) stage.camera = moved;
  };
  let plainCell = 1;

  for (const { element } of stages) {
    /** @type {Map<number, PointerEvent>} */
    const fingers = new Map();
    let travel = 0;
    const spread = () => [...fingers.values()].reduce((sum, a, n, all) => sum + (n > 0 ? Math.hypot(a.clientX - all[0].clientX, a.clientY - all[0].clientY) : 0), 0);
    element.onwheel = (event) => (event.preventDefault(), move(STEP ** (-Math.sign(event.deltaY) / 2)));
    element.onpointerdown = (event) => {
      if (fingers.size === 0) travel = 0;
      fingers.set(event.pointerId, event);
      element.setPointerCapture(event.pointerId);
    };
    element.onpointermove = (event) => {
      const last = fingers.get(event.pointerId);
      if (!last) return;
      const [before, dx, dy] = [spread(), event.clientX - last.clientX, event.clientY - last.clientY];
      fingers.set(event.pointerId, event);
      travel += Math.hypot(dx, dy);
      if (travel > DRAG) move(before > 0 ? spread() / before : 1, dx / fingers.size, dy / fingers.size);
    };
    element.onpointerup = element.onpointercancel = (event) => fingers.delete(event.pointerId);
    element.addEventListener("click", (event) => travel > DRAG && event.stopImmediatePropagation(), true);
  }
  /** @param {string} text @param {string} ariaLabel @param {() => void} onclick */
  const named = (text, ariaLabel, onclick) => Object.assign(button(text, onclick), { ariaLabel, title: ariaLabel });
  const reset = () => stages.forEach((stage) => (stage.camera = undefined));
  return el("div", "camera", named("−", "Zoom out", () => move(1 / STEP)), named("+", "Zoom in", () => move(STEP)), named("↺", "Reset the view", reset));
}
