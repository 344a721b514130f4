/** @import { LinkOptions } from "./link.js" */
/** @import { Preview } from "./previews.js" */
/** @import { Action, Ended, Frame, InputStatus, Joined, Presence, Snapshot } from "./protocol.js" */
import { Playhead } from "./clock.js";
import { GridstepError } from "./errors.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Previews, requirePreviews } from "./previews.js";
import { TICKS_PER_SECOND } from "./protocol.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("./outbox.js").Outcome} Outcome */
/** @typedef {"connected" | "reconnecting" | "ended" | "closed"} Status */

/**
 * @typedef {object} SessionEvents
 * @property {Frame} frame After it was applied to `state`.
 * @property {InputStatus} input A status of one of this seat's inputs, later plays too. The backend's have a `seq` below 0.
 * @property {Snapshot} snapshot `state` was replaced.
 * @property {Status} status
 * @property {undefined} queued Before a match.
 * @property {Presence} presence
 * @property {Ended} ended
 * @property {GridstepError} error One that no promise reports.
 */

const REPLACED = 4001;
// How long a join may still be on its way after its connection was given up.
const STRAY_JOIN_MS = 30_000;
// How long a first request that got no answer is sent again.
const REPEAT_MS = 30_000;
const HISTORY = 10 * TICKS_PER_SECOND;
const PASSING_ERRORS = ["server_full", "rate_limited"];

/** A seat in a session, or a spectator's view of one. `Client` makes them. */
export class Session {
  /** @type {Status} */
  status = "reconnecting";
  /** The latest tick that the server has told of. With `ahead`, it may not have been drawn yet. */
  tick = 0;
  /** @type {Ended | undefined} Set once the session is over. */
  ended;
  /** @type {Presence} */
  presence = [];
  /** @type {(string | null)[]} By seat, where the server knows them. */
  players = [];
  /** @type {(string | null)[]} By seat, what the players' tokens call them. */
  names = [];
  /** @type {number[]} The seats that no longer play. */
  out = [];
  /** @type {number[]} Those of them that have given up. */
  resigned = [];
  /** @type {number | null} The tick in which the turn times out. */
  deadline = null;
  /** @type {string | null} When that is, on the correspondence clock. */
  deadlineAt = null;
  /** @type {Joined | undefined} */
  #joined;
  /** @type {Timeline | undefined} */
  #timeline;
  #playhead = new Playhead();
  #previews = new Previews();
  #link;
  #outbox = new Outbox((message) => this.#link.send(message));
  /** @type {[keyof SessionEvents, (value: any) => void][]} */
  #listeners = [];
  #failures = 0;
  #awaitsSnapshot = false;
  #awaitsJoined = false;
  /** Until when the first request is sent again. One that never left fails at once. */
  #repeatsUntil = 0;
  /** @type {number[]} When each join that got no answer was given up. */
  #strayJoins = [];
  #closedBy = new GridstepError("closed", "the session was left");

