// While a thread has a hook, Lua calls `luaG_traceexec` for each instruction, which mostly just
// counts down. This does that in a few steps. The linker sends the calls here; see CMakeLists.txt.

#include "core/lua/countdown.hpp"

#include "core/lua/structs.hpp"

namespace gridstep::lua {
namespace {

ThreadObject& object_of(void* thread) {
  return *static_cast<ThreadObject*>(thread);
}

}  // namespace

bool knows_countdown(lua_State* thread) {
  const ThreadObject& object = object_of(thread);
  return object.call == &object.first_call && object.hook == lua_gethook(thread) &&
         object.hook_step == lua_gethookcount(thread) &&
         object.hook_countdown == object.hook_step && object.hook_mask == lua_gethookmask(thread);
}

extern "C" {

int luaG_traceexec(lua_State* thread, const std::uint32_t* instruction);

int __wrap_luaG_traceexec(lua_State* thread, const std::uint32_t* instruction) {
  ThreadObject& object = object_of(thread);
  if (object.hook_mask != LUA_MASKCOUNT || object.hook_countdown <= 1)
    return luaG_traceexec(thread, instruction);
  --object.hook_countdown;
  object.call->next_instruction = instruction + 1;
  return 1;
}

}  // extern "C"

}  // namespace gridstep::lua
