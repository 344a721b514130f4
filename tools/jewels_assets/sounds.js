// Each sound is a few notes, struck like small bells or swept like a whistle.

/**
 * @typedef {object} Note
 * @property {number} pitch In semitones above middle C.
 * @property {number} length In seconds, as `at` is.
 * @property {number} [at]
 * @property {number} [slide] By how many semitones it glides.
 * @property {number} [noise] From 0, a bell, to 1, a hiss around the pitch.
 * @property {number} [volume]
 */

const RATE = 22050;

/** @param {number[]} pitches @param {number} step @param {number} length @returns {Note[]} */
const run = (pitches, step, length) => pitches.map((pitch, n) => ({ pitch, at: n * step, length, volume: 0.22 }));

/** @type {Record<string, Note[]>} */
export const sounds = {
  swap: [{ pitch: 7, slide: 7, length: 0.1, noise: 0.3, volume: 0.2 }],
  match: run([19, 24, 28], 0.035, 0.22),
  cascade: run([24, 28, 31, 36], 0.055, 0.28),
  line: [{ pitch: 40, slide: -30, length: 0.35, noise: 0.75, volume: 0.5 }],
  bomb: [
    { pitch: -10, slide: -16, length: 0.45, volume: 0.5 },
    { pitch: 14, slide: -30, length: 0.45, noise: 1, volume: 0.7 },
  ],
  colour: run([12, 16, 19, 21, 24, 28, 31, 33, 36], 0.04, 0.3),
  shuffle: [0, 1, 2, 3, 4].map((n) => ({ pitch: 22 + 3 * (n % 2), at: n * 0.06, length: 0.07, noise: 0.9, volume: 0.4 })),
  win: [...run([12, 16, 19], 0.11, 0.3), ...[16, 19, 24].map((pitch) => ({ pitch, at: 0.36, length: 0.7, volume: 0.2 }))],
  lose: run([10, 7, 3, -2], 0.16, 0.4),
};

/** @param {Float64Array} samples @param {Note} note */
function add(samples, { pitch, length, at = 0, slide = 0, noise = 0, volume = 0.3 }) {
  let [phase, hiss, random] = [0, 0, 1];
  for (let n = 0; n < length * RATE; n++) {
    const progress = n / (length * RATE);
    const step = (2 * Math.PI * 261.63 * 2 ** ((pitch + slide * progress) / 12)) / RATE;
    phase += step;
    // Seeded, so that the files come out the same each time.
    random = (random * 48271) % 2147483647;
    hiss += Math.min(1, step) * (random / 2 ** 29 - 2 - hiss);
    const bell = Math.sin(phase) + 0.3 * Math.sin(3 * phase) * (1 - progress) ** 6;
    const loudness = volume * Math.min(1, n / (0.004 * RATE)) * (1 - progress) ** 3;
    samples[Math.floor(at * RATE) + n] += loudness * (noise * hiss + (1 - noise) * bell);
  }
}

/** A WAV file of one channel with 16 bits. @param {Note[]} notes */
export function wav(notes) {
  const samples = new Float64Array(Math.ceil(RATE * Math.max(...notes.map(({ at = 0, length }) => at + length))) + 1);
  for (const note of notes) add(samples, note);
  const file = Buffer.alloc(44 + 2 * samples.length);
  file.write("RIFF    WAVEfmt ");
  file.write("data", 36);
  const fields = { 4: file.length - 8, 16: 16, 20: 0x10001, 24: RATE, 28: 2 * RATE, 32: 0x100002, 40: file.length - 44 };
  for (const [offset, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(offset));
  samples.forEach((sample, n) => file.writeInt16LE(Math.round(32767 * Math.tanh(sample)), 44 + 2 * n));
  return file;
}
