// Reads clients/transcripts, and judges what a library saw as it acted one out.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "../../server/support/program.js";
import { assertFitsSchema } from "../../server/support/schema.js";

const folder = join(root, "clients/transcripts");
export const transcripts = readdirSync(folder).map((name) => ({ name, ...JSON.parse(readFileSync(join(folder, name), "utf8")) }));

/** As much of `seen` as `wanted` names, with numbers to a hundredth. */
function partOf(seen, wanted) {
  if (typeof seen === "number") return Math.round(seen * 100) / 100 + 0;
  if (Array.isArray(seen)) return seen.map((item, index) => partOf(item, wanted?.[index]));
  if (!seen || !wanted || typeof seen !== "object") return seen ?? null;
  return Object.fromEntries(Object.keys(wanted).map((key) => [key, partOf(seen[key], wanted[key])]));
}

/** `seen` has an entry for each step. */
export function judge({ steps }, seen) {
  assert.equal(seen.length, steps.length);
  const keys = [];
  const named = ({ retry_key: key, ...message }) => {
    if (key && !keys.includes(key)) keys.push(key);
    return key ? { ...message, retry_key: `key ${keys.indexOf(key) + 1}` } : message;
  };
  steps.forEach(({ expect: { sent = [], ...others } = {} }, index) => {
    const step = index + 1;
    for (const message of seen[index].sent) assertFitsSchema("client", message);
    assert.deepEqual({ step, sent: seen[index].sent.filter(({ type }) => type !== "ping").map(named) }, { step, sent });
    assert.deepEqual({ step, ...partOf(seen[index], others) }, { step, ...others });
  });
}
