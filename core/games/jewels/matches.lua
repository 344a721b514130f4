-- Finds runs of three or more, and the swaps that make them.

local matches = {}

--- Runs of one colour that cross each other are one match.
---@class Match
---@field colour string
---@field slots Slot[]
---@field special Special? What it makes.
---@field heart Slot Where it crosses, or its middle.

--- Whether a jewel of that colour would be in a run there.
---@param board Board
---@param slot Slot
---@param colour string|false|nil
---@return boolean
function matches.makes_run(board, slot, colour)
  if not colour then return false end
  local colours, down = board.colours, board.down
  if colours[slot - 1] == colour and (colours[slot - 2] == colour or colours[slot + 1] == colour) then return true end
  if colours[slot + 1] == colour and colours[slot + 2] == colour then return true end
  local up = slot - down
  if colours[up] == colour and (colours[up - down] == colour or colours[slot + down] == colour) then return true end
  return colours[slot + down] == colour and colours[slot + 2 * down] == colour
end

--- The match that a slot's jewel is in, if any.
---@param board Board
---@param start Slot
---@return Match?
function matches.at(board, start)
  local colours, colour = board.colours, board.colours[start]
  if not (colour and matches.makes_run(board, start, colour)) then return nil end
  -- For each slot, the step of the run by which it was found. The list grows while it is walked.
  local slots, found_by, down = { start }, { [start] = 0 }, board.down
  local longest, is_across, middle, crossing = 0, false, start, nil
  for _, slot in ipairs(slots) do
    local runs = 0
    for step = 1, down, down - 1 do -- Across, and then down.
      if step == found_by[slot] then
        runs = runs + 1
      elseif colours[slot - step] == colour or colours[slot + step] == colour then
        local first, last = slot, slot
        while colours[first - step] == colour do first = first - step end
        while colours[last + step] == colour do last = last + step end
        local length = (last - first) // step + 1
        if length >= 3 then
          runs = runs + 1
          if length > longest then longest, is_across, middle = length, step == 1, first + length // 2 * step end
          for other = first, last, step do
            if not found_by[other] then found_by[other], slots[#slots + 1] = step, other end
          end
        end
      end
    end
    if runs == 2 then crossing = crossing or slot end
  end
  local special = longest >= 5 and "colour" or crossing and "bomb" or longest == 4 and (is_across and "column" or "row") or nil
  return { colour = colour, slots = slots, special = special, heart = crossing or middle }
end

--- The first of those slots at which a run starts.
---@param board Board
---@param first Slot
---@param last Slot
---@return Slot?
local function first_run(board, first, last)
  local colours, down = board.colours, board.down
  for slot = first, last do
    local colour = colours[slot]
    if colours[slot + 1] == colour and colour and colours[slot + 2] == colour then return slot end
    if colours[slot + down] == colour and colour and colours[slot + 2 * down] == colour then return slot end
  end
end

--- The matches that start at `last` or before it.
---@param board Board
---@param last Slot
---@return Match[]
function matches.find(board, last)
  local found, is_found = {}, {}
  local slot = first_run(board, 1, last)
  while slot do
    local match = not is_found[slot] and matches.at(board, slot)
    if match then
      found[#found + 1] = match
      for _, member in ipairs(match.slots) do is_found[member] = true end
    end
    slot = first_run(board, slot + 1, last)
  end
  return found
end

--- Two specials, or a colour bomb and any jewel, go off without a run.
---@param a Jewel|false
---@param b Jewel|false
---@return boolean
function matches.combine(a, b)
  return a and b and ((a.special and b.special) or not (a.colour and b.colour)) and true or false
end

--- Whether the jewel at `from` would be in a run on its neighbour `to`: beyond it, or to its sides.
---@param colours table<Slot, string|false>
---@param from Slot
---@param to Slot
---@param side integer A step at a right angle to the swap.
---@return boolean
local function lines_up(colours, from, to, side)
  local colour = colours[from]
  if colours[to - side] == colour then
    if colours[to + side] == colour or colours[to - 2 * side] == colour then return true end
  elseif colours[to + side] == colour and colours[to + 2 * side] == colour then
    return true
  end
  local ahead = to - from
  return colours[to + ahead] == colour and colours[to + 2 * ahead] == colour
end

--- Whether swapping two neighbours does anything, on a board that has no run.
---@param board Board
---@param a Slot
---@param b Slot
---@return boolean
function matches.is_move(board, a, b)
  local jewels, colours = board.jewels, board.colours
  local first, second = jewels[a], jewels[b]
  if not (first and second) then return false end
  local side = (b - a == 1 or a - b == 1) and board.down or 1
  if (first.special or second.special) and matches.combine(first, second)
    or lines_up(colours, a, b, side) or lines_up(colours, b, a, side) then
    return not (board.locks[a] or board.locks[b])
  end
  return false
end

--- Goes through all moves: `for from, to in matches.moves(board) do`.
---@param board Board
---@return fun(): Slot?, Slot?
function matches.moves(board)
  local slots, down, is_move = board.slots, board.down, matches.is_move
  local first, has_gone_right = 1, false
  return function()
    for index = first, #slots do
      local from = slots[index]
      if not has_gone_right and is_move(board, from, from + 1) then
        first, has_gone_right = index, true
        return from, from + 1
      end
      has_gone_right = false
      if is_move(board, from, from + down) then
        first = index + 1
        return from, from + down
      end
    end
  end
end

--- It has a move, and no run that starts at `last` or before it.
---@param board Board
---@param last? Slot By default, the board's last.
---@return boolean
function matches.is_playable(board, last)
  return not first_run(board, 1, last or #board.jewels) and matches.moves(board)() ~= nil
end

return matches
