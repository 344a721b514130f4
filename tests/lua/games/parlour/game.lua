-- Uses the parts of the interface that the examples don't: real time, scopes, signals, background
-- scripts, several boards, secrets and list fields.
local lamp = require("parts.lamp")

local game = {
  name = "parlour",
  seats = { 1, 2 },
  pace = "realtime",
  config = {
    prizes = { type = "list", min = 1, max = 4, default = { { worth = 2 }, { worth = 5, name = "gem" } },
               of = { name = { type = "choice", options = { "coin", "gem" } }, worth = { type = "integer", min = 1, max = 9 } } },
    code = { type = "integer", default = 7, secret = true },
    ticks = { fade = { type = "integer", default = 12, min = 0, max = 60 } },
  },
  actions = {
    drop = { at = "cell" },
    ring = { loud = "flag" },
    take = { cells = { type = "list", of = "cell", max = 2 } },
  },
}

function game:set_up(world)
  world:keep_secrets()
  self.bell, self.dice = gridstep.signal(), {}
  local dice = world:random():fork()
  for seat = 0, world:seats() - 1 do
    world:set_board(seat, world:add_board({ width = 3, height = 3 }, 2))
    world:set_stat(seat, "score", 0)
    world:conceal_stat(seat, "score", { seat })
    self.dice[seat] = dice:copy()
  end
  world:start(lamp.flicker, world, self.bell)
end

function game:scope(_, _, action)
  if action.kind == "drop" then return { action.at } end
  return action.kind == "ring" and {} or nil
end

function game:judge(world, seat, action)
  if action.kind == "ring" then return world:now() % 4 == 0 or gridstep.WAIT end
  if action.kind == "take" then return true end
  local place = { x = action.at.x, y = action.at.y, board = seat }
  return world:contains(place) and (world:vacant(place) or "taken")
end

function game:play(world, seat, action)
  if action.kind == "ring" then
    world:cue({ name = "ring", value = action.loud and 2 or 1, seats = { seat } })
    return self.bell:raise()
  end
  if action.kind == "drop" then
    local prize = self.dice[seat]:pick(self.config.prizes)
    local id = world:create(prize.name, { x = action.at.x, y = action.at.y, board = seat }, 5, { worth = prize.worth })
    return world:conceal(id, { seat }, "parcel")
  end
  for _, cell in ipairs(action.cells) do
    cell.board = seat
    local piece = world:contains(cell) and world:at(cell)
    if piece then
      world:reveal(piece)
      world:add_stat(seat, "score", world:prop(piece, "worth"))
      world:destroy(piece, self.config.ticks.fade)
      world:still(seat)
    end
  end
end

function game:resigned(world)
  world:finish("left", world:playing_seats())
end

function game:check(world)
  for _, piece in ipairs(world:seen_pieces(nil)) do assert(piece.name == "parcel" or piece.name == "lamp") end
end

return game
