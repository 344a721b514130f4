-- What stands where. Each change is made here and in the world together.

--- A cell's number, row by row. Each row is followed by an unused one, so that a walk in any
--- direction finds nothing when it leaves the board.
---@alias Slot integer
---@alias Special "row"|"column"|"bomb"|"colour"

---@class Jewel
---@field id integer
---@field colour string? A colour bomb has none.
---@field special Special?

---@alias Layered {id: integer, layers: integer}

---@class Board: Size
---@field world World
---@field kinds integer
---@field ticks {swap: integer, destroy: integer, fall: integer}
---@field down integer From a slot to the one in the next row.
---@field slots Slot[] All but the holes, in order.
---@field is_open table<Slot, boolean> The same, as a set.
---@field above table<Slot, Slot> The next in the column, past any holes.
---@field below table<Slot, Slot>
---@field jewels table<Slot, Jewel|false>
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
  local board = { world = world, kinds = config.kinds, ticks = config.ticks }
  for _, name in ipairs({ "slots", "is_open", "above", "below", "jewels", "crates", "jelly", "locks" }) do board[name] = {} end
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

--- Makes the board with all but its jewels.
---@param layout Layout
function Board:lay_out(layout)
  local world, lowest = self.world, {}
  self.width, self.height, self.down = layout.width, layout.height, layout.width + 1
  world:add_board({ width = self.width, height = self.height }, 3)
  for slot = 1, self.down * self.height do self.jewels[slot] = false end
  for _, cell in ipairs(layout.cells) do
    local slot, hits = self:slot(cell.place), tonumber(cell.letter)
    if cell.letter == "-" then
      world:create("hole", cell.place)
    else
      local above = lowest[cell.place.x]
      table.insert(self.slots, slot)
      self.is_open[slot], self.above[slot], lowest[cell.place.x] = true, above, slot
      if above then self.below[above] = slot end
    end
    if hits then self.crates[slot] = { id = world:create("crate" .. hits, cell.place), layers = hits } end
    if cell.jelly > 0 then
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

---@param slot Slot
---@return boolean
function Board:is_empty(slot)
  return not (self.jewels[slot] or self.crates[slot])
end

---@param slot Slot
---@param colour string?
---@param special Special?
---@param ticks integer
function Board:add_jewel(slot, colour, special, ticks)
  if special == "colour" then colour = nil end
  local id = self.world:create(colour or "colour_bomb", self:place(slot), ticks, special and { special = special })
  self.jewels[slot] = { id = id, colour = colour, special = special }
end

---@param slot Slot
function Board:remove_jewel(slot)
  self.world:destroy(self.jewels[slot].id, self.ticks.destroy)
  self.jewels[slot] = false
end

---@param from Slot
---@param to Slot
function Board:move_jewel(from, to)
  self.world:move(self.jewels[from].id, self:place(to), self.ticks.fall)
  self:exchange(from, to)
end

---@param a Slot
---@param b Slot
function Board:swap(a, b)
  self.world:swap(self:place(a), self:place(b), self.ticks.swap)
  self:exchange(a, b)
end

--- Here alone, and not in the world: for trying a swap out.
---@param a Slot
---@param b Slot
function Board:exchange(a, b)
  self.jewels[a], self.jewels[b] = self.jewels[b], self.jewels[a]
end

---@param slot Slot
function Board:unlock(slot)
  self.world:destroy(self.locks[slot], self.ticks.destroy)
  self.locks[slot] = nil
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
  end
  return worn.layers == 0
end

return Board
