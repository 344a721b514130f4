-- One move, from the swap until the board is at rest.

local blasts = require("blasts")
local deal = require("deal")
local fall = require("gravity")
local matches = require("matches")
local strikes = require("strikes")

local turn = {}

-- With few colours on a large board, a cascade would hardly ever stop. After this, a shuffle ends it.
local DEEPEST_CASCADE = 20

--- Where a match's special appears: on the swapped jewel, else at its heart, else on any cleared slot.
---@param board Board
---@param match Match
---@param is_swapped table<Slot, boolean>
---@return Slot?
local function birthplace(board, match, is_swapped)
  local best, best_rank = nil, 0
  for _, slot in ipairs(match.slots) do
    local rank = is_swapped[slot] and 3 or slot == match.heart and 2 or 1
    if rank > best_rank and board.is_empty[slot] then best, best_rank = slot, rank end
  end
  return best
end

--- Clears the matches on the board, and leaves the specials that they make. False if there are none.
---@param board Board
---@param goals Goals
---@param depth integer
---@param is_swapped table<Slot, boolean>
---@return boolean
local function clear_matches(board, goals, depth, is_swapped)
  local found = matches.find(board, board.last_change)
  board.last_change = 0
  if #found == 0 then return false end
  if depth > 2 then board.world:cue({ name = "cascade", value = depth }) end
  strikes.chain(board, goals, strikes.reach_of(board, found), {}, depth)
  for _, match in ipairs(found) do
    local slot = match.special and birthplace(board, match, is_swapped)
    if slot then
      board:add_jewel(slot, match.colour, match.special, board.ticks.swap)
      board:note_change(slot)
    end
  end
  board.world:settled()
  return true
end

--- The two are used up in their joint blast, so neither goes off by itself.
---@param board Board
---@param goals Goals
---@param from Slot
---@param to Slot
local function combine(board, goals, from, to)
  local a, b = board.jewels[from], board.jewels[to]
  if not (a and b) then return end
  local wave, spreads = blasts.of_pair(board, to, a, b)
  if spreads then
    for index, slot in ipairs(wave[1].slots) do
      local jewel = board.jewels[slot]
      if jewel and not (jewel.special or board.locks[slot]) then
        jewel.special = spreads == "bomb" and "bomb" or index % 2 == 0 and "row" or "column"
        board.world:update(jewel.id, { special = jewel.special })
      end
    end
    board.world:wait(board.ticks.destroy)
  end
  for _, jewel in ipairs({ a, b }) do
    if not (spreads and jewel.colour) then jewel.special = nil end
  end
  strikes.chain(board, goals, { from, to }, wave, 1)
end

--- Jewels fall, and may match again. Then the level is won, or the board is left with a move to make.
---@param board Board
---@param goals Goals
local function come_to_rest(board, goals)
  fall(board)
  for depth = 2, DEEPEST_CASCADE do
    if not clear_matches(board, goals, depth, {}) then break end
    fall(board)
  end
  local world = board.world
  if goals:are_met() then return goals:win() end
  local is_over = world:stat("moves_left") == 0 and not goals.waits_for_moves
  if is_over or not (matches.is_playable(board, board.last_change) or deal.shuffle(board)) then world:finish("out_of_moves") end
end

---@param board Board
---@param goals Goals
---@param from Slot
---@param to Slot
function turn.play(board, goals, from, to)
  local world = board.world

  -- 1. The jewels swap. If that does nothing they swap back, which costs no move.
  local is_move = matches.is_move(board, from, to)
  board:swap(from, to)
  world:settled()
  if not is_move then return board:swap(from, to) end
  world:add_stat("moves_left", -1)

  -- 2. What they match, or what they set off together, is cleared.
  if matches.combine(board.jewels[from], board.jewels[to]) then
    combine(board, goals, from, to)
  else
    clear_matches(board, goals, 1, { [from] = true, [to] = true })
  end

  -- 3. All else follows from that.
  come_to_rest(board, goals)
end

--- A booster: it strikes one slot, and costs no move.
---@param board Board
---@param goals Goals
---@param slot Slot
function turn.hammer(board, goals, slot)
  board.world:cue({ name = "hammer", at = board:place(slot) })
  strikes.chain(board, goals, { slot }, {}, 1)
  come_to_rest(board, goals)
end

return turn
