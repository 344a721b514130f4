// A game's own pictures and sounds, by the names that its look gives them.
/** @import { LookData, Skin } from "./look.js" */
import { request, requestJson, root } from "./server.js";

export class Assets {
  /** @type {Map<string, HTMLImageElement>} */
  pictures = new Map();
  /** @type {string[]} What couldn't be loaded. The game is then played without. */
  problems = [];
  /** @type {Record<string, string>} */
  #files = {};

  /** It resolves once the look's pictures can be drawn. @param {string | undefined} digest @param {LookData} look */
  static async load(digest, { skins = [], floor, background }) {
    const assets = new Assets();
    if (!digest) return assets;
    assets.#files = await requestJson(`assets/${encodeURIComponent(digest)}.json`).catch(() => ({}));
    /** @param {Skin} skin It may take its sheet from another. @returns {Skin} */
    const whole = (skin) => Object.assign({}, ...skins.filter(({ piece = skin.piece, when }) => piece === skin.piece && !when), skin);
    const all = [...skins.map(whole), floor ?? {}];
    await Promise.all([...new Set([...all.map(({ picture }) => picture), background])].map((name) => name && assets.#loadPicture(name)));
    for (const { picture = "", frame_size: size, frame = 0, clips = [] } of all) {
      const image = assets.pictures.get(picture);
      const last = Math.max(frame, ...clips.flatMap(({ frames }) => frames));
      if (image && size && last >= framesIn(image, size)) assets.problems.push(`assets/${picture} has no frame ${last} of ${size.join(" × ")} pixels.`);
    }
    return assets;
  }

  /** @param {string} name */
  async bytesOf(name) {
    return (await request(this.#pathOf(name))).arrayBuffer();
  }

  /** @param {string} name */
  #pathOf(name) {
    return `assets/${encodeURIComponent(Object.hasOwn(this.#files, name) ? this.#files[name] : name)}`;
  }

  /** @param {string} name */
  async #loadPicture(name) {
    const image = Object.assign(new Image(), { src: new URL(this.#pathOf(name), root).href });
    await image.decode().then(() => this.pictures.set(name, image), () => this.problems.push(`The picture assets/${name} can't be loaded.`));
  }
}

/** @param {HTMLImageElement} image @param {[number, number]} size */
export const framesIn = (image, [width, height]) => Math.floor(image.naturalWidth / width) * Math.floor(image.naturalHeight / height);
