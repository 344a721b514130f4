#pragma once

#include <lua.hpp>
#include <optional>

#include "gridstep/world.hpp"

namespace gridstep::lua {

/// A quick `Slot::place`, for a table with no metatable and only integers in those fields.
std::optional<Place> plain_place(lua_State* state, int index, Place near);

}  // namespace gridstep::lua
