// What this page can do without its server.
/** @import { Client, Game, Session } from "../js/src/index.js" */
import { connect } from "../js/src/index.js";
import { credentials, requestJson, root } from "./server.js";

/**
 * From site.js. A published site has a `game`, maybe with a `script`, and no server.
 * @type {{hasEngine?: boolean, isWatched?: boolean, game?: string, script?: string}}
 */
export const site = /** @type {any} */ (self).gridstepSite ?? {};

// With --watch, each save is played on from the server's log.
const usesEngine = site.hasEngine && !site.isWatched;
// The server can play what the device can't.
const DEVICE_FAILURES = ["no_engine", "storage_failed", "unknown_game"];

/** It has an `upload` event whenever the server has taken or refused one of this device's sessions. */
export const uploads = new EventTarget();

/** @type {Promise<import("../engine/src/index.js").Engine> | undefined} */
let loading;

/** It is loaded when it is first asked for. */
export function engine() {
  loading ??= import("../engine/src/index.js").then(async ({ loadEngine }) => {
    const [loaded, script] = await Promise.all([loadEngine(), site.script && requestJson(site.script)]);
    if (script) loaded.addGame(script.files, script);
    return loaded;
  });
  loading.catch(() => (loading = undefined));
  return loading;
}

export function connectPage() {
  if (!usesEngine) return connect(root, { auth: credentials });
  // It needs https, or a server on this machine.
  navigator.serviceWorker?.register(new URL("service-worker.js", root)).catch(() => {});
  const onUpload = () => uploads.dispatchEvent(new Event("upload"));
  return connect(site.game ? null : root, { auth: credentials, engine, storage: `gridstep ${root}`, onUpload });
}

/** @param {Game | undefined} game */
export const canPlayOnDevice = (game) => Boolean(usesEngine && game?.on_device);

/**
 * On the device if it asks for that and the device can, or else on the server; and the other way round if the server is away.
 * @param {Client} client
 * @param {Game | undefined} game
 * @param {Parameters<Client["create"]>[0] & {seats?: number, bots?: number, move_time?: number}} options
 * @returns {Promise<Session>}
 */
export async function createAnywhere(client, game, { device, ...options }) {
  const isSolo = !("contest" in options) && !options.move_time && (options.seats ?? game?.seats.min) === (options.bots ?? 0) + 1;
  const mayBeHere = canPlayOnDevice(game) && (isSolo || "from" in options);
  /** @param {boolean} isHere */
  const create = (isHere) => client.create(/** @type {any} */ ({ ...options, device: isHere }));
  if (site.game || !mayBeHere) return create(Boolean(site.game));
  const isHere = Boolean(device);
  return create(isHere).catch((error) => {
    if (isHere ? !DEVICE_FAILURES.includes(error.code) : error.code !== "unreachable") throw error;
    return create(!isHere).catch((other) => Promise.reject(isHere && other.code !== "unreachable" ? other : error));
  });
}
