import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { linesOf } from "../../lua/support/scripts.js";
import { newFolder, root, run } from "../../server/support/program.js";

export const SEED = "train";
let known;

/** The bot's swaps in level 01 with that seed, each as two cells, and the result that they lead to. */
export function firstLevel() {
  if (known) return known;
  const out = newFolder();
  run(["simulate", "jewels", "--config", join(root, "core/games/jewels/levels/01.json"), "--sessions", "1", "--fixed-seed", "--seed", SEED, "--out", out]);
  const lines = linesOf(readFileSync(join(out, readdirSync(out)[0]), "utf8"));
  return (known = { swaps: lines.filter(({ type }) => type === "input").map(({ action }) => [action.from, action.to]), result: lines.at(-1).result });
}