  /**
   * Use `Client`'s `create`, `match`, `join` or `watch`.
   * @param {LinkOptions} options
   * @param {Record<string, unknown>} request
   */
  constructor(options, request) {
    /** Whether the rules run here, and not on a server. */
    this.isOnDevice = Boolean(options.dial);
    this.#link = new Link(options, {
      // A seat's token is proof enough, so a game outlasts a login service that is away.
      needsToken: () => !this.#joined?.token && !request.token,
      opened: (auth) => {
        const message = this.#joined ? this.#rejoinRequest() : request;
        this.#link.send({ ...message, auth });
        this.#awaitsJoined = true;
        this.#repeatsUntil ||= performance.now() + REPEAT_MS;
      },
      received: (message) => this.#receive(message),
      lost: (code, error) => this.#lose(code, error ?? new GridstepError("unreachable", `can't reach ${options.url}`)),
    });
    this.#link.open();
  }

  /** The server's `joined` message: game, config, seats, clock and so on. */
  get info() {
    return /** @type {Joined} */ (this.#joined);
  }
  get id() {
    return this.info.session;
  }
  /** Null for a spectator. */
  get seat() {
    return this.info.seat;
  }
  get token() {
    return this.info.token;
  }
  get timeline() {
    return /** @type {Timeline} */ (this.#timeline);
  }
  /** The boards and stats after the latest frame. */
  get state() {
    return this.timeline.state;
  }
  /** The server hasn't answered for a second or two. If that goes on, the session reconnects. */
  get isStalled() {
    return this.status === "connected" && this.#link.isStalled;
  }
  /** The inputs that have no outcome yet, oldest first. */
  get pending() {
    return this.#outbox.inputs;
  }

  /**
   * @template {keyof SessionEvents} Name
   * @param {Name} name
   * @param {(value: SessionEvents[Name]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    /** @type {[Name, typeof listener]} */
    const entry = [name, listener];
    this.#listeners = [...this.#listeners, entry];
    return () => void (this.#listeners = this.#listeners.filter((other) => other !== entry));
  }

  /**
   * Resolves once the input is applied or rejected. On the lockstep clock that takes a `step`.
   * @param {Action} action
   * @param {{repeat?: boolean, preview?: Preview[]}} [options] `scene` starts the events of `preview` at once.
   * @returns {Promise<Outcome>}
   */
  async input(action, { repeat = false, preview = [] } = {}) {
    this.#requireSeat();
    requirePreviews(preview);
    const outcome = this.#outbox.input(action, repeat);
    if (preview.length > 0) {
      const [{ seq }] = this.pending.slice(-1);
      this.#previews.start(seq, preview, this.state, performance.now());
      const withdraw = () => this.#previews.withdraw(seq, performance.now());
      outcome.then(withdraw, withdraw);
    }
    if (this.ended) this.#outbox.ended(this.ended.tick);
    return outcome;
  }

  /**
   * Lets a lockstep session run, and resolves with the tick reached.
   * @param {number | "settled"} [until]
   * @returns {Promise<number>}
   */
  async step(until = "settled") {
    this.#requireSeat();
    if (this.info.clock !== "lockstep") {
      throw new GridstepError("not_allowed", 'step needs a session with clock: "lockstep"');
    }
    if (until === "settled" && this.#people() > 1) {
      throw new GridstepError("not_allowed", "with several seats, step needs a tick");
    }
    if (until !== "settled" && !(Number.isInteger(until) && until >= 0)) {
      throw new GridstepError("bad_message", `step needs a tick or "settled", not ${until}`);
    }
    return this.ended ? this.ended.tick : this.#outbox.step(until);
  }

  /**
   * An input and, on the lockstep clock, the step that plays it out.
   * @param {Action} action
   * @returns {Promise<Outcome>}
   */
  async play(action) {
    if (this.info.clock !== "lockstep") return this.input(action);
    if (this.#people() > 1) {
      throw new GridstepError("not_allowed", "with several seats, use input and step(tick)");
    }
    const [outcome] = await Promise.all([this.input(action), this.step()]);
    return outcome;
  }

  /** Drops this seat's held and repeating input. */
  cancel() {
    this.#requireSeat();
    this.#outbox.tell("cancel");
  }

  resign() {
    this.#requireSeat();
    this.#outbox.tell("resign");
  }

  /** Disconnects. The seat stays this token's. */
  leave() {
    if (!this.ended && this.status !== "closed") this.#close(this.#closedBy);
  }

  /**
   * Resolves when the session is over, and rejects if it is left or lost before that.
   * @returns {Promise<Ended>}
   */
  finished() {
    return new Promise((resolve, reject) => {
      const check = () => {
        if (this.ended) resolve(this.ended);
        else if (this.status === "closed") reject(this.#closedBy);
      };
      this.on("status", check);
      check();
    });
  }

  /**
   * What to draw now. Call it once for each animation frame.
   * @param {number} [time] As from `performance.now()`.
   */
  scene(time = performance.now()) {
    const { timeline } = this;
    const isOverDays = this.info.clock === "correspondence";
    const tick = isOverDays ? this.#playhead.follow(time, timeline, this.#horizon()) : this.#playhead.at(time, this.#horizon());
    return this.#previews.apply(timeline.at(tick), time);
  }

  // What follows the running events is not known yet, so drawing waits for it where they end.
  #horizon() {
    const ends = [...this.state.motions.values()].map((motion) => motion.end);
    const lastEnd = ends.reduce((a, b) => Math.max(a, b), this.tick);
    if (this.ended) return lastEnd + TICKS_PER_SECOND * 2;
    if (this.info.clock !== "realtime") return this.tick;
    return this.status !== "connected" || lastEnd > this.tick ? lastEnd : Infinity;
  }

  #people() {
    return this.info.seats - (this.info.bots?.length ?? 0);
  }

  #requireSeat() {
    if (this.status === "closed") throw this.#closedBy;
    if (this.seat === null) throw new GridstepError("not_allowed", "a spectator can't play");
  }

  #rejoinRequest() {
    const who = this.seat === null ? { spectate: true } : { token: this.token };
    return { type: "join", session: this.id, ...who, after: this.tick };
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "queued") return this.#wait();
    if (message.type === "pong" && !this.#joined) return;
    this.#awaitsJoined = false;
    if (message.type === "joined") return this.#join(message);
    if (message.type === "error") return this.#refuse(message);
    if (this.status !== "connected") return;
    switch (message.type) {
      case "frame":
        return this.#applyFrame(message);
      case "pong":
        // Only this shows that the missed frames all came: a busy server may hang up among them.
        this.#failures = 0;
        return this.#reach(message.tick, true);
      case "stepped":
        this.#reach(message.tick, true);
        return this.#outbox.stepped(message.tick, this.state.busy);
      case "snapshot":
        return this.#takeSnapshot(message.snapshot);
      case "presence":
        return this.#setPresence(message);
      case "deadline":
        [this.deadline, this.deadlineAt] = [message.tick, message.deadline_at ?? null];
        return;
      case "ended":
        return this.#end(message);
    }
  }

  #wait() {
    this.#repeatsUntil = Infinity;
    this.#failures = 0;
    this.#emit("queued", undefined);
  }

  /** @param {Joined} joined */
  #join(joined) {
    const { snapshot } = joined;
    // One of a later tick stands for frames that were skipped, so there is nothing to compare.
    const resumed = this.#joined && snapshot.tick <= this.tick;
    if (resumed && !this.#continuesWith(snapshot)) return this.#failOnMismatch(snapshot);
    this.#joined = { ...joined, token: joined.token ?? this.#joined?.token };
    if (!resumed || this.#awaitsSnapshot) this.#replaceState(snapshot);
    // The server's clock may have stood still meanwhile, so drawing waits to hear where that is.
    if (resumed) this.#playhead.pause();
    if (resumed) this.#link.send({ type: "ping" });
    if (joined.now !== undefined && (joined.now > 0 || joined.seats === 1)) this.#playhead.observe(joined.now, performance.now());
    this.#outbox.online(joined, !resumed);
    [this.deadline, this.deadlineAt] = [joined.deadline ?? null, joined.deadline_at ?? null];
    this.#setPresence(joined);
    this.#setStatus("connected");
  }

  /** @param {Snapshot} snapshot An answer, so every frame up to its tick has come before it. */
  #takeSnapshot(snapshot) {
    if (this.#continuesWith(snapshot)) this.#replaceState(snapshot);
    else this.#failOnMismatch(snapshot);
  }

  /** @param {Snapshot} snapshot */
  #continuesWith({ tick, hash }) {
    return tick >= this.tick && hash === this.state.hash;
  }

  /** @param {Snapshot} snapshot */
  #failOnMismatch({ tick, hash }) {
    const message =
      `the server now plays this session differently: it has the hash ${hash} at tick ${tick}, ` +
      `but the frames that it sent led to ${this.state.hash} at tick ${this.tick}`;
    this.#fail(new GridstepError("rules_mismatch", message));
  }

  /** @param {Snapshot} snapshot */
  #replaceState(snapshot) {
    this.#timeline ??= new Timeline(snapshot, { history: HISTORY });
    this.#timeline.reset(snapshot);
    this.#previews.clear();
    this.#awaitsSnapshot = false;
    this.#playhead = new Playhead(snapshot.tick);
    this.tick = snapshot.tick;
    this.#reach(snapshot.tick, !this.info.ahead);
    this.#emit("snapshot", snapshot);
  }

  /** @param {Frame} frame */
  #applyFrame(frame) {
    // The wait for this frame is no time to catch up on, even if nothing was drawn meanwhile.
    if (this.info.clock === "correspondence") this.#playhead.follow(performance.now(), this.timeline, this.tick);
    if (!this.timeline.push(frame) && !this.#awaitsSnapshot) {
      this.#awaitsSnapshot = true;
      this.#link.send({ type: "snapshot" });
    }
    // Any frame may come ahead of its time, except one that judges an input.
    this.#reach(frame.tick, !this.info.ahead || (Boolean(frame.inputs) && frame.tick > Number(this.info.now)));
    this.#previews.follow(frame, this.seat, performance.now());
    const own = (frame.inputs ?? []).filter((input) => input.seat === this.seat);
    if (own.length > 0) this.#outbox.answered(own, frame.tick);
    for (const input of own) this.#emit("input", input);
    this.#emit("frame", frame);
  }

  /** @param {number} tick @param {boolean} isPresent Whether the server's clock has just reached it. */
  #reach(tick, isPresent) {
    this.tick = Math.max(this.tick, tick);
    // With several seats, the clock stands at 0 until the last is taken.
    if (isPresent && (this.tick > 0 || this.info.seats === 1))
      this.#playhead.observe(this.info.ahead ? tick : this.tick, performance.now());
  }

  /** @param {Ended} ended */
  #end(ended) {
    this.ended = ended;
    this.tick = ended.tick;
    this.#link.close();
    this.#outbox.ended(ended.tick);
    this.#setStatus("ended");
    this.#emit("ended", ended);
  }

  /** @param {{code: string, message: string, seq?: number}} refusal */
  #refuse({ code, message, seq }) {
    const error = new GridstepError(code, message);
    if (this.status === "connected") {
      if (!this.#outbox.refused(seq, error)) this.#emit("error", error);
    } else if (PASSING_ERRORS.includes(code) && (this.#joined || this.#isRepeating())) {
      this.#link.retry(this.#failures++);
    } else {
      this.#fail(error);
    }
  }

  #isRepeating() {
    const hasTried = this.#failures > 0 || this.#repeatsUntil === Infinity;
    return hasTried && performance.now() < this.#repeatsUntil;
  }

  /** @param {number} code @param {GridstepError} error What a first request fails with. */
  #lose(code, error) {
    const now = performance.now();
    if (!this.#joined && now >= this.#repeatsUntil) return this.#fail(error);
    this.#strayJoins = this.#strayJoins.filter((time) => now - time < STRAY_JOIN_MS);
    if (this.#awaitsJoined && (this.#joined || code !== REPLACED)) this.#strayJoins.push(now);
    this.#awaitsJoined = false;
    // One of our own joins may arrive late and take the seat. Each can do so once.
    if (code === REPLACED && this.#strayJoins.shift() === undefined) {
      return this.#fail(new GridstepError("replaced", "a newer connection has taken this seat"));
    }
    this.#outbox.offline();
    this.#link.retry(this.#failures++);
    this.#setStatus("reconnecting");
  }

  /** @param {GridstepError} error */
  #fail(error) {
    this.#close(error);
    this.#emit("error", error);
  }

  /** @param {GridstepError} error */
  #close(error) {
    this.#closedBy = error;
    this.#link.close();
    this.#playhead.pause();
    this.#outbox.abandon(error);
    this.#setStatus("closed");
  }

  /** @param {Pick<Joined, "presence" | "players" | "names" | "out" | "resigned">} seats */
  #setPresence({ presence, players = [], names = [], out = [], resigned = [] }) {
    Object.assign(this, { presence, players, names, out, resigned });
    this.#emit("presence", presence);
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.#emit("status", status);
  }

  /**
   * @template {keyof SessionEvents} Name
   * @param {Name} name
   * @param {SessionEvents[Name]} value
   */
  #emit(name, value) {
    for (const [wanted, listener] of this.#listeners) if (wanted === name) listener(value);
  }
}
