/** @import { Timeline } from "../../js/src/index.js" */
/** @import { Mark } from "../draw/stage.js" */
/** @import { App } from "../main.js" */
/** @import { Difference, Replay } from "./replay.js" */
import { animate, button, el, linkField, showDialog, topBar, words } from "../dom.js";
import { Stage } from "../draw/stage.js";
import { Hud, seatName } from "../hud.js";
import { gameNamed, Look } from "../look.js";
import { rename, urlOf } from "../routes.js";
import { compare, differencePanel, Inspector } from "./inspector.js";
import { Transport } from "./transport.js";

// Browsers limit how often the address may change, and a scrub would exceed that.
const RENAME_MS = 200;

/**
 * @param {App} app
 * @param {Replay} replay
 * @param {Record<string, string>} source The part of the address that names the recording.
 * @param {number} startTick NaN if the address names none.
 */
export function viewerPage(app, replay, source, startTick) {
  const { header, difference, cut, fault } = replay.run;
  const game = gameNamed(app.games, header.game);
  const look = new Look(game, header.config);
  const screens = [
    ...(replay.recorded ? [screen(look, () => replay.recorded ?? replay.actual, difference, "recorded")] : []),
    screen(look, () => replay.actual, replay.recorded && difference, "actual"),
  ];
  const hud = new Hud(look, screens[0].stage.art, { seats: header.seats, seat: null });
  const inspector = new Inspector(replay);

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let renaming;
  const transport = new Transport(replay, (tick) => {
    clearTimeout(renaming);
    renaming = setTimeout(() => app.signal.aborted || rename({ ...source, tick }), RENAME_MS);
  });
  const opening = Number.isFinite(startTick) ? Math.floor(startTick) : difference?.tick;
  if (opening === undefined) transport.toggle();
  else transport.seek(opening);
  addEventListener("keydown", (event) => transport.handleKey(event), { signal: app.signal });

  animate(app.signal, (time) => {
    transport.advance(time);
    const { tick } = transport;
    const scenes = screens.map(({ draw }) => draw(tick));
    hud.update(scenes[scenes.length - 1]);
    inspector.update(tick);
  });
  document.title = `${game.title} replay · Gridstep`;
  // For a developer at the browser's console.
  Object.assign(window, { gridstep: { replay, transport } });

  const share = button("Link", () => {
    const tick = Math.floor(transport.tick);
    showDialog("Link to this moment", linkField(`Tick ${tick}`, urlOf({ ...source, tick })));
  });
  const side = el(
    "aside",
    {},
    fault && el("p", "panel problem", `The rules failed: ${fault}`),
    cut && el("p", "panel warning", "The file has no end line, so it may have been cut short."),
    difference && differencePanel(difference, () => transport.seek(difference.tick)),
    viewSwitch(replay),
    hud.element,
    inspector.element,
    el("p", "about", "Seed ", el("code", {}, header.seed), ` · rules ${header.rules}`),
  );
  const boards = el("div", "screens", ...screens.map(({ stage }) => stage.element));
  return el(
    "div",
    "page fixed",
    topBar(`${game.title} replay`, share, filePicker(app, "Open")),
    el("main", difference ? "viewer differing" : "viewer", boards, side),
    transport.element,
  );
}

/** @param {Replay} replay */
function viewSwitch(replay) {
  const { run } = replay;
  if (!run.views) return null;
  const streams = [run, ...run.views];
  const names = ["The whole truth", ...run.views.map(({ seat }) => (seat === null ? "Spectators" : seatName(seat, null)))];
  const choice = el("select", { name: "view" }, ...names.map((name) => el("option", {}, name)));
  choice.onchange = () => replay.show(streams[choice.selectedIndex]);
  return el("label", "field", el("span", "caption", "View"), choice);
}

/**
 * @param {Look} look
 * @param {() => Timeline} shown
 * @param {Difference | undefined} difference Given when there are two screens.
 * @param {"recorded" | "actual"} side
 */
function screen(look, shown, difference, side) {
  const stage = new Stage(look, { title: difference ? words(side) : "" });
  const marks = difference ? differingCells(difference, side) : [];
  return {
    stage,
    draw(/** @type {number} */ tick) {
      const timeline = shown();
      const scene = timeline.at(tick);
      stage.draw(scene, timeline, Math.floor(tick) === difference?.tick ? marks : []);
      return scene;
    },
  };
}

/** @param {Difference} difference @param {"recorded" | "actual"} side @returns {Mark[]} */
function differingCells(difference, side) {
  const events = compare(difference, side).filter((part) => part.differs && part.name === "events");
  return events.flatMap(({ value }) =>
    [value?.at, value?.from, value?.to]
      .filter(Array.isArray)
      .map(([x, y]) => ({ at: [x, y], board: value.board ?? 0, style: "wrong" })),
  );
}

/** @param {App} app @param {string} text */
export function filePicker(app, text) {
  const input = el("input", { type: "file", hidden: true });
  input.onchange = () => input.files?.[0] && app.view(input.files[0]);
  return el(
    "span",
    {},
    input,
    button(text, () => input.click()),
  );
}

/** A dropped file isn't kept anywhere, so a link to it needs it again. @param {App} app @param {string} name */
export function askForFile(app, name) {
  const request = el("p", {}, "Drop ", el("code", {}, name), " on this page to go on.");
  const card = el("section", "card failure", el("h2", {}, "Open the recording"), request);
  card.append(filePicker(app, "Choose the file"));
  return el("div", "page", topBar(""), card);
}
