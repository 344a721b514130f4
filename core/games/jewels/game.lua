-- A match-3 with levels. This file has the hooks; each step of a turn has a file of its own.

local Board = require("board")
local Goals = require("goals")
local bot = require("bot")
local deal = require("deal")
local matches = require("matches")
local read_layout = require("layout")
local turn = require("turn")

---@class Jewels: Game
---@field config any
---@field board Board
---@field goals Goals
---@field is_playing boolean?
local game = {
  name = "jewels",
  title = "Jewels",
  summary = "Match jewels, set off blasts, and reach each level's goals before the moves run out.",
  on_device = true,
  config = require("config"),
  actions = {
    swap = { from = "cell", to = "cell", ids = { type = "ids", count = 2 } },
    add_moves = { count = { type = "integer", min = 1, max = 100 } },
    hammer = { at = "cell" },
    shuffle = {},
  },
  backend_actions = { "add_moves", "hammer", "shuffle" },
  letters = {
    { "r", "red" }, { "g", "green" }, { "b", "blue" }, { "y", "yellow" }, { "p", "purple" }, { "o", "orange" },
    { "c", "colour_bomb" }, { "1", "crate1" }, { "2", "crate2" }, { "3", "crate3" }, { "-", "hole" },
    { "L", "lock" }, { "*", "jewel" },
  },
  look = require("look"),
}

---@param world World
function game:set_up(world)
  self.board = Board.new(world, self.config)
  local layout = read_layout(self.config)
  self.board:lay_out(layout)
  deal.first(self.board, layout)
  self.goals = Goals.new(world, self.config, self.board)
end

---@param world World
---@param action Action
---@return any
function game:judge(world, _, action)
  -- A booster takes no turn, so nothing else holds input back in the pauses of its cascade.
  if self.is_playing then return gridstep.WAIT end
  if action.kind == "swap" then return self:judge_swap(world, action) end
  if not self.config.boosters then return "no_boosters" end
  if action.kind ~= "hammer" then return true end
  local slot = world:contains(action.at) and self.board:slot(action.at)
  return slot and (self.board.jewels[slot] or self.board.crates[slot]) and true or "no_jewel"
end

---@param world World
---@param swap Action
---@return boolean|string
function game:judge_swap(world, swap)
  if world:stat("moves_left") == 0 then return "out_of_moves" end
  local from, to = swap.from, swap.to
  if not (world:contains(from) and world:contains(to)) then return false end
  if math.abs(from.x - to.x) + math.abs(from.y - to.y) ~= 1 then return false end
  local a, b = self.board:slot(from), self.board:slot(to)
  local jewels = self.board.jewels
  if not (jewels[a] and jewels[b]) then return "no_jewel" end
  if self.board.locks[a] or self.board.locks[b] then return "locked" end
  return not swap.ids or (swap.ids[1] == jewels[a].id and swap.ids[2] == jewels[b].id) or "stale"
end

---@param world World
---@param action Action
function game:play(world, _, action)
  local board, goals = self.board, self.goals
  if action.kind == "add_moves" then
    world:add_stat("moves_left", action.count)
    world:cue({ name = "more_moves", value = action.count })
    return
  end
  self.is_playing = true
  if action.kind == "swap" then
    turn.play(board, goals, board:slot(action.from), board:slot(action.to))
  elseif action.kind == "hammer" then
    turn.hammer(board, goals, board:slot(action.at))
  elseif not deal.shuffle(board) then
    world:finish("out_of_moves")
  end
  self.is_playing = false
end

--- Only the swaps that do something, since any other costs no move.
---@param world World
---@return Action[]
function game:legal_actions(world)
  local actions = {}
  if not self:takes_swaps(world) then return actions end
  for from, to in matches.moves(self.board) do actions[#actions + 1] = self:swap_of(from, to) end
  return actions
end

---@param world World
---@return Action?
function game:best_action(world)
  if not self:takes_swaps(world) then return nil end
  local from, to = bot.best_move(self.board, self.goals)
  return from and to and self:swap_of(from, to)
end

---@param world World
---@return boolean
function game:takes_swaps(world)
  return world:busy() == 0 and not self.is_playing and world:stat("moves_left") > 0
end

---@param from Slot
---@param to Slot
---@return Action
function game:swap_of(from, to)
  return { kind = "swap", from = self.board:place(from), to = self.board:place(to) }
end

--- For `gridstep check` and `fuzz`, after each frame.
---@param world World
function game:check(world)
  if world:busy() > 0 or self.is_playing or world:ended() then return end
  local board = self.board
  for _, slot in ipairs(board.slots) do
    local jewel, piece = board.jewels[slot], world:at(board:place(slot))
    assert((jewel or board.crates[slot] or {}).id == (piece or {}).id, "the board has lost track of a piece")
    assert(not jewel or (piece and piece.name == (jewel.colour or "colour_bomb")), "a jewel has the wrong colour")
    assert(board.colours[slot] == (jewel and jewel.colour or false), "the list of colours is out of date")
    assert(board.is_empty[slot] == (piece == nil), "the list of empty slots is out of date")
    local above = board.above[slot]
    assert(not (above and board:is_loose(above) and board.is_empty[slot]), "a jewel hangs in the air")
  end
  assert(matches.is_playable(board), "the board rests with a run on it, or with no move")
end

return game
