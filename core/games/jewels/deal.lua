-- Gives the board jewels with no run among them and a move to make: at the start, and by a shuffle.

local Board = require("board")
local matches = require("matches")

local deal = {}

local TRIES = 30
local SHUFFLE_TICKS = 30
local COLOUR_OF = { r = "red", g = "green", b = "blue", y = "yellow", p = "purple", o = "orange" }

--- Every three slots that would give a move if they had one colour.
---@param board Board
---@return Slot[][]
local function openings(board)
  local found = {}
  for _, gap in ipairs(board.slots) do
    for _, step in ipairs(board:is_loose(gap) and { 1, board.down } or {}) do
      for _, pair in ipairs({ { -2, -1 }, { -1, 1 }, { 1, 2 } }) do
        local a, b = gap + pair[1] * step, gap + pair[2] * step
        for _, source in ipairs({ gap - 1, gap + 1, gap - board.down, gap + board.down }) do
          local can_fill_it = source ~= a and source ~= b and board:is_loose(source)
          if can_fill_it and board.jewels[a] and board.jewels[b] then found[#found + 1] = { a, b, source } end
        end
      end
    end
    -- A board with this many has a move by chance.
    if #found > 500 then break end
  end
  return found
end

--- A random colour for the jewel there, and one that makes no run if there is such a one.
---@param board Board
---@param slot Slot
local function colour_in(board, slot)
  local kinds = board.kinds
  local first = math.random(kinds)
  for offset = 0, kinds - 1 do
    local colour = Board.COLOURS[(first + offset) % kinds + 1]
    if offset == kinds - 1 or not matches.makes_run(board, slot, colour) then return board:paint(slot, colour) end
  end
end

--- Colours the jewels on the given slots. After a first try, it plants a move among them.
---@param board Board
---@param slots Slot[]
---@return boolean
local function colour_all(board, slots)
  local jewels, plants = board.jewels, nil
  for _ = 1, TRIES do
    for _, slot in ipairs(slots) do
      if jewels[slot].colour then board:paint(slot, nil) end
    end
    if plants and #plants > 0 then
      local plant, colour = plants[math.random(#plants)], Board.COLOURS[math.random(board.kinds)]
      for _, slot in ipairs(plant) do colour = jewels[slot].colour or colour end
      for _, slot in ipairs(plant) do
        if jewels[slot].special ~= "colour" then board:paint(slot, jewels[slot].colour or colour) end
      end
    end
    for _, slot in ipairs(slots) do
      if not jewels[slot].colour then colour_in(board, slot) end
    end
    if matches.is_playable(board) then return true end
    plants = plants or openings(board)
  end
  return false
end

---@param board Board
---@param layout Layout
function deal.first(board, layout)
  local random_slots = {}
  for _, cell in ipairs(layout.cells) do
    local slot, colour = board:slot(cell.place), cell.special ~= "colour" and COLOUR_OF[cell.letter] or nil
    if cell.letter == "*" or COLOUR_OF[cell.letter] then
      board:put(slot, { id = 0, colour = colour, special = cell.special })
    end
    if cell.letter == "*" and cell.special ~= "colour" then random_slots[#random_slots + 1] = slot end
  end
  local run = matches.find(board, #board.jewels)[1]
  if run then gridstep.refuse(gridstep.name_cell("layout", board:place(run.slots[1])) .. " starts a run of three") end

  -- Where a level gives every jewel, it begins just so, or not at all.
  if not colour_all(board, random_slots) then
    gridstep.refuse(#openings(board) == 0 and "layout has no room for a match: that takes three jewels in a line, and one beside"
      or "layout has no swap that makes a run, or leaves no way to deal without one")
  end
  for _, slot in ipairs(board.slots) do
    local jewel = board.jewels[slot]
    if jewel then board:add_jewel(slot, jewel.colour, jewel.special, 0) end
  end
end

--- Puts each slot's jewel on another, avoiding runs as far as the jewels allow.
---@param board Board
---@param slots Slot[]
local function scatter(board, slots)
  local pool = {}
  for index, slot in ipairs(slots) do
    pool[index] = board.jewels[slot]
    board:put(slot, false)
  end
  board.world:random():shuffle(pool)
  for _, slot in ipairs(slots) do
    local index = #pool
    local deepest = index > 9 and index - 8 or 1
    while index > deepest and matches.makes_run(board, slot, pool[index].colour) do index = index - 1 end
    board:put(slot, table.remove(pool, index))
  end
end

--- The jewels change places, and if that is not enough, colours. False if even that gives no move.
---@param board Board
---@return boolean
function deal.shuffle(board)
  local world, loose = board.world, {}
  for _, slot in ipairs(board.slots) do
    if board:is_loose(slot) then loose[#loose + 1] = slot end
  end
  local is_done = false
  for _ = 1, TRIES // 3 do
    scatter(board, loose)
    is_done = matches.is_playable(board)
    if is_done then break end
  end
  if not is_done then
    local coloured = {}
    for _, slot in ipairs(board.slots) do
      if board.jewels[slot] and board.jewels[slot].colour then coloured[#coloured + 1] = slot end
    end
    if not colour_all(board, coloured) then return false end
    for _, slot in ipairs(coloured) do world:rename(board.jewels[slot].id, board.jewels[slot].colour) end
  end
  world:cue("shuffle")
  for _, slot in ipairs(loose) do world:move(board.jewels[slot].id, board:place(slot), SHUFFLE_TICKS) end
  world:settled()
  return true
end

return deal
