-- How clients draw and control it. No part of the rules.

local COLOURS = require("board").COLOURS

-- For the sparks of a jewel that goes.
local TINTS = { red = 0xf2495c, green = 0x3ecf72, blue = 0x3d9bff, yellow = 0xffd23f, purple = 0xb06cff, orange = 0xff8f33 }

---@type Look
local look = {
  background = "cave.jpg",
  floor = { colour = 0x252b52 },
  -- The sheet has four frames for each colour, and then the other pieces.
  skins = {
    { picture = "pieces.png", frame_size = { width = 128, height = 128 } },
    { piece = "colour_bomb", frame = 24, colour = 0xf4f6ff },
    { piece = "crate1", frame = 25, colour = 0xd9a566 },
    { piece = "crate2", frame = 26, colour = 0xb0703a },
    { piece = "crate3", frame = 27, colour = 0x7d8498 },
    { piece = "jelly1", frame = 28, colour = 0xff9be0, depth = -1 },
    { piece = "jelly2", frame = 29, colour = 0xff9be0, depth = -1 },
    { piece = "lock", frame = 30, colour = 0xc9d2ee },
    -- Jewels pass behind it.
    { piece = "hole", frame = 31, depth = 3 },
  },
  meters = {
    { stat = "moves_left", label = "Moves left" },
    { stat = "jelly_left", label = "Jelly", icon = "jelly2", quiet = true },
    { stat = "crates_left", label = "Crates", icon = "crate1", quiet = true },
  },
  effects = {
    { event = "swap", sound = "swap.wav" },
    { event = "destroy", sound = "match.wav" },
    { cue = "row", blast = "row", sound = "line.wav" },
    { cue = "column", blast = "column", sound = "line.wav" },
    { cue = "bomb", blast = "ring", colour = 0xffd23f, shake = true, sound = "bomb.wav" },
    { cue = "colour", text = "Colour bomb!", sparks = true, shake = true, sound = "colour.wav" },
    { cue = "cascade", text = "×{value}", colour = 0xffd23f, sound = "cascade.wav" },
    { cue = "shuffle", text = "Shuffle", sound = "shuffle.wav" },
    { cue = "hammer", sparks = true, shake = true, sound = "bomb.wav" },
    { cue = "more_moves", text = "+{value} moves", colour = 0x3ecf72, sound = "cascade.wav" },
    { cue = "bonus", text = "Moves left: +{value}", colour = 0x3ecf72 },
  },
  win_sound = "win.wav",
  lose_sound = "lose.wav",
  controls = {
    { label = "Swap", action = { kind = "swap" }, keys = { "Space", "Enter" }, gesture = "drag", ids = "ids", preview = "swap" },
  },
  rejections = {
    locked = "match that jewel to free it",
    no_jewel = "only jewels can be swapped",
    out_of_moves = "no move is left",
  },
}

for number, colour in ipairs(COLOURS) do
  local plain = 4 * (number - 1)
  -- The start page shows the first pieces.
  table.insert(look.skins, number, { piece = colour, frame = plain, colour = TINTS[colour] })
  for offset, special in ipairs({ "row", "column", "bomb" }) do
    table.insert(look.skins, { piece = colour, when = { special = special }, frame = plain + offset })
  end
  table.insert(look.meters, { stat = colour .. "_left", label = "Collect", icon = colour, quiet = true })
end
table.insert(look.meters, { stat = "score", label = "Score", gauge = "bar", max = "config.stars" })
table.insert(look.meters, { stat = "target", label = "Goal" })

return look
