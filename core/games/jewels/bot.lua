-- Plays for the goals, and looks no further than what a swap clears at once.

local blasts = require("blasts")
local matches = require("matches")
local strikes = require("strikes")

local bot = {}

local WORTH_OF_SPECIAL = { row = 8, column = 8, bomb = 10, colour = 20 }

---@param board Board
---@param goals Goals
---@param slot Slot
---@return integer
local function worth_of_strike(board, goals, slot)
  if board.crates[slot] then return goals:wants("crates") and 8 or 4 end
  if board.locks[slot] then return 4 end
  local jewel = board.jewels[slot]
  local for_jelly = board.jelly[slot] and goals:wants("jelly") and 8 or 0
  return for_jelly + (jewel and (goals:wants(jewel.colour) and 5 or 1) or 0)
end

--- With the swap already made on the board.
---@param board Board
---@param goals Goals
---@param from Slot
---@param to Slot
---@return integer
local function worth_of_move(board, goals, from, to)
  local a, b = board.jewels[from], board.jewels[to]
  local worth, slots = 0, {}
  local wave
  if a and b and matches.combine(a, b) then
    local spreads
    wave, spreads = blasts.of_pair(board, to, a, b)
    worth = spreads and #wave[1].slots * WORTH_OF_SPECIAL[spreads] or 0
  else
    local found = { matches.at(board, from) }
    found[#found + 1] = matches.at(board, to)
    for _, match in ipairs(found) do worth = worth + (WORTH_OF_SPECIAL[match.special] or 0) end
    slots = strikes.reach_of(board, found)
    local hits = {}
    for _, slot in ipairs(slots) do
      local jewel = board.jewels[slot]
      if jewel and jewel.special then hits[#hits + 1] = { at = slot, special = jewel.special } end
    end
    wave = blasts.of_hits(board, hits)
  end
  for _, blast in ipairs(wave) do table.move(blast.slots, 1, #blast.slots, #slots + 1, slots) end
  local is_counted = {}
  for _, slot in ipairs(slots) do
    if not is_counted[slot] then worth, is_counted[slot] = worth + worth_of_strike(board, goals, slot), true end
  end
  return worth
end

--- Of equal moves it takes the lowest, which stirs the most jewels.
---@param board Board
---@param goals Goals
---@return Slot?, Slot?
function bot.best_move(board, goals)
  local best_from, best_to, best_worth = nil, nil, 0
  for from, to in matches.moves(board) do
    ---@cast to Slot
    board:exchange(from, to)
    local worth = worth_of_move(board, goals, from, to)
    board:exchange(from, to)
    if worth >= best_worth then best_from, best_to, best_worth = from, to, worth end
    -- A large board that is full of specials has more moves than it can weigh.
    if gridstep.budget() < 50 then break end
  end
  return best_from, best_to
end

return bot
