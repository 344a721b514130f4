-- Lets jewels fall, a cell at a time. Each step takes one lower, so it comes to an end.

local Board = require("board")

--- Whether nothing can fall straight into an empty slot, because a crate or a lock is in the way.
---@param board Board
---@param slot Slot
---@return boolean
local function is_sheltered(board, slot)
  local above = board.above[slot]
  while board.is_empty[above] do above = board.above[above] end
  return above ~= nil and not board:is_loose(above)
end

--- Starts one step's events.
---@param board Board
---@param last Slot No slot after this one is empty.
---@return Slot? last The same for the next step, or nil if all is at rest.
local function step(board, last)
  local is_empty, jewels, locks, above = board.is_empty, board.jewels, board.locks, board.above
  local arrivals_before = board.arrivals

  -- 1. New jewels drop in at the top of each column.
  for index = 1, #board.tops do
    local top = board.tops[index]
    if is_empty[top] then board:add_jewel(top, Board.COLOURS[math.random(board.kinds)], nil, board.ticks.fall) end
  end

  -- 2. Jewels fall straight down, the lowest first.
  local gaps = {}
  for slot = last, 1, -1 do
    if is_empty[slot] then
      local source = above[slot]
      if jewels[source] and not locks[source] then board:move_jewel(source, slot) else gaps[#gaps + 1] = slot end
    end
  end

  -- 3. Those that can't, slide into sheltered gaps: from the left if possible.
  for index = 1, #gaps do
    local gap = gaps[index]
    if is_sheltered(board, gap) then
      for source = gap - board.down - 1, gap - board.down + 1, 2 do
        local has_rested = board:is_loose(source) and jewels[source].arrival <= arrivals_before
        if has_rested and is_empty[gap] then board:move_jewel(source, gap) end
      end
    end
  end
  return board.arrivals > arrivals_before and (gaps[1] or 0) or nil
end

---@param board Board
return function(board)
  local last = step(board, #board.jewels)
  while last do
    board.world:settled()
    last = step(board, last)
  end
end
