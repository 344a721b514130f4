import { GridstepError } from "./errors.js";

/** The HTTP routes of a server. */
export class Http {
  /** @param {string | URL} address */
  constructor(address) {
    if (!/^(http|ws)s?:\/\//.test(String(address))) {
      throw new TypeError(`the address must start with http:// or https://, not "${address}"`);
    }
    const { origin, pathname } = new URL(String(address).replace(/^ws/, "http"));
    this.base = origin + pathname.replace(/\/(ws)?$/, "");
  }

  /**
   * The body of a good answer.
   * @param {string} path
   * @param {RequestInit} [init]
   */
  async text(path, init) {
    const unreachable = () => {
      throw new GridstepError("unreachable", `can't reach ${this.base}`);
    };
    const response = await fetch(this.base + path, init).catch(unreachable);
    if (!response.ok) throw await GridstepError.from(response).catch(unreachable);
    return response.text().catch(unreachable);
  }

  /** @param {string} path @param {RequestInit} [init] @returns {Promise<any>} */
  async json(path, init) {
    const text = await this.text(path, init);
    try {
      return JSON.parse(text);
    } catch {
      // Such as the login page of a train's network.
      throw new GridstepError("unreachable", `${this.base} doesn't answer as a Gridstep server`);
    }
  }
}
