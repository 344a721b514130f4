-- Puts into its frames all that differs between runs or processors in plain Lua.
local game = { name = "pitfalls", seats = { 1, 2 }, actions = { go = { n = { type = "integer", min = 1, max = 40 } } } }

function game:set_up(world)
  world:add_board({ width = 1, height = 1 })
end

function game:play(world, _, action)
  local keys, items, holes = {}, {}, {}
  for i = 1, action.n do
    keys["k" .. math.random(1000)] = i
    items[i] = { rank = math.random(3), i = i }
    holes["h" .. i], holes[math.random(action.n)] = true, true
    holes["h" .. i // 2] = nil
  end
  table.sort(items, function(a, b) return a.rank < b.rank end)
  local order = {}
  for key, i in pairs(keys) do order[#order + 1] = key .. items[i].i end
  local x, nan = math.random() * 100, 0 / 0
  world:set_stat("order", table.concat(order) .. next(keys))
  world:set_stat("length", #holes)
  world:set_stat("power", ("%a %a %a"):format(x ^ 1.7, x ^ action.n, math.sqrt(x) * x + x))
  world:set_stat("text", tostring(keys) .. ("%p %5.1f"):format(items, -nan) .. nan .. -nan)
  world:wait(30)
end

return game
