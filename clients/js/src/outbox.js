/** @import { Action, InputStatus, Joined } from "./protocol.js" */
import { GridstepError } from "./errors.js";
import { MAX_STEP } from "./protocol.js";

/**
 * @typedef {object} Outcome
 * @property {number} seq
 * @property {"applied" | "rejected" | "unknown"} status It is `unknown` only when the connection
 *   was down for so long that the frame with the answer was skipped.
 * @property {string} [reason]
 * @property {number} tick
 */

/** @typedef {{seq: number, action: Action, held: boolean}} PendingInput */

/**
 * @typedef {object} Entry
 * @property {{type: string, seq?: number, action?: Action, repeat?: boolean, until?: number | "settled"}} message
 * @property {boolean} [sent]
 * @property {boolean} [held]
 * @property {boolean} [resumed] A `settled` step that a lost connection may have cut short.
 * @property {(value: any) => void} [resolve]
 * @property {(error: Error) => void} [reject]
 */

/** A seat's commands, in order, from when they are made until they are answered. */
export class Outbox {
  /** @type {Entry[]} */
  #entries = [];
  #seq = 0;
  /** The last tick that the server has said this seat allowed. */
  #allowed = 0;
  #online = false;
  #send;

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @returns {PendingInput[]} */
  get inputs() {
    return this.#entries.flatMap(({ message: { seq, action }, held = false }) =>
      seq && action ? [{ seq, action, held }] : [],
    );
  }

  /**
   * @param {Action} action
   * @param {boolean} repeat
   * @returns {Promise<Outcome>}
   */
  input(action, repeat) {
    // A copy, since it may be sent later, or again.
    const message = { type: "input", seq: ++this.#seq, action: structuredClone(action) };
    return this.#ask(repeat ? { ...message, repeat } : message);
  }

  /**
   * @param {number | "settled"} until
   * @returns {Promise<number>}
   */
  step(until) {
    return this.#ask({ type: "step", until });
  }

  /** @param {"cancel" | "resign"} type */
  tell(type) {
    this.#entries.push({ message: { type } });
    this.#flush();
  }

  offline() {
    this.#online = false;
  }

  /**
   * Sends again whatever the server didn't get.
   * @param {Joined} joined
   * @param {boolean} skipped Whether frames were missed for good.
   */
  online({ last_seq: received = 0, allowed = 0, snapshot }, skipped) {
    this.#seq = Math.max(this.#seq, received);
    const arrived = (/** @type {Entry} */ entry) => (entry.message.seq ?? Infinity) <= received;
    const lastArrived = this.#entries.map(arrived).lastIndexOf(true);
    let asked = this.#allowed;
    [...this.#entries].forEach((entry, index) => {
      const { type, seq, until } = entry.message;
      if (typeof until === "number") asked = Math.max(asked, until);
      if (until === "settled" && entry.sent && allowed > asked) {
        // It arrived. Sent again as it was, it would allow one tick more.
        Object.assign(entry, { message: { type, until: allowed }, resumed: true });
      }
      if (type === "step" || index > lastArrived) entry.sent = false;
      else if (seq && skipped) this.#finish(entry, { seq, status: "unknown", tick: snapshot.tick });
    });
    this.#allowed = allowed;
    this.#online = true;
    this.#flush();
  }

  /** @param {InputStatus[]} inputs The seat's own, of one frame. @param {number} tick */
  answered(inputs, tick) {
    for (const { seq, status, reason } of inputs) {
      const entry = this.#entries.find(({ message }) => message.seq === seq);
      if (!entry) continue;
      if (status === "held") entry.held = true;
      else this.#finish(entry, { seq, status, ...(reason && { reason }), tick });
    }
    // An input that was passed over got an error, which a lost connection swallowed.
    const latest = inputs.reduce((most, { seq }) => Math.max(most, seq), 0);
    for (const { seq, held } of this.inputs) {
      if (held || seq > latest) continue;
      this.refused(seq, new GridstepError("bad_action", "the server refused this input"));
    }
  }

  /** @param {number} tick @param {number} busy */
  stepped(tick, busy) {
    const steps = this.#entries.filter(({ message }) => message.type === "step");
    // Steps are answered in the order of their ticks, and by the session's end.
    const entry =
      steps.find(({ message, sent }) => sent && Number(message.until) <= tick) ?? steps[0];
    if (!entry) return;
    this.#allowed = Math.max(this.#allowed, tick);
    if (entry.resumed && (busy > 0 || this.#entries.some(({ held }) => held))) {
      const message = { type: "step", until: "settled" };
      Object.assign(entry, { message, resumed: false, sent: false });
    } else {
      this.#finish(entry, tick);
    }
    this.#flush();
  }

  /**
   * @param {number | undefined} seq
   * @param {Error} error
   * @returns {boolean} Whether the error was about one of the inputs.
   */
  refused(seq, error) {
    const entry = this.#entries.find(({ message }) => seq && message.seq === seq);
    if (entry) this.#fail(entry, error);
    return entry !== undefined;
  }

  /** @param {number} tick */
  ended(tick) {
    for (const { message, resolve } of this.#entries.splice(0)) {
      const { seq } = message;
      resolve?.(seq ? { seq, status: "rejected", reason: "ended", tick } : tick);
    }
  }

  /** @param {Error} error */
  abandon(error) {
    for (const { reject } of this.#entries.splice(0)) reject?.(error);
  }

  /**
   * @param {Entry["message"]} message
   * @returns {Promise<any>}
   */
  #ask(message) {
    return new Promise((resolve, reject) => {
      this.#entries.push({ message, resolve, reject });
      this.#flush();
    });
  }

  // Nothing passes a `settled` step. The server would make it wait anyway, and with only one under
  // way, a reconnect can tell whether that one arrived.
  #flush() {
    if (!this.#online) return;
    let allowed = this.#allowed;
    for (const entry of [...this.#entries]) {
      const { until } = entry.message;
      if (typeof until === "number" && until > allowed + MAX_STEP) {
        // The server's own refusal wouldn't say which step it means.
        const limit = `a step reaches at most ${MAX_STEP} ticks past tick ${allowed}`;
        this.#fail(entry, new GridstepError("bad_message", `${limit}, not ${until}`));
        continue;
      }
      if (typeof until === "number") allowed = Math.max(allowed, until);
      if (!entry.sent) this.#send(entry.message);
      entry.sent = true;
      if (until === "settled" || entry.resumed) break;
    }
    this.#dropSpentCancels();
  }

  // A cancel is never acknowledged, but matters only while an input before it is unanswered.
  #dropSpentCancels() {
    while (this.#entries[0]?.sent && this.#entries[0].message.type === "cancel") {
      this.#entries.shift();
    }
  }

  /** @param {Entry} entry @param {unknown} value */
  #finish(entry, value) {
    this.#entries.splice(this.#entries.indexOf(entry), 1);
    this.#dropSpentCancels();
    entry.resolve?.(value);
  }

  /** @param {Entry} entry @param {Error} error */
  #fail(entry, error) {
    entry.reject?.(error);
    this.#finish(entry, undefined);
  }
}
