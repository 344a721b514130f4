/** @import { Game } from "../../js/src/index.js" */
/** @import { App } from "../main.js" */
import { hasExpired, playerName } from "../access.js";
import { Assets } from "../assets.js";
import { site } from "../device.js";
import { el, fill, NOT_SIGNED_IN, topBar } from "../dom.js";
import { Art } from "../draw/art.js";
import { levelPicker } from "../levels.js";
import { Look } from "../look.js";
import { hashOf } from "../routes.js";
import { filePicker } from "../viewer/viewer.js";
import { ownGames } from "./own_games.js";
import { setupForm } from "./setup.js";
import { uploadsCard } from "./uploads.js";

const EMBLEMS = 4;

/** @param {App} app */
export function startPage(app) {
  const setup = el("div");
  const choices = { seed: "", seats: 1, room: "", moveTime: 0 };
  const player = playerName();
  const cards = app.games.map((game, index) => {
    const choose = () => fill(setup, levelPicker(app, game, choices), setupForm(app, game, choices));
    const radio = el("input", { type: "radio", name: "game", value: game.name, onchange: choose });
    // On a phone, the levels and the Play button lie below the cards.
    radio.onclick = () => requestAnimationFrame(() => setup.scrollIntoView({ block: "nearest" }));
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
  const greeting = site.game ? app.games[0].summary : player ? `Signed in as ${player}.` : "Every move is recorded, and can be replayed.";
  const lead = el("p", "lead", hasExpired() ? NOT_SIGNED_IN : greeting);
  const { turns, history } = ownGames(app, (problem) => fill(lead, problem || greeting));
  return el(
    "div",
    "page",
    topBar("", filePicker(app, "Open a recording")),
    el(
      "main",
      "start",
      turns,
      el("h1", {}, site.game ? app.games[0].title : "Pick a game"),
      lead,
      uploadsCard(app),
      el("div", { className: "games", role: "radiogroup", ariaLabel: "Game", hidden: Boolean(site.game) }, ...cards),
      setup,
      player && contestForm(),
      history,
    ),
  );
}

function contestForm() {
  const name = el("input", { name: "contest", required: true, autocomplete: "off" });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    location.hash = hashOf({ contest: name.value.trim() });
  };
  const field = el("label", "field seed", el("span", "caption", "Contest"), name);
  return el("form", { className: "card setup", onsubmit }, el("div", "basics", field, el("button", {}, "Open")));
}

/** A few of the game's pieces. @param {Game} game */
function emblem(game) {
  const element = el("span", { className: "emblem", ariaHidden: "true" });
  Assets.load(game.assets, game.look).then((assets) => {
    const look = new Look(game, {}, assets);
    const art = new Art(look);
    const skinned = (look.data.skins ?? []).flatMap(({ piece }) => (piece ? [piece] : []));
    const pieces = [...new Set([...skinned, ...Object.values(game.letters)])].slice(0, EMBLEMS);
    fill(element, ...pieces.map((piece) => art.icon(piece, art.costume(piece).skin.icon ? 28 : 40)));
  });
  return element;
}
