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
---@param counted_for table<Slot, Slot[]> The list in which each slot was last counted. All moves share it.
---@return integer
local function worth_of_move(board, goals, from, to, counted_for)
  local a, b = board.jewels[from], board.jewels[to]
  local worth, slots, wave
  if a and b and matches.combine(a, b) then
    local spreads
    wave, spreads = blasts.of_pair(board, to, a, b)
    worth, slots = spreads and #wave[1].slots * WORTH_OF_SPECIAL[spreads] or 0, {}
  else
    local found = { matches.at(board, from) }
    found[#found + 1] = matches.at(board, to)
    worth = 0
    for index = 1, #found do worth = worth + (WORTH_OF_SPECIAL[found[index].special] or 0) end
    slots = strikes.reach_of(board, found)
    local hits = {}
    for index = 1, #slots do
      local jewel = board.jewels[slots[index]]
      if jewel and jewel.special then hits[#hits + 1] = { at = slots[index], special = jewel.special } end
    end
    wave = blasts.of_hits(board, hits)
  end
  for _, blast in ipairs(wave) do table.move(blast.slots, 1, #blast.slots, #slots + 1, slots) end
  for index = 1, #slots do
    local slot = slots[index]
    if counted_for[slot] ~= slots then worth, counted_for[slot] = worth + worth_of_strike(board, goals, slot), slots end
  end
  return worth
end

--- Of equal moves it takes the lowest, which stirs the most jewels.
---@param board Board
---@param goals Goals
---@return Slot?, Slot?
function bot.best_move(board, goals)
  local best_from, best_to, best_worth, counted_for = nil, nil, 0, {}
  for from, to in matches.moves(board) do
    ---@cast to Slot
    board:exchange(from, to)
    local worth = worth_of_move(board, goals, from, to, counted_for)
    board:exchange(from, to)
    if worth >= best_worth then best_from, best_to, best_worth = from, to, worth end
    -- A large board that is full of specials has more moves than it can weigh.
    if gridstep.budget() < 50 then break end
  end
  return best_from, best_to
end

return bot
