/** @import { Field, Game } from "../../js/src/index.js" */
/** @import { App } from "../main.js" */
import { TICKS_PER_SECOND } from "../../js/src/index.js";
import { site } from "../device.js";
import { button, el, messageOf, words } from "../dom.js";
import { clamp } from "../draw/layout.js";
import { fieldInput } from "../fields.js";
import { nest } from "../input/bindings.js";
import { BOTS_AFTER, queueHash, timing } from "./queue.js";

// A stranger who walks away must not hold the others for good.
const MATCH_TURN_TICKS = 60 * TICKS_PER_SECOND;
const MOVE_TIMES = new Map([
  ["Live", 0],
  ["1 hour", 3600],
  ["1 day", 86_400],
  ["3 days", 3 * 86_400],
  ["7 days", 7 * 86_400],
]);

/** Adds what its letters stand for, unless its help says so. @param {Field} field @param {Game} game */
function withLegend(field, { letters, config }) {
  const isTheBoard = field.type === "rows" && config.filter(({ type }) => type === "rows").length === 1;
  const legend = Object.entries(letters).map(([letter, piece]) => `${letter} ${words(piece).toLowerCase()}`);
  return isTheBoard && legend.length > 0 ? { ...field, help: `${field.help}. Letters: ${legend.join(", ")}.` } : field;
}

/** @param {string} caption @param {HTMLElement} input @param {string} [className] */
const labelled = (caption, input, className = "") => el("label", `field ${className}`, el("span", "caption", caption), input);

/**
 * @param {App} app
 * @param {Game} game
 * @param {{seed: string, seats: number, room: string, moveTime: number}} choices They outlast the choice of another game.
 */
export function setupForm(app, game, choices) {
  const { min, max } = game.seats;
  const counts = Array.from({ length: max - min + 1 }, (_, n) => String(min + n));
  const seats = el("select", { name: "seats" }, ...counts.map((n) => el("option", {}, n)));
  seats.value = String(clamp(choices.seats, min, max));
  seats.onchange = () => (choices.seats = Number(seats.value));
  const seed = el("input", { name: "seed", value: choices.seed, placeholder: "Secret and random", autocomplete: "off" });
  seed.oninput = () => (choices.seed = seed.value);
  const room = el("input", { name: "room", value: choices.room, placeholder: "None: anyone", autocomplete: "off" });
  room.oninput = () => (choices.room = room.value);
  const pace = el("select", { name: "move_time" }, ...[...MOVE_TIMES].map(([text, value]) => el("option", { value: `${value}` }, text)));
  pace.value = String(game.pace === "turns" && max > 1 ? choices.moveTime : 0);
  pace.onchange = () => (choices.moveTime = Number(pace.value));
  const fields = game.config.map((field) => ({ field, ...fieldInput(withLegend(field, game)) }));
  const problem = el("p", { className: "problem", role: "alert" });
  const play = el("button", "primary", `Play ${game.title || game.name}`);
  const settings = el("div", { className: "settings", hidden: true }, ...fields.map((f) => f.element));
  const showSettings = (/** @type {boolean} */ shown) => {
    settings.hidden = !shown;
    toggle.ariaExpanded = String(shown);
  };
  const toggle = button("Settings", () => showSettings(settings.hidden));
  showSettings(false);

  const setting = (fewestSeats = 1) => {
    const changed = fields.filter((f) => JSON.stringify(f.read()) !== JSON.stringify(f.field.default));
    const config = nest(changed.map(({ field, read }) => [field.name, read()]));
    const move_time = Number(pace.value) || undefined;
    return { game: game.name, seats: Math.max(Number(seats.value), move_time ? 2 : fewestSeats), config, ...timing(move_time) };
  };
  const start = async (withBots = false) => {
    if (!form.reportValidity()) return;
    const options = setting(withBots ? 2 : 1);
    // With no server, nobody else can come.
    const bots = withBots || site.game ? options.seats - 1 : undefined;
    problem.textContent = "";
    play.disabled = true;
    await app.create({ ...options, seed: seed.value || undefined, bots }).catch((error) => {
      problem.textContent = messageOf(error);
    });
    play.disabled = false;
  };
  const findPlayers = () => {
    const turn_timeout = game.pace === "turns" && !Number(pace.value) ? MATCH_TURN_TICKS : undefined;
    const code = room.value.trim().toUpperCase();
    const bots_after = code || Number(pace.value) ? undefined : BOTS_AFTER;
    if (form.reportValidity()) location.hash = queueHash({ ...setting(2), room: code, turn_timeout, bots_after });
  };
  room.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    findPlayers();
  };

  const form = el(
    "form",
    "card setup",
    el("div", "basics", labelled("Seed", seed, "seed"), labelled("Players", seats), game.pace === "turns" && max > 1 && !site.game && labelled("Time for a move", pace), fields.length > 0 && toggle, play),
    max > 1 && el("div", "basics", !site.game && labelled("Room code", room, "seed"), !site.game && button("Quick match", findPlayers), button("Against a bot", () => start(true))),
    problem,
    settings,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    if (max > 1 && room.value.trim()) findPlayers();
    else start();
  };
  form.oninput = () => (problem.textContent = "");
  // The browser can't point at a wrong value that is folded away.
  form.addEventListener("invalid", () => showSettings(true), true);
  return form;
}
