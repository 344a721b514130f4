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

---@param is_empty table<Slot, boolean>
---@return Slot
local function last_empty(is_empty)
  for slot = #is_empty, 1, -1 do
    if is_empty[slot] then return slot end
  end
  return 0
end

--- Starts one step's events.
---@param board Board
---@param last Slot No slot after this one is empty.
---@return Slot? last The same for the next step, or nil if all is at rest.
local function step(board, last)
  local is_empty, jewels, locks, above, tops = board.is_empty, board.jewels, board.locks, board.above, board.tops
  local now, has_moved = board.steps + 1, false
  board.steps = now

  -- 1. New jewels drop in at the top of each column.
  for index = 1, #tops do
    local top = tops[index]
    if is_empty[top] then
      board:add_jewel(top, Board.COLOURS[math.random(board.kinds)], nil, board.ticks.fall)
      jewels[top].fell_in, has_moved = now, true
    end
  end

  -- 2. Jewels fall straight down, the lowest first.
  local gaps, last_gap = {}, nil
  for slot = last, 1, -1 do
    if is_empty[slot] then
      local source = above[slot]
      local jewel = jewels[source]
      if jewel and not locks[source] then
        board:move_jewel(source, slot)
        jewel.fell_in, has_moved = now, true
      else
        last_gap = last_gap or slot
        if board.has_shelter then gaps[#gaps + 1] = slot end
      end
    end
  end

  -- 3. Those that can't, slide into sheltered gaps: from the left if possible.
  for index = 1, #gaps do
    local gap = gaps[index]
    for source = gap - board.down - 1, gap - board.down + 1, 2 do
      if is_empty[gap] and board:is_loose(source) and jewels[source].fell_in ~= now and is_sheltered(board, gap) then
        board:move_jewel(source, gap)
        jewels[gap].fell_in, has_moved = now, true
      end
    end
  end
  return has_moved and (last_gap or 0) or nil
end

---@param board Board
return function(board)
  local lowest = last_empty(board.is_empty)
  board:note_change(lowest)
  local last = step(board, lowest)
  while last do
    board.world:settled()
    last = step(board, last)
  end
end
