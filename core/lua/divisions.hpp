#pragma once

#include "core/lua/structs.hpp"

namespace gridstep::lua {

/// Has each `//` and `%` that may divide by zero note its place first, in the function and in those
/// within it. Lua 5.4.4 does so only under a hook, so the line in its error would depend on when
/// the watchdog has set one.
void guard_divisions(Prototype& function);

}  // namespace gridstep::lua
