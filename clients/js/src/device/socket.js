/** @import { Result } from "../protocol.js" */
/** @import { Host } from "./types.js" */

/**
 * Where a host's log goes. Each call may fail, and is then made again.
 * @typedef {object} Keeper
 * @property {(line: string, messages: string[]) => Promise<boolean>} add False if another tab has the session.
 * @property {(result: Result) => Promise<void>} end
 * @property {() => Promise<unknown>} makeRoom
 */

const [OPEN, CLOSED] = [1, 3];
const [INTERNAL_ERROR, REPLACED] = [1011, 4001];
const RETRY_MS = 1000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** @param {string} message @param {string} type */
const isOfType = (message, type) => message.startsWith(`{"type":"${type}"`);

/** Stands in for a WebSocket, with a host on this device at its other end. As on a server, nothing is shown before it is stored. */
export class DeviceSocket {
  readyState = OPEN;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event: {code: number}) => void) | null} */
  onclose = null;
  /** @type {string[]} */
  #inbox = [];
  #wake = () => {};
  #isStoring = true;
  #hasJoined = false;

  /** @param {(request: any) => Promise<{host: Host, keeper: Keeper, request: object}>} open For the first message. */
  constructor(open) {
    queueMicrotask(() => {
      this.onopen?.();
      this.#serve(open);
    });
  }

  /** @param {string} message */
  send(message) {
    // The client must not take slow storage for a lost connection.
    if (this.#isStoring && isOfType(message, "ping")) return this.#deliver('{"type":"storing"}');
    this.#inbox.push(message);
    this.#wake();
  }

  /** What has been sent is still played, and kept. */
  close() {
    if (this.readyState === OPEN) this.send('{"type":"leave"}');
    this.readyState = CLOSED;
  }

  /** @param {ConstructorParameters<typeof DeviceSocket>[0]} open */
  async #serve(open) {
    /** @type {Host | undefined} */
    let host;
    let code = REPLACED;
    try {
      await this.#rest(-1);
      if (this.readyState === CLOSED) return;
      const opened = await open(JSON.parse(this.#inbox[0]));
      this.#inbox[0] = JSON.stringify(opened.request);
      await this.#run((host = opened.host), opened.keeper);
    } catch (error) {
      this.#tell(error);
      code = INTERNAL_ERROR;
    }
    host?.free();
    this.readyState = CLOSED;
    this.onclose?.({ code });
  }

  /** Until it is closed and at rest, or another tab has the session. @param {Host} host @param {Keeper} keeper */
  async #run(host, keeper) {
    for (;;) {
      const inbox = this.#inbox.splice(0);
      for (const message of inbox) host.send(message);
      const { wait, log, messages } = host.run();
      const due = performance.now() + wait;

      this.#isStoring = true;
      const isPinged = inbox.some((message) => isOfType(message, "ping"));
      if ((log || isPinged) && !(await this.#persist(() => keeper.add(log, messages), keeper))) return;
      const ended = messages.find((message) => isOfType(message, "ended"));
      if (ended) await this.#persist(() => keeper.end(JSON.parse(ended).result), keeper);
      this.#isStoring = false;

      for (const message of messages) {
        this.#deliver(message);
        if (!isOfType(message, "joined")) continue;
        this.#hasJoined = true;
        await sleep(0); // Whoever awaits the session can then listen before the first frame.
      }
      if (wait < 0 && this.readyState === CLOSED && this.#inbox.length === 0) return;
      await this.#rest(wait < 0 ? wait : Math.max(0, due - performance.now()));
    }
  }

  /**
   * The game stands still until it has worked.
   * @template Value
   * @param {() => Promise<Value>} store
   * @param {Keeper} keeper
   */
  async #persist(store, keeper) {
    for (let failures = 0; ; failures++) {
      try {
        return await store();
      } catch (error) {
        if (failures > 0 && (!this.#hasJoined || this.readyState === CLOSED)) throw error;
        if (failures > 0) this.#tell(error);
        await (failures > 0 ? sleep(RETRY_MS) : keeper.makeRoom().catch(() => {}));
      }
    }
  }

  /** Until a message comes. @param {number} milliseconds Or -1 for no limit. @returns {Promise<void> | undefined} */
  #rest(milliseconds) {
    if (this.#inbox.length > 0) return undefined;
    return new Promise((resolve) => {
      const timer = milliseconds < 0 ? undefined : setTimeout(resolve, Math.ceil(milliseconds));
      this.#wake = () => (clearTimeout(timer), resolve());
    });
  }

  /** @param {any} error */
  #tell({ code, message }) {
    this.#deliver(JSON.stringify({ type: "error", code: typeof code === "string" ? code : "bad_message", message }));
  }

  /** @param {string} data */
  #deliver(data) {
    try {
      this.onmessage?.({ data });
    } catch (error) {
      // A mistake in one of the app's listeners is the app's to see, and no reason to end the game.
      setTimeout(() => {
        throw error;
      });
    }
  }
}
