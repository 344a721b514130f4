-- Lets jewels fall, a cell at a time. Each step takes one lower, so it comes to an end.

local Board = require("board")

--- Whether nothing can fall straight into an empty slot, because a crate or a lock is in the way.
---@param board Board
---@param slot Slot
---@return boolean
local function is_sheltered(board, slot)
  local above = board.above[slot]
  while above and board:is_empty(above) do above = board.above[above] end
  return above ~= nil and not board:is_loose(above)
end

--- Starts one step's events. False if all is at rest.
---@param board Board
---@return boolean
local function step(board)
  local slots, jewels, crates, has_moved = board.slots, board.jewels, board.crates, {}

  -- 1. New jewels drop in at the top of each column.
  for _, slot in ipairs(slots) do
    if not (jewels[slot] or board.above[slot] or crates[slot]) then
      board:add_jewel(slot, Board.COLOURS[math.random(board.kinds)], nil, board.ticks.fall)
      has_moved[slot] = true
    end
  end

  -- 2. Jewels fall straight down, the lowest first.
  local gaps = {}
  for index = #slots, 1, -1 do
    local slot = slots[index]
    if not (jewels[slot] or crates[slot]) then
      local above = board.above[slot]
      if above and board:is_loose(above) then
        board:move_jewel(above, slot)
        has_moved[slot] = true
      else
        gaps[#gaps + 1] = slot
      end
    end
  end

  -- 3. Those that can't, slide into sheltered gaps: from the left if possible.
  for _, gap in ipairs(gaps) do
    for source = gap - board.down - 1, gap - board.down + 1, 2 do
      if board:is_loose(source) and not has_moved[source] and not jewels[gap] and is_sheltered(board, gap) then
        board:move_jewel(source, gap)
        has_moved[gap] = true
      end
    end
  end
  return next(has_moved) ~= nil
end

---@param board Board
return function(board)
  while step(board) do board.world:settled() end
end
