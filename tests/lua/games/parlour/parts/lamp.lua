local lamp = {}

function lamp.flicker(world, bell)
  local id = world:create("lamp", { x = 0, y = 0, layer = 1 }, 0, { lit = 0 })
  for lit = 1, math.maxinteger do
    world:wait(bell, 100)
    world:update(id, { lit = lit })
  end
end

return lamp
