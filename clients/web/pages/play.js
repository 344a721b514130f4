/** @import { Session } from "../../js/src/index.js" */
/** @import { App } from "../main.js" */
import { TICKS_PER_SECOND } from "../../js/src/index.js";
import { animate, button, el, fill, keepKeys, linkField, messageOf, showDialog, topBar } from "../dom.js";
import { Stage } from "../draw/stage.js";
import { lookOf } from "../games.js";
import { Hud } from "../hud.js";
import { listenToKeys } from "../input/keyboard.js";
import { Pad } from "../input/pad.js";
import { Player } from "../input/player.js";
import { listenToPointer } from "../input/pointer.js";
import { levelName, placeOf } from "../levels.js";
import { absenceOf, awaitsPlayers, seatName } from "../names.js";
import { urlOf } from "../routes.js";
import { Speaker } from "../sound.js";
import { undoButton } from "../undo.js";
import { endCard } from "./end.js";
import { cardPage, link } from "./shell.js";
import { StatusLine } from "./status.js";

// The last move is left in view for a moment before the end screen covers it.
const END_PAUSE_MS = 600;
const MOST_TICKS_AHEAD = 600;

/** @param {App} app @param {Session} session */
export async function playPage(app, session) {
  const { info, seat } = session;
  const look = await lookOf(app.games, info);
  const { game } = look;
  if (session.state.boards.length === 0) return cardPage("The rules went wrong", el("p", {}, "The game has no board."), link("All games", "#", "primary"));
  const place = placeOf(game, info);
  const speaker = new Speaker(look);
  const stage = new Stage(look, { seat, board: seat === null ? null : (info.board ?? 0), table: session, seats: info.seats });
  const hud = new Hud(look, stage.art, info.seats, session);
  const player = seat === null ? null : new Player(session, look);
  const pad = player && new Pad(player);
  const status = new StatusLine(session, player);
  const cover = el("div", "cover");
  const resign = player && button("Resign", () => confirmResign(session));
  app.signal.throwIfAborted();
  document.title = `${game.title} · Gridstep`;
  // For a developer at the browser's console.
  Object.assign(window, { gridstep: { session, stage, speaker } });

  keepKeys(app.signal);
  if (player) {
    listenToKeys(player, app.signal);
    listenToPointer(player, stage);
  }

  const lobby = lobbyCard(session);
  if (info.seats > 1 && awaitsPlayers(session)) cover.append(lobby);
  session.finished().then(
    (ended) => {
      resign?.remove();
      // With `ahead`, the last turn has yet to be drawn.
      const undrawn = Math.min(Math.max(0, ended.tick - session.scene().tick), MOST_TICKS_AHEAD);
      const showEnd = () => {
        if (app.signal.aborted) return;
        fill(cover, endCard(app, session, look, ended));
        if (seat !== null) speaker.play(ended.result.winners?.includes(seat) ? look.data.win_sound : look.data.lose_sound);
      };
      setTimeout(showEnd, END_PAUSE_MS + (1000 * undrawn) / TICKS_PER_SECOND);
    },
    (error) => fill(cover, lostCard(error)),
  );

  animate(app.signal, (time) => {
    const scene = session.scene(time);
    player?.see(scene);
    if (player) stage.main = player.board;
    hud.update(scene);
    pad?.update();
    if (!awaitsPlayers(session)) lobby.remove();
    status.update(scene);
    speaker.follow(session.timeline, scene.tick);
    stage.draw(scene, session.timeline, player?.marks());
  });

  const invite = button("Invite", () => showDialog("Invite", ...invitations(session)));
  const side = el("aside", {}, hud.element, pad?.guide);
  return el(
    "div",
    "page fixed",
    topBar(place < 0 ? game.title : levelName(game, place), speaker.button, undoButton(app, session), !info.contest && !session.isOnDevice && invite, resign),
    el("main", "play", el("div", "table", stage.element, side), status.element, pad?.gestures, pad?.element, cover),
  );
}

/** A game over days has no lobby, so whoever starts one is shown its link once. @param {Session} session */
export function inviteOpponent(session) {
  if (!session.info.move_time || !session.presence.includes("free")) return;
  showDialog("Invite your opponent", el("p", {}, "You can make your move before they come."), ...invitations(session));
}

/** @param {Session} session */
function lobbyCard(session) {
  const seats = el("ol", "seats");
  const list = () =>
    fill(seats, ...session.presence.map((presence, seat) =>
      presence !== "free" ? el("li", {}, seatName(seat, session), el("small", {}, absenceOf(seat, session)))
      : el("li", "free", session.players[seat] ? `Kept for ${seatName(seat, session)}` : "A free seat"),
    ));
  session.on("presence", list);
  list();
  return el("section", "card", el("h2", {}, "Waiting for players"), seats, ...invitations(session));
}

/** @param {Session} session */
function invitations({ id, presence }) {
  return [
    presence.includes("free") && linkField("Invite a player", urlOf({ join: id })),
    linkField("Invite a spectator", urlOf({ watch: id })),
  ];
}

/** @param {Session} session */
function confirmResign(session) {
  const giveUp = () => {
    dialog.close();
    if (session.status !== "closed") session.resign();
  };
  const dialog = showDialog("Resign this game?", button("Give up", giveUp, "primary"));
}

/** @param {Error & {code?: string}} error */
function lostCard(error) {
  // Trying again would go on from a board that the player never saw.
  if (error.code === "rules_mismatch") {
    return el(
      "section",
      "card",
      el("h2", {}, "This game has stopped"),
      el("p", { role: "alert" }, messageOf(error)),
      el("a", { className: "button primary", href: "#" }, "All games"),
    );
  }
  const replaced = error.code === "replaced";
  return el(
    "section",
    "card",
    el("h2", {}, replaced ? "This seat is open in another window" : "Disconnected"),
    !replaced && el("p", { role: "alert" }, messageOf(error)),
    button(replaced ? "Play here" : "Try again", () => location.reload(), "primary"),
  );
}
