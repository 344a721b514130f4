local read_level = require("level")

-- Walls, boxes and the player share layer 0, so no two of them can stand on one cell.
local GOAL_LAYER = 1
local STEP_TICKS = 6

---@class Sokoban: Game
---@field config any
---@field player integer
local game = {
  name = "sokoban",
  title = "Sokoban",
  summary = "Push every box onto a goal.",
  config = {
    level = { type = "text", default = "7#|#5-#|#-$#.-#|#@$-.-#|#5-#|7#", help = "One level, as XSB text" },
  },
  actions = { move = { dir = "direction" } },
  letters = {
    { "#", "wall" }, { "+", "player", "on_goal" }, { "@", "player" },
    { "*", "box", "on_goal" }, { "$", "box" }, { ".", "goal" },
  },
  blank = " ",
  look = {
    skins = {
      { piece = "wall", colour = 0x646c8a, shape = "fill" },
      { piece = "goal", colour = 0xffd23f, shape = "outline", depth = -1 },
      { piece = "player", colour = 0x3d9bff, shape = "circle" },
      { piece = "box", colour = 0xb87a42, shape = "square", mark = "cross" },
      { piece = "box", when = { on_goal = true }, colour = 0x3ecf72, mark = "star" },
    },
    follow = "player",
  },
}

---@param world World
---@param cell Place
---@return Values
local function props_on(world, cell)
  return { on_goal = world:holds({ x = cell.x, y = cell.y, layer = GOAL_LAYER }, "goal") }
end

---@param world World
---@param piece integer|Piece
---@param to Place
local function step(world, piece, to)
  world:move(piece, to, STEP_TICKS)
  world:update(piece, props_on(world, to))
end

---@param world World
---@return boolean
local function is_solved(world)
  for _, box in ipairs(world:pieces("box")) do
    if not world:prop(box, "on_goal") then return false end
  end
  return true
end

---@param world World
function game:set_up(world)
  local level = read_level(self.config.level)
  world:add_board(level.size, 2)
  for _, cell in ipairs(level.walls) do world:create("wall", cell) end
  for _, cell in ipairs(level.goals) do world:create("goal", { x = cell.x, y = cell.y, layer = GOAL_LAYER }) end
  for _, cell in ipairs(level.boxes) do world:create("box", cell, 0, props_on(world, cell)) end
  self.player = world:create("player", level.players[1], 0, props_on(world, level.players[1]))
  world:set_stat("moves", 0)
  world:set_stat("pushes", 0)
end

-- Walls enclose the player, so neither cell can be off the board.
---@param world World
---@param move Action
---@return boolean
function game:judge(world, _, move)
  local to = gridstep.step(world:piece(self.player), move.dir)
  return world:vacant(world:holds(to, "box") and gridstep.step(to, move.dir) or to)
end

---@param world World
---@param seat integer
---@param move Action
function game:play(world, seat, move)
  local to = gridstep.step(world:piece(self.player), move.dir)
  local box = world:at(to)
  if box then
    step(world, box, gridstep.step(to, move.dir))
    world:add_stat("pushes", 1)
  end
  step(world, self.player, to)
  world:add_stat("moves", 1)
  world:settled()
  if box and is_solved(world) then world:finish("solved", { seat }) end
end

return game
