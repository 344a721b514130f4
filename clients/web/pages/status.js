// The line under the board.
/** @import { Frame, Scene, Session } from "../../js/src/index.js" */
/** @import { Player } from "../input/player.js" */
import { TICKS_PER_SECOND } from "../../js/src/index.js";
import { el, messageOf, setText, timeLeftText } from "../dom.js";
import { absenceOf, seatName } from "../names.js";

const NEWS_TICKS = 4 * TICKS_PER_SECOND;
const FAILURE_MS = 1500;
const ABSENCES = new Map([
  ["resigned", "has resigned"],
  ["out", "is out"],
  ["away", "has left, and may come back"],
  ["", "is here"],
]);

export class StatusLine {
  element = el("p", { className: "status", role: "status" });
  #session;
  #player;
  #absences;
  #failure = { text: "", until: 0 };
  #news = { text: "", tick: -Infinity };
  /** @type {Frame[]} Those of this seat's latest turn. */
  #ownTurn = [];

  /** @param {Session} session @param {Player | null} player */
  constructor(session, player) {
    this.#session = session;
    this.#player = player;
    this.#absences = session.presence.map((_, seat) => absenceOf(seat, session));
    session.on("presence", () => this.#notePresence());
    session.on("error", (error) => (this.#failure = { text: messageOf(error), until: performance.now() + FAILURE_MS }));
    session.on("frame", (frame) => this.#noteFrame(frame));
  }

  /** @param {Scene} scene */
  update(scene) {
    const { text, tone } = this.#statusOf(scene);
    setText(this.element, text);
    this.element.dataset.tone = tone;
  }

  #notePresence() {
    const session = this.#session;
    session.presence.forEach((_, seat) => {
      const absence = absenceOf(seat, session);
      if (absence === this.#absences[seat] || (seat === session.seat && !absence)) return;
      this.#absences[seat] = absence;
      // Over days, being away is the rule.
      if (session.deadlineAt && (absence === "away" || !absence)) return;
      const text = seat === session.seat ? "You are out of the game" : `${seatName(seat, session)} ${ABSENCES.get(absence)}`;
      this.#news = { text, tick: session.scene().tick };
    });
  }

  // A swap that only goes there and back would otherwise cost the turn without a word.
  /** @param {Frame} frame */
  #noteFrame(frame) {
    const isOwn = frame.inputs?.some(({ seat, status }) => seat === this.#session.seat && status === "applied");
    if (isOwn && this.#ownTurn.length === 0) this.#ownTurn = [frame];
    else if (this.#ownTurn.length > 0) this.#ownTurn.push(frame);
    if (frame.busy > 0 && frame.stats?.turn === undefined) return;
    const events = this.#ownTurn.splice(0).flatMap((one) => (one === frame ? [] : one.events));
    const wentBack = events.length === 2 && events.every(({ kind }) => kind === "swap");
    if (wentBack && frame.stats?.turn !== undefined) this.#news = { text: "That swap made nothing, and the turn has passed", tick: frame.tick };
  }

  /** @param {Scene} scene */
  #statusOf({ stats: { turn }, tick }) {
    const session = this.#session;
    const notice = this.#player?.notice();
    if (session.status === "reconnecting") {
      return { text: `Connection lost. Reconnecting… ${notice?.text ?? ""}`, tone: "waiting" };
    }
    if (session.status !== "connected") return { text: "", tone: "" };
    if (session.isStalled) return { text: "The connection is slow. Waiting for the server…", tone: "waiting" };
    if (performance.now() < this.#failure.until) return { text: this.#failure.text, tone: "wrong" };
    if (notice) return notice;

    const age = tick - this.#news.tick;
    const seconds = session.deadline === null ? 0 : Math.ceil(Math.min(session.deadline - tick, session.info.turn_timeout ?? 0) / TICKS_PER_SECOND);
    const isOwn = this.#player && (turn === "all" || turn === session.seat);
    const whose = turn === "all" ? "Everybody plays" : isOwn ? "Your turn" : typeof turn === "number" && `${seatName(turn, session)}'s turn`;
    const news = age >= 0 && age < NEWS_TICKS && this.#news.text;
    const parts = [news, !this.#player && "Watching", whose, seconds > 0 && `${seconds} s`, session.deadlineAt && timeLeftText(session.deadlineAt)];
    return { text: parts.filter(Boolean).join(" · "), tone: isOwn ? "good" : news ? "waiting" : "" };
  }
}
