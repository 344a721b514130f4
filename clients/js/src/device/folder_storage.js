import { fromNode } from "../node.js";

/** @template Value @param {string} code @param {Value} value @returns {(error: any) => Value} */
const onError = (code, value) => (error) => {
  if (error?.code !== code) throw error;
  return value;
};

/** A `DeviceStorage` for Node: a file for each key. */
export class FolderStorage {
  #folder;
  #files = fromNode("fs/promises");

  /** @param {string} folder */
  constructor(folder) {
    this.#folder = folder;
  }

  /** @param {string} key */
  async get(key) {
    return (await this.#files).readFile(this.#pathOf(key), "utf8").catch(onError("ENOENT", undefined));
  }

  /** @param {string} key @param {string} value */
  put(key, value) {
    return this.#write(value, (files, draft) => files.rename(draft, this.#pathOf(key)));
  }

  /** @param {string} key @param {string} value */
  add(key, value) {
    return this.#write(value, (files, draft) => files.link(draft, this.#pathOf(key)).then(() => true, onError("EEXIST", false)));
  }

  /** @param {string} prefix */
  async list(prefix) {
    const values = [];
    for (const key of await this.#keys(prefix)) values.push(await this.get(key));
    return values.filter((value) => value !== undefined);
  }

  /** @param {string} prefix */
  async remove(prefix) {
    for (const key of await this.#keys(prefix)) await (await this.#files).rm(this.#pathOf(key), { force: true });
  }

  /** @param {string} key */
  #pathOf(key) {
    return `${this.#folder}/${encodeURIComponent(key)}`;
  }

  /** @param {string} prefix */
  async #keys(prefix) {
    /** @type {string[]} */
    const names = await (await this.#files).readdir(this.#folder).catch(onError("ENOENT", []));
    return names.filter((name) => name.startsWith(encodeURIComponent(prefix))).map(decodeURIComponent).sort();
  }

  /**
   * A file gets its name only when it is whole.
   * @template Value
   * @param {string} value
   * @param {(files: any, draft: string) => Promise<Value>} name
   */
  async #write(value, name) {
    const files = await this.#files;
    const draft = this.#pathOf(`.draft-${Math.random()}`);
    await files.mkdir(this.#folder, { recursive: true });
    try {
      await files.writeFile(draft, value, { flush: true });
      return await name(files, draft);
    } finally {
      await files.rm(draft, { force: true });
    }
  }
}
