const STORE = "values";

/** @param {string} prefix */
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** A `DeviceStorage` for browsers. */
export class IndexedStorage {
  #name;
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {string} key */
  get(key) {
    return this.#transact("readonly", (store) => store.get(key));
  }

  /** @param {string} key @param {string} value */
  put(key, value) {
    return this.#transact("readwrite", (store) => store.put(value, key));
  }

  /** @param {string} key @param {string} value */
  add(key, value) {
    return this.#transact("readwrite", (store) => store.add(value, key)).then(
      () => true,
      (error) => (error?.name === "ConstraintError" ? false : Promise.reject(error)),
    );
  }

  /** @param {string} prefix */
  list(prefix) {
    return this.#transact("readonly", (store) => store.getAll(startingWith(prefix)));
  }

  /** @param {string} prefix */
  remove(prefix) {
    return this.#transact("readwrite", (store) => store.delete(startingWith(prefix)));
  }

  /** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest} ask @returns {Promise<any>} */
  async #transact(mode, ask) {
    try {
      const transaction = (await (this.#database ??= this.#open())).transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      // Firefox would report the failure as if the page had thrown.
      request.onerror = (event) => (event.preventDefault(), transaction.abort());
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error ?? request.error);
      });
    } catch (error) {
      // A browser may close the database under a page that is in the background.
      if (/** @type {Error} */ (error)?.name !== "ConstraintError") this.#database = undefined;
      throw error;
    }
  }

  /** @returns {Promise<IDBDatabase>} */
  #open() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.#name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        request.result.onversionchange = () => request.result.close();
        resolve(request.result);
      };
    });
  }
}
