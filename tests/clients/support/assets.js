import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { source, writeFiles } from "../../lua/support/scripts.js";
import { root } from "../../server/support/program.js";

export const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
export const SOUND = readFileSync(join(root, "core/games/jewels/assets/swap.wav"));

/** A PNG of one row, with a pixel for each colour. */
export function png(...colours) {
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const chunk = (name, ...parts) => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    // gzip ends with the checksum that PNG wants.
    return Buffer.concat([word(body.length - 4), body, gzipSync(body).subarray(-8, -4).reverse()]);
  };
  const pixels = deflateSync(Buffer.from([0, ...colours.flat()]));
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), chunk("IHDR", word(colours.length), word(1), Buffer.from([8, 2, 0, 0, 0])), chunk("IDAT", pixels), chunk("IEND")]);
}

/** The game `t`: a piece on a background, which a tap moves on by a cell, slowly and with a sound. */
export const artGame = ({ piece = "walker", look = "" } = {}) => source(`
game.on_device = true
game.look = {
  background = "back.png",
  skins = { { piece = "${piece}", picture = "art/sheet.png", frame_size = { width = 1, height = 1 }, clips = { { frames = { 0, 1 }, delay = 600 } } }, ${look} },
  effects = { { cue = "step", sound = "step.wav", shake = true } },
  controls = { { action = { kind = "go" }, gesture = "tap" } },
}
function game:set_up(world)
  world:add_board({ width = 4, height = 1 })
  self.walker, self.x = world:create("${piece}", { x = 0, y = 0 }), 0
end
function game:play(world)
  self.x = self.x + 1
  world:move(self.walker, { x = self.x, y = 0 }, 6)
  world:cue("step")
end`);

export const artFolder = (files = {}, folder) =>
  writeFiles({ "game.lua": artGame(), "assets/back.png": png(BLUE), "assets/art/sheet.png": png(RED, GREEN), "assets/step.wav": SOUND, ...files }, folder);
