import assert from "node:assert/strict";
import { test } from "node:test";
import { stallsThrough } from "../bench/jitter.js";

test("a turn that is sent ahead is drawn at its ticks, and jitter never stalls it", async () => {
  const { stalls, drawn, early } = await stallsThrough(200, true);
  assert.equal(stalls, 0);
  assert.ok(drawn > 40 * 60 && early <= 1, `${drawn} frames, ${early} ticks early`);
  assert.ok((await stallsThrough(200, false)).stalls > 0);
});
