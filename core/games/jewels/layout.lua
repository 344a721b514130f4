-- Reads a level's four grids, and refuses those that don't fit together.

---@class LayoutCell
---@field place Place
---@field letter string
---@field hits integer? What its crate takes.
---@field jelly integer? Its layers.
---@field is_locked boolean?
---@field special Special?

---@class Layout: Size
---@field cells LayoutCell[] Row by row.

local LONGEST_SIDE = 32
local SPECIALS = { h = "row", v = "column", x = "bomb", c = "colour" }
local NUMBERS = { ["1"] = 1, ["2"] = 2, ["3"] = 3 }

--- Gives a function that tells a cell's letter, or nil for a dot.
---@param field string
---@param rows string[]
---@param letters string
---@param size Size
---@return fun(place: Place): string?
local function overlay(field, rows, letters, size)
  local grid = gridstep.read_grid(field, rows, letters)
  if #rows == 0 then return function() return nil end end
  if grid.width ~= size.width or grid.height ~= size.height then
    gridstep.refuse(("%s is %d × %d, but the layout is %d × %d"):format(field, grid.width, grid.height, size.width, size.height))
  end
  return function(place)
    local letter = grid[place.y][place.x]
    return letter ~= "." and letter ~= "-" and letter ~= "0" and letter or nil
  end
end

---@param field string
---@param place Place
---@param cause string
local function refuse(field, place, cause)
  gridstep.refuse(gridstep.name_cell(field, place) .. ": " .. cause)
end

---@param config any
---@return Layout
return function(config)
  local rows = config.layout
  if #rows == 0 then
    rows = {}
    for y = 1, 8 do rows[y] = "********" end
  end
  local grid = gridstep.read_grid("layout", rows, "*rgbypo-123")
  if grid.width == 0 or math.max(grid.width, grid.height) > LONGEST_SIDE then
    gridstep.refuse("layout must have 1 to " .. LONGEST_SIDE .. " rows and columns")
  end
  local jelly_at = overlay("jelly", config.jelly, ".-012", grid)
  local lock_at = overlay("locks", config.locks, ".-L", grid)
  local special_at = overlay("specials", config.specials, ".-hvxc", grid)

  local layout = { width = grid.width, height = grid.height, cells = {} }
  for place in gridstep.cells(grid) do
    local letter, jelly, lock, special = grid[place.y][place.x], jelly_at(place), lock_at(place), special_at(place)
    local is_jewel = letter ~= "-" and not NUMBERS[letter]
    if letter == "-" and jelly then refuse("jelly", place, "the layout has a hole there") end
    if lock and not is_jewel then refuse("locks", place, "the layout has no jewel there") end
    if special and not is_jewel then refuse("specials", place, "the layout has no jewel there") end
    layout.cells[#layout.cells + 1] = {
      place = place,
      letter = letter,
      hits = NUMBERS[letter],
      jelly = NUMBERS[jelly],
      is_locked = lock and true,
      special = SPECIALS[special],
    }
  end
  return layout
end
