-- What specials reach, alone and in pairs. Nothing here changes the board.

local Board = require("board")

local blasts = {}

--- Its `cue` is shown at `at`, with `size` for a value.
---@class Blast
---@field cue string
---@field at Slot
---@field size integer?
---@field slots Slot[]

---@param board Board
---@param cue string
---@param at Slot
---@param across integer How far it reaches to each side,
---@param down integer and up and down.
---@return Blast
local function rectangle(board, cue, at, across, down)
  local centre, slots = board:place(at), {}
  for y = math.max(centre.y - down, 0), math.min(centre.y + down, board.height - 1) do
    for x = math.max(centre.x - across, 0), math.min(centre.x + across, board.width - 1) do
      local slot = y * board.down + x + 1
      if board.is_open[slot] then slots[#slots + 1] = slot end
    end
  end
  return { cue = cue, at = at, size = 2 * (cue == "column" and across or down) + 1, slots = slots }
end

--- The row and the column, and `extra` more on each side of them.
---@param board Board
---@param at Slot
---@param extra integer
---@return Blast[]
local function cross(board, at, extra)
  return { rectangle(board, "row", at, board.width, extra), rectangle(board, "column", at, extra, board.height) }
end

---@param board Board
---@param at Slot
---@param colour string?
---@return Blast
local function all_of(board, at, colour)
  local slots = {}
  for _, slot in ipairs(board.slots) do
    if board.jewels[slot] and board.jewels[slot].colour == colour then slots[#slots + 1] = slot end
  end
  return { cue = "colour", at = at, slots = slots }
end

--- A special that is hit. A colour bomb then takes the colour that there is most of.
---@param board Board
---@param at Slot
---@param special Special
---@return Blast
local function of_one(board, at, special)
  if special == "row" then return rectangle(board, "row", at, board.width, 0) end
  if special == "column" then return rectangle(board, "column", at, 0, board.height) end
  if special == "bomb" then return rectangle(board, "bomb", at, 1, 1) end
  local largest = nil
  for _, colour in ipairs(Board.COLOURS) do
    local blast = all_of(board, at, colour)
    if not largest or #blast.slots > #largest.slots then largest = blast end
  end
  return largest
end

--- Specials that are hit at once. Their colour bombs all take the same jewels, so only the first lists them.
---@param board Board
---@param hits {at: Slot, special: Special}[]
---@return Blast[]
function blasts.of_hits(board, hits)
  local wave, has_colour = {}, false
  for index = 1, #hits do
    local hit = hits[index]
    local repeats = has_colour and hit.special == "colour"
    wave[index] = repeats and { cue = "colour", at = hit.at, slots = {} } or of_one(board, hit.at, hit.special)
    has_colour = has_colour or hit.special == "colour"
  end
  return wave
end

--- Two jewels that combine, swapped onto `at`. If a colour bomb meets a lesser special, that is given
--- too: all of its colour become like it.
---@param board Board
---@param at Slot
---@param a Jewel
---@param b Jewel
---@return Blast[], Special?
function blasts.of_pair(board, at, a, b)
  local everywhere = board.width + board.height
  if not (a.colour or b.colour) then return { rectangle(board, "bomb", at, everywhere, everywhere) } end
  if not (a.colour and b.colour) then return { all_of(board, at, a.colour or b.colour) }, (a.colour and a or b).special end
  if a.special == "bomb" and b.special == "bomb" then return { rectangle(board, "bomb", at, 2, 2) } end
  return cross(board, at, (a.special == "bomb" or b.special == "bomb") and 1 or 0)
end

return blasts
