/** @import { Timeline } from "../../js/src/index.js" */
/** @import { Mark } from "../draw/stage.js" */
/** @import { App } from "../main.js" */
/** @import { Difference, Replay } from "./replay.js" */
import { action, animate, button, el, keepKeys, linkField, save, showDialog, topBar, words } from "../dom.js";
import { Stage } from "../draw/stage.js";
import { Hud } from "../hud.js";
import { gameNamed, Look } from "../look.js";
import { seatName } from "../names.js";
import { outcomeOf } from "../outcome.js";
import { cardPage } from "../pages/shell.js";
import { rename, urlOf } from "../routes.js";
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
 * @param {{tick?: string, of?: string}} moment `of` is the fingerprint of the file that the tick was chosen in.
 */
export function viewerPage(app, replay, source, moment) {
  const { header, difference, cut, fault } = replay.run;
  const game = gameNamed(app.games, header.game);
  const look = new Look(game, header.config);
  const screens = [
    ...(replay.recorded ? [screen(look, replay, () => replay.recorded ?? replay.actual, difference, "recorded")] : []),
    screen(look, replay, () => replay.actual, replay.recorded && difference, "actual"),
  ];
  const inspector = new Inspector(replay);
  // A stored session only grows, but a file may be edited, and then its first difference matters more.
  const addressOf = (/** @type {number} */ tick) => ({ ...source, tick, ...(!source.replay && { of: replay.fingerprint }) });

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

  const finder = new Finder(replay, (tick) => transport.seek(tick));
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
    difference && differencePanel(difference, () => transport.seek(difference.tick)),
    tools(app, replay, source, shownTick),
    viewSwitch(replay),
    finder.element,
    el("div", "huds", ...screens.map(({ stats }) => stats)),
    inspector.element,
    about(replay, look, source),
  );
  // On a small screen, what differs may lie below the fold.
  requestAnimationFrame(() => side.querySelector("mark")?.scrollIntoView({ block: "nearest" }));
  const boards = el("div", "screens", ...screens.map((one) => one.stage.element));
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
    const from = source.replay && !replay.run.difference ? { session: source.replay, tick } : { recording: replay.cutAt(tick, false), tick };
    await create?.({ game: header.game, from, bots: header.seats - 1 });
  };
  return el(
    "div",
    "tools",
    create && action("Play from here", playOn),
    button("Save as a test", () => save(`${header.game}-tick-${shownTick()}.jsonl`, new Blob([replay.cutAt(shownTick(), true)]))),
    button("Download", () => save(source.file ?? `${header.game}-${source.replay ?? "recording"}.jsonl`, replay.file)),
  );
}

/** @param {Replay} replay @param {Look} look @param {Record<string, string>} source */
function about({ run: { header, end }, file }, look, source) {
  const outcome = end.result && outcomeOf(end.result, look, header.seats);
  const name = source.file ?? (file instanceof File ? file.name : undefined);
  return el(
    "p",
    "about",
    el("b", {}, outcome ? `${outcome.caption}: ${outcome.headline}` : "It has not ended"),
    el("br"),
    ...(source.replay ? ["Session ", el("code", {}, source.replay), " · "] : name ? [el("code", {}, name), " · "] : []),
    "Seed ",
    el("code", {}, header.seed),
    ` · rules ${header.rules}`,
  );
}

/** @param {Replay} replay */
function viewSwitch(replay) {
  const { run } = replay;
  if (!run.views) return null;
  const streams = [run, ...run.views];
  const names = ["The whole truth", ...run.views.map(({ seat }) => (seat === null ? "Spectators" : seatName(seat)))];
  const choice = el("select", { name: "view" }, ...names.map((name) => el("option", {}, name)));
  choice.onchange = () => replay.show(streams[choice.selectedIndex]);
  return el("label", "field", el("span", "caption", "View"), choice);
}

/**
 * @param {Look} look
 * @param {Replay} replay
 * @param {() => Timeline} shown
 * @param {Difference | undefined} difference Given when there are two screens.
 * @param {"recorded" | "actual"} side
 */
function screen(look, replay, shown, difference, side) {
  const stage = new Stage(look, { title: difference ? words(side) : "" });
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
