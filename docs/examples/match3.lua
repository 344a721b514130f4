-- The built-in match3, in Lua. It gives the same frames, so `gridstep verify` passes the same
-- recordings with `--script docs/examples/match3.lua`.

local COLOURS = { "red", "green", "blue", "yellow", "purple", "orange" }
local LETTERS = "rgbypo"
local POINTS_PER_PIECE = 10
-- With few colours on a large board, a cascade would otherwise hardly ever stop.
local CALMING_DEPTH = 20

---@param name string
---@param default integer
---@param min integer
---@param max integer
---@param help string
---@return FieldType
local function integer(name, default, min, max, help)
  return { name = name, type = "integer", default = default, min = min, max = max, help = help }
end

--- The board is kept as two lists, row by row. Each row is followed by an empty slot, so that a walk
--- in any direction finds no colour when it leaves the board.
---@class Match3: Game
---@field config any
---@field colours (integer|false)[] Indices into COLOURS.
---@field ids integer[]
---@field size Size
---@field last_found? integer
---@field down integer From a slot to the one below it.
local game = {
  name = "match3",
  title = "Match three",
  summary = "Swap two neighbours to line up three of a colour. Cascades score more.",
  seats = { 1, 4 },
  config = {
    integer("width", 8, 3, 32, "Columns, unless a layout is given"),
    integer("height", 8, 3, 32, "Rows, unless a layout is given"),
    integer("kinds", 6, 3, 6, "How many colours new pieces are drawn from"),
    integer("moves", 30, 0, 1000000, "Moves for all seats together; 0 is endless"),
    { name = "layout", type = "rows", help = "The first board, in the letters r g b y p o" },
    { name = "drop", type = "choice", options = { "together", "one_by_one" }, help = "How pieces fall into gaps" },
    { name = "ticks", fields = {
      integer("create", 18, 0, 600, "How long a new piece grows"),
      integer("destroy", 18, 1, 600, "How long a run takes to vanish"),
      integer("move", 6, 0, 600, "How long a fall takes, however far"),
      integer("swap", 18, 0, 600, "How long a swap takes"),
    } },
  },
  actions = { swap = { from = "cell", to = "cell", ids = { type = "ids", count = 2 } } },
  letters = { { "r", "red" }, { "g", "green" }, { "b", "blue" }, { "y", "yellow" }, { "p", "purple" }, { "o", "orange" } },
  look = {
    skins = {
      { piece = "red", colour = 0xf2495c, shape = "heart" },
      { piece = "green", colour = 0x3ecf72, shape = "square" },
      { piece = "blue", colour = 0x3d9bff, shape = "diamond" },
      { piece = "yellow", colour = 0xffd23f, shape = "star" },
      { piece = "purple", colour = 0xb06cff, shape = "triangle" },
      { piece = "orange", colour = 0xff8f33, shape = "hexagon" },
    },
    meters = { { stat = "score", label = "Score" }, { stat = "moves_left", label = "Moves" } },
    controls = {
      { label = "Swap", action = { kind = "swap" }, keys = { "Space", "Enter" }, gesture = "drag", ids = "ids" },
    },
  },
}

---@param cell Place
---@return integer
function game:slot(cell)
  return cell.y * self.down + cell.x + 1
end

local cell_at_hand = { x = 0, y = 0 }

--- It is valid until the next call. The world keeps no table, so this makes no garbage.
---@param slot integer
---@return Place
function game:cell(slot)
  cell_at_hand.x, cell_at_hand.y = (slot - 1) % self.down, (slot - 1) // self.down
  return cell_at_hand
end

--- How many pieces would be in runs through the slot, if it held that colour.
---@param slot integer
---@param colour integer|false
---@return integer
function game:run_through(slot, colour)
  local colours, others = self.colours, 0
  for step = 1, self.down, self.down - 1 do
    local first, last = slot - step, slot + step
    while colours[first] == colour do first = first - step end
    while colours[last] == colour do last = last + step end
    local in_line = (last - first) // step - 2
    if in_line >= 2 then others = others + in_line end
  end
  return others > 0 and others + 1 or 0
end

--- How many pieces a swap would put in a run, on a board that has none.
---@param a integer
---@param b integer
---@return integer
function game:matched(a, b)
  local colours = self.colours
  local first, second = colours[a], colours[b]
  if not first or not second or first == second then return 0 end
  colours[a], colours[b] = second, first
  local count = self:run_through(a, second) + self:run_through(b, first)
  colours[a], colours[b] = first, second
  return count
