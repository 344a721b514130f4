// Shows one page at a time.
import { el, fill, messageOf, showMistake, topBar } from "../dom.js";

let current = new AbortController();

/**
 * @param {(signal: AbortSignal) => Promise<Node> | Node} build The signal aborts when the page is left.
 * @param {(error: any) => import("../dom.js").Child[]} waysOut Links for the page that tells of a failure.
 */
export async function showPage(build, waysOut, explain = messageOf) {
  showMistake("assets");
  current.abort();
  current = new AbortController();
  const { signal } = current;
  document.title = "Gridstep";
  fill(document.body, topBar(""), el("p", "loading", "Loading…"));
  try {
    const page = await build(signal);
    if (!signal.aborted) fill(document.body, page);
    showMistake();
  } catch (error) {
    const cause = el("p", { role: "alert" }, explain(error));
    if (!signal.aborted) fill(document.body, cardPage("That didn't work", cause, ...waysOut(error)));
  }
}

/** @param {string} title @param {...import("../dom.js").Child} children */
export function cardPage(title, ...children) {
  return el("div", "page", topBar(""), el("section", "card failure", el("h2", {}, title), ...children));
}

/** @param {string} text @param {string} href @param {string} [className] */
export const link = (text, href, className = "") => el("a", { className: `button ${className}`, href }, text);
