-- What matches and blasts do to the cells that they reach.

local blasts = require("blasts")

local strikes = {}

local POINTS_PER_JEWEL = 10
-- For a lock, and for each layer of a crate or of jelly.
local POINTS_PER_LAYER = 20

--- Strikes slots at once, each once however often it is listed. Gives the specials that this set off.
---@param board Board
---@param goals Goals
---@param slots Slot[]
---@param depth integer Of the cascade, from 1.
---@return {at: Slot, special: Special}[]
local function strike(board, goals, slots, depth)
  local set_off, is_struck, points = {}, {}, 0
  for _, slot in ipairs(slots) do
    local jewel = board.jewels[slot]
    if is_struck[slot] then goto continue end
    is_struck[slot] = true
    -- A crate or a lock shields what lies under it.
    if board.crates[slot] then
      if board:wear_down("crate", slot) then goals:note("crates") end
      points = points + POINTS_PER_LAYER
    elseif board.locks[slot] then
      board:unlock(slot)
      points = points + POINTS_PER_LAYER
    else
      if jewel then
        board:remove_jewel(slot)
        goals:note(jewel.colour)
        points = points + POINTS_PER_JEWEL * depth
        if jewel.special then set_off[#set_off + 1] = { at = slot, special = jewel.special } end
      end
      if board.jelly[slot] then
        if board:wear_down("jelly", slot) then goals:note("jelly") end
        points = points + POINTS_PER_LAYER
      end
    end
    ::continue::
  end
  board.world:add_stat("score", points)
  board.world:wait(board.ticks.destroy)
  return set_off
end

--- Strikes the slots and those of the blasts. The specials among them go off next, and so on.
---@param board Board
---@param goals Goals
---@param slots Slot[]
---@param wave Blast[]
---@param depth integer
function strikes.chain(board, goals, slots, wave, depth)
  repeat
    for _, blast in ipairs(wave) do
      board.world:cue({ name = blast.cue, at = board:place(blast.at), value = blast.size })
      table.move(blast.slots, 1, #blast.slots, #slots + 1, slots)
    end
    wave = blasts.of_hits(board, strike(board, goals, slots, depth))
    slots = {}
  until #wave == 0
end

--- The slots of the matches, and the crates beside them.
---@param board Board
---@param found Match[]
---@return Slot[]
function strikes.reach_of(board, found)
  local slots, down, crates = {}, board.down, board.crates
  for _, match in ipairs(found) do
    for _, slot in ipairs(match.slots) do
      slots[#slots + 1] = slot
      if crates[slot - 1] then slots[#slots + 1] = slot - 1 end
      if crates[slot + 1] then slots[#slots + 1] = slot + 1 end
      if crates[slot - down] then slots[#slots + 1] = slot - down end
      if crates[slot + down] then slots[#slots + 1] = slot + down end
    end
  end
  return slots
end

return strikes
