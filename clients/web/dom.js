import { GridstepError } from "../js/src/index.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} [properties] Or just its class.
 * @param {...Child} children
 */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} text @param {() => void} onclick @param {string} [className] */
export function button(text, onclick, className = "") {
  return el("button", { type: "button", className, onclick }, text);
}

/**
 * Sets text only if it differs, which makes it cheap enough for every frame.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The bar at the top of every page. @param {string} title @param {...Child} tools */
export function topBar(title, ...tools) {
  const logo = el("img", { src: "web/icon.svg", alt: "" });
  const home = el("a", { href: "#", className: "home", ariaLabel: "All games" }, logo);
  home.append(el("span", {}, "Gridstep"));
  return el("header", "top", home, title && el("h1", {}, title), el("nav", {}, ...tools));
}

/** A link to copy. @param {string} label @param {string} url */
export function linkField(label, url) {
  const input = el("input", { readOnly: true, value: url, ariaLabel: label });
  const copy = button("Copy", async () => {
    input.select();
    // The clipboard is offered to secure pages only, and a server on the LAN is not one.
    await navigator.clipboard?.writeText(url).then(
      () => setText(copy, "Copied"),
      () => {},
    );
  });
  return el("div", "link", el("span", "caption", label), input, copy);
}

/** @param {string} title @param {...Child} children */
export function showDialog(title, ...children) {
  const dialog = el("dialog", "card", el("h2", {}, title), ...children);
  dialog.append(button("Close", () => dialog.close()));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Calls `draw` for each animation frame until the signal aborts.
 * @param {AbortSignal} signal
 * @param {(time: number) => void} draw
 */
export function animate(signal, draw) {
  requestAnimationFrame((time) => {
    if (signal.aborted) return;
    animate(signal, draw);
    draw(time);
  });
}

/**
 * Whether a key press belongs to the browser or to the element that has the focus.
 * @param {KeyboardEvent} event
 */
export function keyIsTaken({ target, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.closest("input:not([type=range]), select, textarea, dialog")) return true;
  return ["Space", "Enter"].includes(code) && target.closest("button, a, summary") !== null;
}

/** `out_of_moves` as "Out of moves". @param {string} name */
export function words(name) {
  const text = name.replace(/[_.]/g, " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof GridstepError && error.code === "rules_mismatch") {
    return "The rules on the server have changed, so this game can't go on from where it was.";
  }
  return error instanceof Error ? error.message : String(error);
}
