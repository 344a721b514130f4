-- What stands where. Each change is made here and in the world together.

--- A cell's number, row by row. Each row is followed by an unused one, so that a walk in any
--- direction finds nothing when it leaves the board.
---@alias Slot integer
---@alias Special "row"|"column"|"bomb"|"colour"

---@class Jewel
---@field id integer
---@field colour string? A colour bomb has none.
---@field special Special?
---@field fell_in integer? The last of gravity's steps in which it has moved.

---@alias Layered {id: integer, layers: integer}

---@class Board: Size
---@field world World
---@field kinds integer
---@field ticks {swap: integer, destroy: integer, fall: integer}
---@field down integer From a slot to the one in the next row.
---@field slots Slot[] All but the holes, in order.
---@field is_open table<Slot, boolean> The same, as a set.
---@field tops Slot[] The first of each column, in order.
---@field above table<Slot, Slot> The next in the column, past any holes.
---@field jewels table<Slot, Jewel|false>
---@field colours table<Slot, string|false> Those of the jewels, which a search for runs reads faster here.
---@field is_empty table<Slot, boolean> It is open, and has no jewel or crate.
---@field has_shelter boolean? The level has crates or locks, under which gaps can stay.
---@field steps integer How many gravity has taken.
---@field last_change Slot No slot after this one has changed since matches were last cleared.
---@field crates table<Slot, Layered>
---@field jelly table<Slot, Layered>
---@field locks table<Slot, integer>
local Board = { COLOURS = { "red", "green", "blue", "yellow", "purple", "orange" } }
Board.__index = Board

-- Jewels, crates and holes share layer 0.
local JELLY_LAYER, LOCK_LAYER = 1, 2

---@param world World
---@param config any
---@return Board
function Board.new(world, config)
  local board = { world = world, kinds = config.kinds, ticks = config.ticks, steps = 0, last_change = 0 }
  local tables = { "slots", "is_open", "tops", "above", "jewels", "colours", "is_empty", "crates", "jelly", "locks" }
  for _, name in ipairs(tables) do board[name] = {} end
  return setmetatable(board, Board)
end

---@param place Place
---@return Slot
function Board:slot(place)
  return place.y * self.down + place.x + 1
end

---@param slot Slot
---@param layer? integer
---@return Place
function Board:place(slot, layer)
  return { x = (slot - 1) % self.down, y = (slot - 1) // self.down, layer = layer }
end

local place_at_hand = { x = 0, y = 0 }

--- A place that is valid until the next call. The world keeps no table, so this makes no garbage.
---@param board Board
---@param slot Slot
---@return Place
local function brief_place(board, slot)
  local place, index, down = place_at_hand, slot - 1, board.down
  place.x, place.y = index % down, index // down
  return place
end

--- Makes the board with all but its jewels.
---@param layout Layout
function Board:lay_out(layout)
  local world, jewels, colours, is_empty, lowest = self.world, self.jewels, self.colours, self.is_empty, {}
  self.width, self.height, self.down = layout.width, layout.height, layout.width + 1
  world:add_board({ width = self.width, height = self.height }, 3)
  for slot = 1, self.down * self.height do jewels[slot], colours[slot], is_empty[slot] = false, false, false end
  for _, cell in ipairs(layout.cells) do
    local slot, hits = self:slot(cell.place), cell.hits
    if cell.letter == "-" then
      world:create("hole", cell.place)
    else
      local above = lowest[cell.place.x]
      self.slots[#self.slots + 1] = slot
      self.is_open[slot], self.above[slot], lowest[cell.place.x] = true, above, slot
      is_empty[slot] = not hits
      if not above then table.insert(self.tops, slot) end
    end
    if hits then self.crates[slot] = { id = world:create("crate" .. hits, cell.place), layers = hits } end
    if hits or cell.is_locked then self.has_shelter = true end
    if cell.jelly then
      self.jelly[slot] = { id = world:create("jelly" .. cell.jelly, self:place(slot, JELLY_LAYER)), layers = cell.jelly }
    end
    if cell.is_locked then self.locks[slot] = world:create("lock", self:place(slot, LOCK_LAYER)) end
  end
end

--- Whether it holds a jewel that may move.
---@param slot Slot
---@return boolean
function Board:is_loose(slot)
  return self.jewels[slot] and not self.locks[slot] or false
end

--- A run may now go through that slot, or one before it.
---@param slot Slot
function Board:note_change(slot)
  if slot > self.last_change then self.last_change = slot end
end

--- Here alone, and not in the world: for dealing.
---@param slot Slot
---@param jewel Jewel|false
function Board:put(slot, jewel)
  self.jewels[slot], self.colours[slot], self.is_empty[slot] = jewel, jewel and jewel.colour or false, not jewel
end

--- The same for a jewel's colour.
---@param slot Slot
---@param colour string?
function Board:paint(slot, colour)
  self.jewels[slot].colour, self.colours[slot] = colour, colour or false
end

---@param slot Slot
---@param colour string?
---@param special Special?
---@param ticks integer
function Board:add_jewel(slot, colour, special, ticks)
  if special == "colour" then colour = nil end
  local id = self.world:create(colour or "colour_bomb", brief_place(self, slot), ticks, special and { special = special })
  self:put(slot, { id = id, colour = colour, special = special })
end

---@param slot Slot
function Board:remove_jewel(slot)
  self.world:destroy(self.jewels[slot].id, self.ticks.destroy)
  self:put(slot, false)
end

---@param from Slot
---@param to Slot
function Board:move_jewel(from, to)
  local jewels, colours, is_empty = self.jewels, self.colours, self.is_empty
  local jewel = jewels[from] --[[@as Jewel]]
  self.world:move(jewel.id, brief_place(self, to), self.ticks.fall)
  jewels[to], colours[to], is_empty[to] = jewel, colours[from], false
  jewels[from], colours[from], is_empty[from] = false, false, true
end

---@param a Slot
---@param b Slot
function Board:swap(a, b)
  self.world:swap(self:place(a), self:place(b), self.ticks.swap)
  self:exchange(a, b)
  self:note_change(math.max(a, b))
end

--- Here alone, and not in the world: for trying a swap out.
---@param a Slot
---@param b Slot
function Board:exchange(a, b)
  local jewels, colours = self.jewels, self.colours
  jewels[a], jewels[b], colours[a], colours[b] = jewels[b], jewels[a], colours[b], colours[a]
end

---@param slot Slot
function Board:unlock(slot)
  self.world:destroy(self.locks[slot], self.ticks.destroy)
  self.locks[slot] = nil
  self:note_change(slot) -- Its jewel is spared, and may still be in a run.
end

--- Takes one layer off a crate or jelly. True if that was its last.
---@param kind "crate"|"jelly"
---@param slot Slot
---@return boolean
function Board:wear_down(kind, slot)
  local all = kind == "crate" and self.crates or self.jelly
  local worn = all[slot]
  worn.layers = worn.layers - 1
  if worn.layers > 0 then
    self.world:rename(worn.id, kind .. worn.layers)
  else
    self.world:destroy(worn.id, self.ticks.destroy)
    all[slot] = nil
    if kind == "crate" then self.is_empty[slot] = true end
  end
  return worn.layers == 0
end

return Board
