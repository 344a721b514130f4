// The WebAssembly module, and text in and out of it. `gridstep_engine.h` describes its functions.
import { notSupported, systemCalls } from "./system.js";

export class EngineError extends Error {
  /** @param {{code: string, message: string}} refusal The code is one of the server's. */
  constructor({ code, message }) {
    super(message);
    this.name = "EngineError";
    this.code = code;
  }
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Not a literal, so that bundlers don't look for it. @param {string} name */
const fromNode = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);

/** @param {URL} url @returns {Promise<BufferSource>} */
async function bytesAt(url) {
  if (url.protocol === "file:") return (await fromNode("fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`can't load ${url}: the server answered ${response.status}`);
  return response.arrayBuffer();
}

export class Module {
  /** @type {Record<string, any>} */
  #exports = {};
  #engine = 0;

  /** @param {URL | BufferSource} source @param {(line: string) => void} print */
  static async load(source, print) {
    const compiled = await WebAssembly.compile(source instanceof URL ? await bytesAt(source) : source);
    const module = new Module();
    const calls = systemCalls(() => module.#exports.memory.buffer, globalThis.crypto ?? (await fromNode("crypto")).webcrypto, print);
    /** @type {WebAssembly.Imports} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(compiled)) (imports[group] ??= {})[name] = calls[name] ?? notSupported;
    module.#exports = (await WebAssembly.instantiate(compiled, imports)).exports;
    module.#exports._initialize();
    module.#engine = module.call("gridstep_engine_new");
    if (!module.#engine) throw new Error("the engine can't be started");
    return module;
  }

  /** The first argument of its functions. */
  get engine() {
    return this.#engine;
  }

  /** @param {string} name @param {...(string | number)} values @returns {number} */
  call(name, ...values) {
    const given = values.map((value) => (typeof value === "string" ? this.#copy(value) : value));
    try {
      return this.#exports[name](...given);
    } finally {
      given.forEach((address, n) => typeof values[n] === "string" && this.#exports.free(address));
    }
  }

  /** For a function that gives null when it fails. @param {string} name @param {...(string | number)} values */
  require(name, ...values) {
    const address = this.call(name, ...values);
    if (address === 0) throw new EngineError(JSON.parse(this.text("gridstep_error", this.#engine)));
    return address;
  }

  /** @param {string} name @param {...(string | number)} values @returns {string} */
  text(name, ...values) {
    const address = this.require(name, ...values);
    const bytes = new Uint8Array(this.#exports.memory.buffer, address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @param {string} text @returns {number} */
  #copy(text) {
    // C would take it for the end, and read the text as if it were whole.
    if (text.includes("\0")) throw new EngineError({ code: "bad_message", message: "the text has a NUL character; is it UTF-16, or packed?" });
    const bytes = encoder.encode(`${text}\0`);
    const address = this.#exports.malloc(bytes.length);
    if (address === 0) throw new RangeError("the engine is out of memory");
    new Uint8Array(this.#exports.memory.buffer).set(bytes, address);
    return address;
  }
}
