-- Reads a level's four grids, and refuses those that don't fit together.

---@class Layout: Size
---@field cells {place: Place, letter: string, jelly: integer, is_locked: boolean, special: Special?}[] Row by row.

local LONGEST_SIDE = 32
local SPECIALS = { h = "row", v = "column", x = "bomb", c = "colour" }

--- Gives a function that tells a cell's letter, or nil for a dot.
---@param field string
---@param rows string[]
---@param letters string
---@param size Size
---@return fun(place: Place): string?
local function overlay(field, rows, letters, size)
  local grid = gridstep.read_grid(field, rows, letters)
  if #rows > 0 and (grid.width ~= size.width or grid.height ~= size.height) then
    gridstep.refuse(("%s is %d × %d, but the layout is %d × %d"):format(field, grid.width, grid.height, size.width, size.height))
  end
  return function(place)
    local letter = #rows > 0 and grid[place.y][place.x] or "."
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
  local jelly = overlay("jelly", config.jelly, ".-012", grid)
  local lock = overlay("locks", config.locks, ".-L", grid)
  local special = overlay("specials", config.specials, ".-hvxc", grid)

  local layout = { width = grid.width, height = grid.height, cells = {} }
  for place in gridstep.cells(grid) do
    local letter = grid[place.y][place.x]
    local is_jewel = not letter:find("[-123]")
    if letter == "-" and jelly(place) then refuse("jelly", place, "the layout has a hole there") end
    if lock(place) and not is_jewel then refuse("locks", place, "the layout has no jewel there") end
    if special(place) and not is_jewel then refuse("specials", place, "the layout has no jewel there") end
    table.insert(layout.cells, {
      place = place,
      letter = letter,
      jelly = tonumber(jelly(place)) or 0,
      is_locked = lock(place) ~= nil,
      special = SPECIALS[special(place)],
    })
  end
  return layout
end
