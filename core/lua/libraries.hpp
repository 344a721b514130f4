#pragma once

#include "core/lua/machine.hpp"

// All that a script can call. Each `open_` adds a part to a new state.
namespace gridstep::lua {

/// The parts of Lua's own libraries that are safe, and `require`.
void open_standard(lua_State* state);
/// Gives `pairs`, `next` and `table.sort` an order that is the same everywhere.
void open_order(lua_State* state);
/// Charges the string functions that take patterns for the steps that they make.
void open_patterns(lua_State* state);
/// The global `gridstep`, and `math.random`.
void open_helpers(lua_State* state);

/// Pushes a new object whose methods are `World`'s, on the world of the running hook.
void push_world(lua_State* state);
/// Pushes the stream of random numbers that belongs to that world.
void push_world_random(lua_State* state);
/// Null if the value is none.
Signal* signal_at(lua_State* state, int index);
/// Whether the value is `gridstep.WAIT`.
bool is_wait_verdict(lua_State* state, int index);
/// The running hook's. Both throw while there is none, and the second if the hook may only read.
const World& world_to_read(lua_State* state);
World& world_to_change(lua_State* state);

/// Runs the function on the thread's stack as one of the engine's scripts.
Script as_script(Machine& machine, Machine::Thread thread, World& world);

/// Puts `replacement` in the place of a library's function, which becomes its first upvalue.
void wrap(lua_State* state, const char* library, const char* name, lua_CFunction replacement);
/// For such a replacement: goes on with the original, on the same arguments.
inline int call_original(lua_State* state) {
  return lua_tocfunction(state, lua_upvalueindex(1))(state);
}
/// For a function that is not `bound`. It raises the stop if that is too much.
inline void charge_or_stop(lua_State* state, std::int64_t instructions) {
  if (!Machine::of(state).charge(instructions)) Machine::raise_stop(state);
}

}  // namespace gridstep::lua
