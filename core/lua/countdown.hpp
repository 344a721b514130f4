#pragma once

#include <lua.hpp>

namespace gridstep::lua {

/// Whether this release of Lua keeps a hook's count where countdown.cpp takes it to be. The thread
/// must be idle, and just have been given a hook.
bool knows_countdown(lua_State* thread);

}  // namespace gridstep::lua
