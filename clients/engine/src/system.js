// The few calls that the engine makes to the world around it, in WASI's form.

const SUCCESS = 0;
const NOT_SUPPORTED = 52;
const WALL_CLOCK = 0;

/**
 * @param {() => ArrayBuffer} memory It is replaced whenever it grows.
 * @param {Crypto} crypto
 * @param {(line: string) => void} print
 * @returns {WebAssembly.ModuleImports}
 */
export function systemCalls(memory, crypto, print) {
  const view = () => new DataView(memory());
  return {
    /** @param {number} clock @param {bigint} _precision @param {number} out */
    clock_time_get(clock, _precision, out) {
      const milliseconds = clock === WALL_CLOCK ? Date.now() : performance.now();
      view().setBigUint64(out, BigInt(Math.round(milliseconds * 1000)) * 1000n, true);
      return SUCCESS;
    },
    /** @param {number} out @param {number} length */
    random_get(out, length) {
      crypto.getRandomValues(new Uint8Array(memory(), out, length));
      return SUCCESS;
    },
    /** @param {number} _file @param {number} parts @param {number} count @param {number} written */
    fd_write(_file, parts, count, written) {
      const word = (/** @type {number} */ index) => view().getUint32(parts + 4 * index, true);
      const pieces = Array.from({ length: count }, (_, n) => new Uint8Array(memory(), word(2 * n), word(2 * n + 1)));
      print(pieces.map((piece) => new TextDecoder().decode(piece)).join("").trimEnd());
      view().setUint32(written, pieces.reduce((sum, piece) => sum + piece.length, 0), true);
      return SUCCESS;
    },
    /** It has no environment. @param {number} count @param {number} bytes */
    environ_sizes_get(count, bytes) {
      for (const out of [count, bytes]) view().setUint32(out, 0, true);
      return SUCCESS;
    },
  };
}

/** For all else that the C library could ask for, such as files. */
export const notSupported = () => NOT_SUPPORTED;
