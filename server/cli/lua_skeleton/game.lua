-- Walk with the arrow keys, and pick up enough coins before the moves run out.

local STEP_TICKS = 8

---@class Coins: Game
---@field config any
---@field player integer
---@field coin integer
local game = {
  name = "mygame",
  summary = "Pick up the coins before the moves run out.",
  config = {
    width = { type = "integer", default = 7, min = 2, max = 32, help = "Columns" },
    height = { type = "integer", default = 7, min = 2, max = 32, help = "Rows" },
    coins = { type = "integer", default = 5, min = 1, max = 1000, help = "How many coins win" },
    moves = { type = "integer", default = 30, min = 1, max = 10000, help = "How many steps there are to get them" },
  },
  actions = { move = { dir = "direction" } },
  letters = { { "@", "player" }, { "$", "coin" } },
  look = {
    skins = {
      { piece = "player", colour = 0x3d9bff, shape = "circle" },
      { piece = "coin", colour = 0xffd23f, shape = "star" },
    },
    meters = { { stat = "score", label = "Coins" }, { stat = "moves_left", label = "Moves" } },
  },
}

---@param world World
function game:set_up(world)
  world:add_board({ width = self.config.width, height = self.config.height })
  self.player = world:create("player", { x = 0, y = 0 })
  self:drop_coin(world, 0)
  world:set_stat("score", 0)
  world:set_stat("moves_left", self.config.moves)
end

---@param world World
---@param ticks integer
function game:drop_coin(world, ticks)
  self.coin = world:create("coin", world:random():pick(world:vacant_cells()), ticks)
end

---@param world World
---@param action Action
---@return boolean
function game:judge(world, _, action)
  return world:contains(gridstep.step(world:piece(self.player), action.dir))
end

-- The next input is held until this function and its events have ended.
---@param world World
---@param seat integer
---@param action Action
function game:play(world, seat, action)
  local to = gridstep.step(world:piece(self.player), action.dir)
  local picks_up = world:holds(to, "coin")
  if picks_up then world:destroy(self.coin, STEP_TICKS) end
  world:move(self.player, to, STEP_TICKS)
  local is_last_move = world:add_stat("moves_left", -1) == 0
  world:settled()

  if picks_up and world:add_stat("score", 1) >= self.config.coins then
    world:finish("won", { seat })
  elseif is_last_move then
    world:finish("out_of_moves")
  elseif picks_up then
    self:drop_coin(world, STEP_TICKS)
  end
end

-- The greedy bot of `gridstep simulate`.
---@param world World
---@return Action?
function game:best_action(world)
  local player, coin = world:piece(self.player), world:find(self.coin)
  if not coin then return nil end
  if coin.x ~= player.x then return { kind = "move", dir = coin.x < player.x and "left" or "right" } end
  return { kind = "move", dir = coin.y < player.y and "up" or "down" }
end

return game
