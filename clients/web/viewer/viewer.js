/** @import { Timeline } from "../../js/src/index.js" */
/** @import { Mark } from "../draw/stage.js" */
/** @import { Look } from "../look.js" */
/** @import { App } from "../main.js" */
/** @import { Difference, Replay } from "./replay.js" */
import { action, animate, button, el, keepKeys, linkField, save, showDialog, topBar, words } from "../dom.js";
import { Stage } from "../draw/stage.js";
import { lookOf } from "../games.js";
import { Hud } from "../hud.js";
import { seatName } from "../names.js";
import { outcomeOf } from "../outcome.js";
import { cardPage } from "../pages/shell.js";
import { rename, urlOf } from "../routes.js";
import { cameraControls } from "./camera.js";
import { compare, differencePanel } from "./difference.js";
import { Finder } from "./finder.js";
import { Inspector } from "./inspector.js";
import { Transport } from "./transport.js";

// Browsers limit how often the address may change, and a scrub would exceed that.
const RENAME_MS = 200;

/**
 * @param {Pick<App, "games" | "signal"> & Partial<App>} app Without `create` and `view`, it only shows.
 * @param {Replay} replay
 * @param {Record<string, string>} source The part of the address that names the recording.
 * @param {{tick?: string, of?: string, as?: string}} moment `of` is the fingerprint of the file that the tick was chosen in, and
 *   `as` a seat or `public`.
 * @param {(string | null)[]} [players] By seat, where they are known.
 */
export async function viewerPage(app, replay, source, moment, players = []) {
  const { header, difference, cut, fault } = replay.run;
  const look = await lookOf(app.games, header);
  app.signal.throwIfAborted();
  const { game } = look;
  const finder = new Finder(replay, (tick) => transport.seek(tick));
  const views = viewSwitch(replay, moment.as, players, () => {
    finder.search();
    rename(addressOf(Math.floor(transport.tick)));
  });
  const screens = [
    ...(replay.recorded ? [screen(look, replay, () => replay.recorded ?? replay.actual, difference, "recorded")] : []),
    screen(look, replay, () => replay.actual, replay.recorded && difference, "actual"),
  ];
  const inspector = new Inspector(replay);
  // A stored session only grows, but a file may be edited, and then its first difference matters more.
  const addressOf = (/** @type {number} */ tick) => ({ ...source, tick, ...(views.choice.value && { as: views.choice.value }), ...(!source.replay && { of: replay.fingerprint }) });

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let renaming;
  const transport = new Transport(replay, (tick) => {
    clearTimeout(renaming);
    renaming = setTimeout(() => app.signal.aborted || rename(addressOf(tick)), RENAME_MS);
  });
  const chosen = (moment.of ?? replay.fingerprint) === replay.fingerprint ? Number(moment.tick ?? NaN) : NaN;
  const opening = Number.isFinite(chosen) ? Math.floor(chosen) : difference?.tick;
  if (opening === undefined) transport.toggle();
  else transport.seek(opening);
  addEventListener("keydown", (event) => transport.handleKey(event), { signal: app.signal });
  keepKeys(app.signal);

  const camera = cameraControls(screens.map((one) => one.stage));
  const { stage } = screens[screens.length - 1];
  stage.element.onclick = (event) => {
    const piece = stage.pieceAt(event, replay.actual.at(transport.tick));
    if (piece) finder.search(`#${piece.id}`);
    if (piece) finder.element.scrollIntoView({ block: "nearest" });
  };
  animate(app.signal, (time) => {
    transport.advance(time);
    for (const { draw } of screens) draw(transport.tick);
    inspector.update(transport.tick);
  });
  document.title = `${game.title} replay · Gridstep`;
  // For a developer at the browser's console.
  Object.assign(window, { gridstep: { replay, transport, stage } });

  const shownTick = () => Math.floor(transport.tick);
  const share = button("Link", () => showDialog("Link to this moment", linkField(`Tick ${shownTick()}`, urlOf(addressOf(shownTick())))));
  const side = el(
    "aside",
    {},
    fault && el("p", "panel problem", `The rules failed: ${fault}`),
    cut && el("p", "panel warning", "The file has no end line, so it may have been cut short."),
    difference && differencePanel(replay, difference, () => transport.seek(difference.tick)),
    tools(app, replay, source, shownTick),
    views.element,
    finder.element,
    el("div", "huds", ...screens.map(({ stats }) => stats)),
    inspector.element,
    about(replay, look, source, players),
  );
  // On a small screen, what differs may lie below the fold.
  requestAnimationFrame(() => side.querySelector("mark")?.scrollIntoView({ block: "nearest" }));
  const boards = el("div", "screens", ...screens.map((one) => one.stage.element), camera);
  return el(
    "div",
    "page fixed",
    topBar(`${game.title} replay`, share, app.view && filePicker({ view: app.view }, "Open")),
    el("main", difference ? "viewer differing" : "viewer", boards, side),
    transport.element,
  );
}

