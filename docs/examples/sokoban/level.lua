-- Reads one level in XSB, with any titles and comments round it.

---@class Level
---@field size Size
---@field players Place[]
---@field walls Place[]
---@field boxes Place[]
---@field goals Place[]

---@alias Line {number: integer, text: string}

-- Some programs write p and b for the player and a box, with capitals on a goal.
local LETTERS = { walls = "#", players = "[@+pP]", boxes = "[$*bB]", goals = "[.*+PB]" }
local NO_ROW_LETTER = "[^#@+pP$*bB. _%d|()-]"
-- Any client may send a level, so a short text must not unfold into a lot of work.
local LONGEST_SIDE, DEEPEST_GROUP = 256, 16
local MOST_LETTERS = LONGEST_SIDE * (LONGEST_SIDE + 1)

---@param cause string
---@param line? Line
local function refuse(cause, line)
  gridstep.refuse((line and "level, line " .. line.number or "level") .. ": " .. cause)
end

---@param text string
---@param letters string A set, as in a pattern.
---@return string
local function without_trailing(text, letters)
  return text:match("^.*[^" .. letters .. "]") or ""
end

--- Every line but those from `Comment:` to `Comment-End:`, which may show boards of their own.
---@param text string
---@return Line[]
local function lines_of(text)
  local lines, number, comment = {}, 0, nil
  for line in text:gsub("^\u{FEFF}", ""):gsub("\r\n?", "\n"):gmatch("([^\n]*)\n?") do
    number = number + 1
    local key = line:lower():match("^%s*([%a_-]*)")
    -- One that is never ended was a comment of a single line.
    if key == "comment" then comment = #lines end
    if comment and key:find("^comment[_-]end$") then lines, comment = table.move(lines, 1, comment, 1, {}), nil end
    lines[#lines + 1] = { number = number, text = without_trailing(line, " \t") }
  end
  return lines
end

--- A title may hold a wall or a number, as `Maze #1` and `#1` do, so every letter counts. A row with
--- no wall can only be empty, or decoration.
---@param text string
---@return boolean
local function is_row(text)
  if text == "" or text:find(NO_ROW_LETTER) or text:find("%d$") then return false end
  return text:find("#") ~= nil or not text:find("[^ _*%d|()-]")
end

--- Undoes run-length coding: `3#2(-$)` is `###-$-$`.
---@param line Line
---@return string
local function expand(line)
  local open, written = { {} }, 0
  for digits, letter in line.text:gsub("%f[%d]%d+[ _-]$", "-"):gmatch("(%d*)(%D)") do
    local count = tonumber(digits) or 1
    if count == 0 or count > MOST_LETTERS then refuse("a count is 0 or too large", line) end
    if letter == "(" then
      if #open > DEEPEST_GROUP then refuse("its groups nest too deeply", line) end
      open[#open + 1] = { count = count }
    else
      if letter == ")" then
        if #open == 1 then refuse("a ')' has no '('", line) end
        local group = table.remove(open)
        letter, count = table.concat(group), group.count
        written = written - #letter
      end
      written = written + count * #letter
      if written > MOST_LETTERS then refuse("it is too long", line) end
      table.insert(open[#open], letter:rep(count))
    end
  end
  if #open > 1 then refuse("a '(' has no ')'", line) end
  return table.concat(open[1])
end

--- Without the floor to the right of, above and below the level.
---@param block Line[]
---@return string[]
local function rows_of(block)
  local rows = {}
  for _, line in ipairs(block) do
    for row in expand(line):gmatch("([^|]*)|?") do
      rows[#rows + 1] = without_trailing(row, " _-")
      if math.max(#rows, #rows[#rows]) > LONGEST_SIDE then refuse("a level has 256 rows and columns at most", line) end
    end
  end
  while rows[#rows] == "" do table.remove(rows) end
  while rows[1] == "" do table.remove(rows, 1) end
  return rows
end

--- Rows of walls alone are somebody's banner.
---@param lines Line[]
---@return Line[]
local function only_board(lines)
  local board, block = nil, {}
  for _, line in ipairs(lines) do
    if not is_row(line.text) then
      block = {}
    else
      block[#block + 1] = line
      if line.text:find("[@+pP$b]") then
        if board and board ~= block then
          refuse("a second board starts here; give one level, with no blank line in it", block[1])
        end
        board = block
      end
    end
  end
  if not board then refuse("there is no board with a player (@) in it") end
  return board or {}
end

---@param level Level
local function require_enclosed(level)
  local closed, reached, size = {}, { level.players[1] }, level.size
  for _, wall in ipairs(level.walls) do closed[wall.y * size.width + wall.x] = true end
  while #reached > 0 do
    local cell = table.remove(reached)
    if not closed[cell.y * size.width + cell.x] then
      closed[cell.y * size.width + cell.x] = true
      if cell.x == 0 or cell.y == 0 or cell.x == size.width - 1 or cell.y == size.height - 1 then
        gridstep.refuse(gridstep.name_cell("level", cell) .. ": walls must enclose the player")
      end
      for _, direction in ipairs(gridstep.directions) do reached[#reached + 1] = gridstep.step(cell, direction) end
    end
  end
end

---@param lines Line[]
---@return Level
local function level_in(lines)
  local rows = rows_of(only_board(lines))
  local level = { size = { width = 0, height = #rows }, players = {}, walls = {}, boxes = {}, goals = {} }
  for y, row in ipairs(rows) do
    level.size.width = math.max(level.size.width, #row)
    for kind, letters in pairs(LETTERS) do
      for x in row:gmatch("()" .. letters) do table.insert(level[kind], { x = x - 1, y = y - 1 }) end
    end
  end
  if #level.players ~= 1 then refuse("it needs one player (@), and has " .. #level.players) end
  if #level.boxes == 0 or #level.boxes ~= #level.goals then
    refuse(("it needs as many boxes as goals, one at least; boxes: %d, goals: %d"):format(#level.boxes, #level.goals))
  end
  require_enclosed(level)
  return level
end

--- A row with a typo passes for a title, and what is left of the level then fails for another reason.
---@param lines Line[]
local function refuse_typo(lines)
  for _, line in ipairs(lines) do
    local column, letter = line.text:match("()(" .. NO_ROW_LETTER .. ")")
    if column and line.text:find("^[ \t_-]*#.*#") then
      local what = letter == "\t" and "a tab" or letter:find("%g") and "'" .. letter .. "'" or "a character that is not ASCII"
      gridstep.refuse(('level, line %d, column %d: %s is not one of "#@+$*.-_ "'):format(line.number, column, what))
    end
  end
end

---@param text string
---@return Level
return function(text)
  local lines = lines_of(text)
  local is_read, level = pcall(level_in, lines)
  if is_read then return level end
  refuse_typo(lines)
  return gridstep.refuse(tostring(level))
end
