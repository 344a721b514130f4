#pragma once

#include <lua.hpp>

#include "gridstep/interpreter.hpp"

namespace gridstep::lua {

/// Of all that a script can reach from the table on top of the stack, which is its `self`, and from
/// its globals. It pops that table.
Interpreter::Fingerprints take_fingerprints(lua_State* state);

}  // namespace gridstep::lua