/** @param {Partial<App>} app @param {Replay} replay @param {Record<string, string>} source @param {() => number} shownTick */
function tools({ create }, replay, source, shownTick) {
  const { header, end } = replay.run;
  const playOn = async () => {
    const tick = Math.max(0, Math.min(shownTick(), end.result ? end.tick - 1 : end.tick));
    const isStored = source.replay && !replay.run.difference;
    const from = isStored ? { session: source.replay, tick } : { recording: replay.cutAt(tick, false), tick };
    const options = { game: header.game, from, bots: header.seats - 1, device: replay.isOnDevice };
    await create?.(options).catch((error) => {
      const wayOn = "This is more than the server takes at once. Play from an earlier tick, or open the file with `gridstep view`.";
      throw /size limit/.test(error.message) ? new Error(wayOn) : error;
    });
  };
  return el(
    "div",
    "tools",
    create && action("Play from here", playOn),
    button("Save as a test", () => save(`${header.game}-tick-${shownTick()}.jsonl`, new Blob([replay.cutAt(shownTick(), true)]))),
    button("Download", () => save(source.file ?? `${header.game}-${source.replay ?? "recording"}.jsonl`, replay.file)),
  );
}

/** @param {Replay} replay @param {Look} look @param {Record<string, string>} source @param {(string | null)[]} players */
function about({ run: { header, end }, file }, look, source, players) {
  const outcome = end.result && outcomeOf(end.result, look, header.seats, { seat: null, players, info: {} });
  const name = source.file ?? (file instanceof File ? file.name : undefined);
  return el(
    "p",
    "about",
    el("b", {}, outcome ? `${outcome.caption}: ${outcome.headline}` : "It has not ended"),
    el("br"),
    ...players.flatMap((player, seat) => (player ? [`Player ${seat + 1}: `, el("bdi", {}, player), el("br")] : [])),
    ...(source.replay ? ["Session ", el("code", {}, source.replay), " · "] : name ? [el("code", {}, name), " · "] : []),
    "Seed ",
    el("code", {}, header.seed),
    ` · rules ${header.rules}`,
  );
}

/** @param {Replay} replay @param {string | undefined} chosen @param {(string | null)[]} players @param {() => void} onChange */
function viewSwitch(replay, chosen, players, onChange) {
  const { run } = replay;
  const views = (run.views ?? []).map(({ seat }) =>
    el("option", { value: `${seat ?? "public"}` }, seat === null ? "Spectators" : seatName(seat, { seat: null, players, info: {} })));
  const choice = el("select", { name: "view" }, el("option", { value: "" }, "The whole truth"), ...views);
  const show = () => replay.show(run.views?.[choice.selectedIndex - 1] ?? run);
  choice.onchange = () => (show(), onChange());
  if (views.some(({ value }) => value === chosen)) choice.value = String(chosen);
  if (choice.value) show();
  return { choice, element: run.views && el("label", "field", el("span", "caption", "View"), choice) };
}

/**
 * @param {Look} look
 * @param {Replay} replay
 * @param {() => Timeline} shown
 * @param {Difference | undefined} difference Given when there are two screens.
 * @param {"recorded" | "actual"} side
 */
function screen(look, replay, shown, difference, side) {
  const stage = new Stage(look, { title: difference ? words(side) : "", seats: replay.run.header.seats });
  const marks = difference ? differingCells(difference, side) : [];
  const hud = new Hud(look, stage.art, replay.run.header.seats);
  return {
    stage,
    stats: el("div", {}, difference && el("span", "caption", words(side)), hud.element),
    draw(/** @type {number} */ tick) {
      const timeline = shown();
      const scene = timeline.at(tick);
      stage.draw(scene, timeline, Math.floor(tick) === difference?.tick ? marks : []);
      hud.update(scene);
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

/** @param {Pick<App, "view">} app @param {string} text */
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
  return cardPage("Open the recording", request, filePicker(app, "Choose the file"));
}
