/** @import { Game } from "../../js/src/index.js" */
/** @import { App } from "../main.js" */
import { button, el, fill, messageOf, topBar } from "../dom.js";
import { Art } from "../draw/art.js";
import { fieldInput } from "../fields.js";
import { nest } from "../input/bindings.js";
import { levelPicker } from "../levels.js";
import { Look } from "../look.js";
import { filePicker } from "../viewer/viewer.js";

const EMBLEMS = 4;

/** @param {App} app */
export function startPage(app) {
  const setup = el("div");
  const cards = app.games.map((game, index) => {
    const choose = () => fill(setup, levelPicker(app, game), setupForm(app, game));
    const radio = el("input", { type: "radio", name: "game", value: game.name, onchange: choose });
    radio.checked = index === 0;
    if (radio.checked) choose();
    const { min, max } = game.seats;
    const players = max === 1 ? "1 player" : `${min === max ? "" : `${min}–`}${max} players`;
    return el(
      "label",
      "game",
      radio,
      emblem(game),
      el("strong", {}, game.title || game.name),
      el("span", "summary", game.summary),
      el("small", {}, `${game.pace === "turns" ? "Turns" : "Real time"} · ${players}`),
    );
  });
  return el(
    "div",
    "page",
    topBar("", filePicker(app, "Open a recording")),
    el(
      "main",
      "start",
      el("h1", {}, "Pick a game"),
      el("p", "lead", "The server runs the rules and records every move. This page only draws."),
      el("div", { className: "games", role: "radiogroup", ariaLabel: "Game" }, ...cards),
      setup,
    ),
  );
}

/** A few of the game's pieces. @param {Game} game */
function emblem(game) {
  const look = new Look(game, {});
  const art = new Art(look);
  const skinned = (look.data.skins ?? []).flatMap(({ piece }) => (piece ? [piece] : []));
  const pieces = [...new Set([...skinned, ...Object.values(game.letters)])].slice(0, EMBLEMS);
  const icons = pieces.map((piece) => art.icon(piece, art.costume(piece).skin.icon ? 28 : 40));
  return el("span", { className: "emblem", ariaHidden: "true" }, ...icons);
}

/** @param {App} app @param {Game} game */
function setupForm(app, game) {
  const { min, max } = game.seats;
  const counts = Array.from({ length: max - min + 1 }, (_, n) => String(min + n));
  const seats = el("select", { name: "seats" }, ...counts.map((n) => el("option", {}, n)));
  const seed = el("input", { name: "seed", placeholder: "Secret and random", autocomplete: "off" });
  const fields = game.config.map((field) => ({ field, ...fieldInput(field) }));
  const problem = el("p", { className: "problem", role: "alert" });
  const play = el("button", "primary", `Play ${game.title || game.name}`);
  const settings = el(
    "div",
    { className: "settings", hidden: true },
    ...fields.map((f) => f.element),
  );
  const showSettings = (/** @type {boolean} */ shown) => {
    settings.hidden = !shown;
    toggle.ariaExpanded = String(shown);
  };
  const toggle = button("Settings", () => showSettings(settings.hidden));
  showSettings(false);

  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const changed = fields.filter(
      (f) => JSON.stringify(f.read()) !== JSON.stringify(f.field.default),
    );
    const config = nest(changed.map(({ field, read }) => [field.name, read()]));
    const options = { game: game.name, seats: Number(seats.value), config };
    play.disabled = true;
    await app.create({ ...options, seed: seed.value || undefined }).catch((error) => {
      problem.textContent = messageOf(error);
    });
    play.disabled = false;
  };
  const form = el(
    "form",
    { className: "card setup", onsubmit },
    el(
      "div",
      "basics",
      el("label", "field seed", el("span", "caption", "Seed"), seed),
      el("label", "field", el("span", "caption", "Players"), seats),
      fields.length > 0 && toggle,
      play,
    ),
    problem,
    settings,
  );
  // The browser can't point at a wrong value that is folded away.
  form.addEventListener("invalid", () => showSettings(true), true);
  return form;
}
