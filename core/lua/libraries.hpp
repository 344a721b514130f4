#pragma once

#include <initializer_list>

#include "core/lua/machine.hpp"

// All that a script can call. Each `open_` adds a part to a new state.
namespace gridstep::lua {

/// Lua's own libraries, as far as they need no file and no clock.
void open_standard(lua_State* state);
/// Gives `pairs`, `next` and `table.sort` an order that is the same everywhere.
void open_order(lua_State* state);
/// Charges the string functions that take patterns for the steps that they make.
void open_patterns(lua_State* state);
/// The global `gridstep`.
void open_helpers(lua_State* state);
/// `gridstep.random`, `math.random` and `math.randomseed`.
void open_random(lua_State* state);
/// `gridstep.word_list`.
void open_word_lists(lua_State* state);
/// What there is of `io`, `os` and `debug`.
void open_system(lua_State* state);
/// `package` and `require`, on the script's files. It comes last.
void open_modules(lua_State* state);
/// In place of those two: makes the sandbox that of engines 1 and 2.
void open_before_engine_3(lua_State* state);

/// Pushes a new object whose methods are `World`'s, on the world of the running hook.
void push_world(lua_State* state);
/// Pushes the stream of random numbers that belongs to that world.
void push_world_random(lua_State* state);
/// Throws if no number lies between them.
int draw_between(Random& random, int min, int max);
/// Null if the value is none.
Signal* signal_at(lua_State* state, int index);
/// Whether the value is `gridstep.WAIT`.
bool is_wait_verdict(lua_State* state, int index);
/// The running hook's. Both throw while there is none, and the second if the hook may only read.
const World& world_to_read(lua_State* state);
World& world_to_change(lua_State* state);

/// Runs the function on the thread's stack as one of the engine's scripts.
Script as_script(Machine& machine, Machine::Thread thread, World& world);
/// Pushes the function of one of the script's files. False, with nothing pushed, if it has none.
bool push_file(lua_State* state, std::string_view path);
/// Logs the arguments from `first` on, as `print` does.
void log_arguments(lua_State* state, int first, std::string_view separator);

/// Gives the userdata on top the metatable of that name, which is made when it is first needed.
void set_type(lua_State* state, const char* type, const luaL_Reg* methods);
/// Sets these fields of a library. A null function removes them.
void replace(lua_State* state, const char* library, std::initializer_list<const char*> names,
             lua_CFunction function);
/// Puts `replacement` in the place of a library's function, which becomes its first upvalue.
void wrap(lua_State* state, const char* library, const char* name, lua_CFunction replacement);
/// For such a replacement: goes on with the original, on the same arguments.
inline int call_original(lua_State* state) {
  return lua_tocfunction(state, lua_upvalueindex(1))(state);
}
/// Lua casts where to start in a string to `size_t`, which on a device may drop its upper half.
inline void keep_start_in_reach(lua_State* state, int index) {
  if (lua_tointeger(state, index) <= INT32_MAX) return;
  lua_pushinteger(state, INT32_MAX);
  lua_replace(state, index);
}
/// What the running function was called as.
const char* own_name(lua_State* state);
/// For a function that is not `bound`. It raises the stop if that is too much.
inline void charge_or_stop(lua_State* state, std::int64_t instructions) {
  if (!Machine::of(state).charge(instructions)) Machine::raise_stop(state);
}

}  // namespace gridstep::lua
