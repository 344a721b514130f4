/** @import { DeviceStorage } from "./types.js" */
import { GridstepError } from "../errors.js";
import { FolderStorage } from "./folder_storage.js";
import { IndexedStorage } from "./indexed_storage.js";

/** @implements {DeviceStorage} */
class MemoryStorage {
  /** @type {Map<string, string>} */
  #values = new Map();

  get = async (/** @type {string} */ key) => this.#values.get(key);
  put = async (/** @type {string} */ key, /** @type {string} */ value) => this.#values.set(key, value);
  add = async (/** @type {string} */ key, /** @type {string} */ value) => !this.#values.has(key) && Boolean(this.#values.set(key, value));
  list = async (/** @type {string} */ prefix) => this.#keys(prefix).map((key) => String(this.#values.get(key)));
  remove = async (/** @type {string} */ prefix) => this.#keys(prefix).forEach((key) => this.#values.delete(key));

  /** @param {string} prefix */
  #keys(prefix) {
    return [...this.#values.keys()].filter((key) => key.startsWith(prefix)).sort();
  }
}

/**
 * Whatever goes wrong in it is a `storage_failed`.
 * @param {string | DeviceStorage | undefined} given
 * @param {string} server Each has a database of its own by default.
 * @returns {DeviceStorage}
 */
export function openStorage(given, server) {
  const storage =
    typeof given === "object" ? given
    : "indexedDB" in globalThis ? new IndexedStorage(given ?? `gridstep ${server}`)
    : given === undefined ? new MemoryStorage()
    : new FolderStorage(given);
  /** @param {unknown} cause @returns {never} */
  const fail = (cause) => {
    throw Object.assign(new GridstepError("storage_failed", `the device's storage is full or can't be used: ${cause}`), { cause });
  };
  return {
    get: (key) => storage.get(key).catch(fail),
    put: (key, value) => storage.put(key, value).catch(fail),
    add: (key, value) => storage.add(key, value).catch(fail),
    list: (prefix) => storage.list(prefix).catch(fail),
    remove: (prefix) => storage.remove(prefix).catch(fail),
  };
}
