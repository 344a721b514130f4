import assert from "node:assert/strict";
import { test } from "node:test";
import { stallsThrough, swapsThrough } from "../bench/jitter.js";

test("a turn that is sent ahead is drawn at its ticks, and jitter never stalls it", async () => {
  const { stalls, drawn, early } = await stallsThrough(200, true);
  assert.equal(stalls, 0);
  assert.ok(drawn > 40 * 60 && early <= 1, `${drawn} frames, ${early} ticks early`);
  assert.ok((await stallsThrough(200, false)).stalls > 0);
});

test("a preview shows at once on a slow line, and its piece never jumps", async () => {
  const { frames, step } = await swapsThrough(200, 50, true);
  assert.equal(frames, 1);
  // It glides back by a cell in 8 ticks.
  assert.ok(step < 0.126, `${step}`);
});
