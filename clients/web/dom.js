import { GridstepError } from "../js/src/index.js";
import { root } from "./server.js";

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
  const logo = el("img", { src: `${root}web/icon.svg`, alt: "" });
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
    const isCopied = (await navigator.clipboard?.writeText(url).then(() => true, () => false)) || document.execCommand("copy");
    setText(copy, isCopied ? "Copied" : "Press Ctrl+C");
  });
  return el("div", "link", el("span", "caption", label), input, copy);
}

/** @param {string} title @param {...Child} children */
export function showDialog(title, ...children) {
  const dialog = el("dialog", "card", el("h2", {}, title), ...children);
  // A key that was meant for the game then does no harm.
  dialog.append(Object.assign(button("Close", () => dialog.close()), { autofocus: true }));
  dialog.onclose = () => {
    dialog.remove();
    dropFocus();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** While the page is shown, a button or list gives the keys back once it has been used. @param {AbortSignal} signal */
export function keepKeys(signal) {
  /** @param {string} selector @returns {(event: Event) => void} */
  const after = (selector) => ({ target }) => {
    if (target instanceof Element && target.closest(selector) && !document.querySelector("dialog")) dropFocus();
  };
  addEventListener("click", after("button, a"), { signal });
  addEventListener("change", after("select, [name=tick]"), { signal });
}

/** A button whose work may fail, and then says why. @param {string} text @param {() => Promise<unknown>} work @param {string} [className] */
export function action(text, work, className) {
  const element = button(text, async () => {
    element.disabled = true;
    await work().catch((error) => showDialog("That didn't work", el("p", { role: "alert" }, messageOf(error))));
    element.disabled = false;
  }, className);
  return element;
}

const banner = el("pre", { className: "mistake", role: "alert", hidden: true });
/** @type {Map<string, string | undefined>} */
const mistakes = new Map();

/** Tells a game's author what is wrong, until that source has no more to tell. @param {string} [source] @param {string} [text] */
export function showMistake(source, text) {
  if (source) mistakes.set(source, text);
  setText(banner, [...mistakes.values()].filter(Boolean).join("\n"));
  banner.hidden = !banner.textContent;
  // Pages fill the body anew.
  if (!banner.isConnected) document.body.append(banner);
}

/** Calls `poll` again and again until the signal aborts. @param {AbortSignal} signal @param {number} milliseconds @param {() => Promise<unknown>} poll */
export function repeatedly(signal, milliseconds, poll) {
  setTimeout(async () => {
    if (signal.aborted) return;
    // What is shown stays, and the next answer renews it.
    if (!document.hidden) await poll().catch(() => {});
    repeatedly(signal, milliseconds, poll);
  }, milliseconds);
}

/** @param {string} name @param {Blob} content */
export function save(name, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string | number} time */
export const timeText = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** As "2 days" or "5 min". @param {number} seconds */
export function durationText(seconds) {
  if (seconds >= 2 * 86_400) return `${Math.round(seconds / 86_400)} days`;
  if (seconds >= 5400) return `${Math.round(seconds / 3600)} h`;
  return seconds >= 90 ? `${Math.round(seconds / 60)} min` : `${Math.max(0, Math.ceil(seconds))} s`;
}

/** @param {string} deadline */
export const timeLeftText = (deadline) => `${durationText((Date.parse(deadline) - Date.now()) / 1000)} left`;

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

export const NOT_SIGNED_IN = "You are not signed in, or no longer. Open this page again from the site that sent you here.";

const PLAIN_WORDS = new Map([
  ["unreachable", "The server can't be reached. Check your connection, and try again."],
  ["storage_failed", "This device's storage is full or switched off, so the game can't be kept."],
  ["no_engine", "The part of this page that runs the rules couldn't be loaded. Check your connection, and try again."],
  ["rules_mismatch", "The rules on the server have changed, so this game can't go on from where it was."],
  ["unknown_session", "There is no such game. The link may be incomplete, or the game has been deleted."],
  ["session_full", "All seats of this game are taken, or it is over."],
]);

/** @param {unknown} error */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  if (!(error instanceof GridstepError)) return message;
  // A token that is good, but not for this, has a message that says what for.
  if (error.code === "bad_token" && !/is for the game|pins|"create"/.test(message)) return NOT_SIGNED_IN;
  return PLAIN_WORDS.get(error.code) ?? message;
}