end

--- Puts three slots into a sorted list, unless they are there.
---@param runs integer[]
---@param first integer
---@param step integer
local function add_run(runs, first, step)
  for slot = first, first + 2 * step, step do
    local before = #runs
    while before > 0 and runs[before] > slot do before = before - 1 end
    if runs[before] ~= slot then table.insert(runs, before + 1, slot) end
  end
end

--- It starts where it last found one, since most are still there.
---@return boolean
function game:has_matching_swap()
  local slots, slot = #self.colours, self.last_found or 1
  for _ = 1, slots do
    if self:matched(slot, slot + 1) > 0 or self:matched(slot, slot + self.down) > 0 then
      self.last_found = slot
      return true
    end
    slot = slot % slots + 1
  end
  return false
end

--- In order, every slot of the runs of three that start from `first` to `last`.
---@param first integer
---@param last integer
---@return integer[]
function game:runs(first, last)
  local colours, down, runs = self.colours, self.down, {}
  for slot = first, last do
    local colour = colours[slot]
    if colour == colours[slot + 1] and colour == colours[slot + 2] then add_run(runs, slot, 1) end
    if colour == colours[slot + down] and colour and colour == colours[slot + 2 * down] then add_run(runs, slot, down) end
  end
  return runs
end

--- A colour that makes no run on an empty slot, or any if each of them does.
---@param slot integer
---@return integer
function game:draw_without_run(slot)
  local allowed = {}
  for colour = 1, self.config.kinds do
    if self:run_through(slot, colour) == 0 then allowed[#allowed + 1] = colour end
  end
  return #allowed > 0 and allowed[math.random(#allowed)] or math.random(self.config.kinds)
end

function game:clear()
  for slot = 1, self.down * self.size.height do
    self.colours[slot], self.ids[slot] = false, 0
  end
end

function game:generate()
  repeat
    self:clear()
    for cell in gridstep.cells(self.size) do
      self.colours[self:slot(cell)] = self:draw_without_run(self:slot(cell))
    end
  until self:has_matching_swap()
end

---@param layout Grid
function game:read_layout(layout)
  if math.min(layout.width, layout.height) < 3 or math.max(layout.width, layout.height) > 32 then
    gridstep.refuse("layout must have 3 to 32 rows and columns")
  end
  self:clear()
  for cell in gridstep.cells(layout) do
    self.colours[self:slot(cell)] = LETTERS:find(layout[cell.y][cell.x]) or false
  end
  local run = self:runs(1, #self.colours)[1]
  if run then gridstep.refuse(gridstep.name_cell("layout", self:cell(run)) .. " starts a run of three") end
  if not self:has_matching_swap() then gridstep.refuse("layout has no swap that makes a run") end
end

---@param world World
---@param ticks integer
function game:create_all(world, ticks)
  for slot, colour in ipairs(self.colours) do
    if colour then self.ids[slot] = world:create(COLOURS[colour], self:cell(slot), ticks) end
  end
end

---@param world World
function game:set_up(world)
  local config = self.config
  local layout = #config.layout > 0 and gridstep.read_grid("layout", config.layout, LETTERS)
  self.size = { width = (layout or config).width, height = (layout or config).height }
  self.down, self.colours, self.ids = self.size.width + 1, {}, {}
  if layout then self:read_layout(layout) else self:generate() end
  world:add_board(self.size)
  self:create_all(world, 0)
  for seat = 0, world:seats() - 1 do world:set_stat(seat, "score", 0) end
  if config.moves > 0 then world:set_stat("moves_left", config.moves) end
end

---@param world World
---@param swap Action
---@return boolean|string
function game:judge(world, _, swap)
  local from, to, ids = swap.from, swap.to, swap.ids
  if not (world:contains(from) and world:contains(to)) then return false end
  if math.abs(from.x - to.x) + math.abs(from.y - to.y) ~= 1 then return false end
  return not ids or (ids[1] == self.ids[self:slot(from)] and ids[2] == self.ids[self:slot(to)]) or "stale"
end

---@param a integer
---@param b integer
function game:exchange(a, b)
  local colours, ids = self.colours, self.ids
  colours[a], colours[b], ids[a], ids[b] = colours[b], colours[a], ids[b], ids[a]
end

--- Lets the pieces fall into the cleared slots, column by column.
---@param world World
---@param last integer No slot after this one is empty.
function game:drop_pieces(world, last)
  local colours, down = self.colours, self.down
  for column = 1, self.size.width do
    local floor = nil
    for slot = last - (last - column) % down, 1, -down do
      if not colours[slot] then
        floor = floor or slot
      elseif floor then
        world:move(self.ids[slot], self:cell(floor), self.config.ticks.move)
        self:exchange(slot, floor)
        if self.config.drop == "one_by_one" then world:settled() end
        floor = floor - down
      end
    end
  end
  world:settled()
end

---@param world World
---@param gaps integer How many there are.
---@param is_calm boolean
function game:refill(world, gaps, is_calm)
  local colours, down = self.colours, self.down
  for slot = 1, #colours do
    if not colours[slot] and slot % down ~= 0 then
      colours[slot] = is_calm and self:draw_without_run(slot) or math.random(self.config.kinds)
      self.ids[slot] = world:create(COLOURS[colours[slot]], self:cell(slot), self.config.ticks.create)
      gaps = gaps - 1
      if gaps == 0 then break end
    end
  end
  world:settled()
end

---@param world World
---@param seat integer
---@param first integer The slots that have changed lie from here
---@param last integer to here.
function game:cascade(world, seat, first, last)
  local colours, ids, ticks = self.colours, self.ids, self.config.ticks
  for depth = 1, math.maxinteger do
    local cleared = self:runs(math.max(first - 2 * self.down, 1), last)
    if #cleared == 0 then return end
    first, last = 1, cleared[#cleared]
    for _, slot in ipairs(cleared) do
      world:destroy(ids[slot], ticks.destroy)
      colours[slot] = false
    end
    world:add_stat(seat, "score", #cleared * POINTS_PER_PIECE * depth)
    world:settled()
    self:drop_pieces(world, last)
    self:refill(world, #cleared, depth >= CALMING_DEPTH)
  end
end

---@param world World
function game:renew(world)
  for slot, colour in ipairs(self.colours) do
    if colour then world:destroy(self.ids[slot], self.config.ticks.destroy) end
  end
  world:settled()
  self:generate()
  self:create_all(world, self.config.ticks.create)
  world:settled()
end

--- With several seats, those still playing who have the highest score.
---@param world World
---@return integer[]
local function winners(world)
  local best, best_score = {}, 0
  if world:seats() == 1 then return best end
  for _, seat in ipairs(world:playing_seats()) do
    local score = world:stat(seat, "score")
    if score > best_score then best, best_score = {}, score end
    if score == best_score then best[#best + 1] = seat end
  end
  return best
end

---@param world World
---@param seat integer
---@param swap Action
function game:play(world, seat, swap)
  local from, to = self:slot(swap.from), self:slot(swap.to)
  local matches = self:matched(from, to) > 0
  world:swap(swap.from, swap.to, self.config.ticks.swap)
  world:settled()
  if not matches then return world:swap(swap.from, swap.to, self.config.ticks.swap) end
  self:exchange(from, to)
  local is_last_move = self.config.moves > 0 and world:add_stat("moves_left", -1) == 0
  self:cascade(world, seat, math.min(from, to), math.max(from, to))
  if not self:has_matching_swap() then self:renew(world) end
  if is_last_move then world:finish("out_of_moves", winners(world)) end
end

---@param world World
---@return Action[]
function game:legal_actions(world)
  local swaps = {}
  for from in gridstep.cells(self.size) do
    for _, to in ipairs({ gridstep.step(from, "right"), gridstep.step(from, "down") }) do
      if world:contains(to) then swaps[#swaps + 1] = { kind = "swap", from = from, to = to } end
    end
  end
  return swaps
end

--- The largest match, and of those the lowest, since it stirs the most pieces.
---@param world World
---@return Action?
function game:best_action(world)
  if world:busy() > 0 then return nil end
  local best, best_worth = nil, -1
  for _, swap in ipairs(self:legal_actions(world)) do
    local worth = self:matched(self:slot(swap.from), self:slot(swap.to)) * self.size.height + swap.to.y
    if worth > best_worth then best, best_worth = swap, worth end
  end
  return best
end

return game
