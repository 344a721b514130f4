// What Lua calls in place of functions whose results differ between runs or processors. The linker
// sends its calls here; see CMakeLists.txt.

#include "core/lua/portable.hpp"

#include <bit>
#include <cmath>
#include <cstdarg>
#include <cstring>
#include <string_view>

#include "core/lua/machine.hpp"
#include "core/lua/shared_code.hpp"

namespace gridstep::lua {
namespace {

// Lua formats one value at a time. The sign of a NaN differs between processors.
int format_one(char* out, std::size_t size, const char* format, std::va_list value) {
  const char conversion = std::string_view(format).back();
  if (conversion == 'p' && runs_before_engine_3) return snprintf(out, size, "?");
  if (!std::strchr("aAeEfFgG", conversion)) return vsnprintf(out, size, format, value);
  const lua_Number number = va_arg(value, lua_Number);
  return snprintf(out, size, format, std::isnan(number) ? std::fabs(number) : number);
}

}  // namespace

extern "C" {

void* luaS_new(lua_State* state, const char* text);

// Debian's archive reaches the C library's own in a way that no shared library may. Nothing that a
// script can call uses them.
[[gnu::visibility("hidden")]] void* __wrap_stdin = nullptr;
[[gnu::visibility("hidden")]] void* __wrap_stdout = nullptr;
[[gnu::visibility("hidden")]] void* __wrap_stderr = nullptr;

// Lua's other files call it only to make the seed for hashing strings, out of addresses and the
// time.
unsigned __wrap_luaS_hash(const char* /*text*/, std::size_t /*length*/, unsigned /*seed*/) {
  return 0;
}

// Lua knows these metamethods under names that no script writes, so a script's own do nothing. The
// first two would show when garbage is collected.
void* __wrap_luaS_new(lua_State* state, const char* text) {
  if (text[0] == '_') {
    const std::string_view name = text;
    if (name == "__gc") text = "\1gc";
    if (name == "__mode") text = "\1mode";
    if (name == "__close" && runs_before_engine_3) text = "\1close";
  }
  void* const shared = find_shared_text(state, text);
  return shared ? shared : luaS_new(state, text);
}

// For `tostring` and `%p`, an object's number stands for its address.
const void* __wrap_lua_topointer(lua_State* state, int index) {
  const void* const address = lua_topointer(state, index);
  if (!address || runs_before_engine_3) return address;
  Machine& machine = Machine::of(state);
  const std::uint64_t number = lua_type(state, index) == LUA_TSTRING
                                   ? 1 + lua_rawlen(state, index)
                                   : machine.give_number(machine.block_of(state, index));
  return std::bit_cast<const void*>(static_cast<std::size_t>(number));
}

int __wrap_snprintf(char* out, std::size_t size, const char* format, ...) {
  std::va_list value;
  va_start(value, format);
  const int length = format_one(out, size, format, value);
  va_end(value);
  return length;
}

int __wrap___snprintf_chk(char* out, std::size_t size, int /*flag*/, std::size_t /*room*/,
                          const char* format, ...) {
  std::va_list value;
  va_start(value, format);
  const int length = format_one(out, size, format, value);
  va_end(value);
  return length;
}

}  // extern "C"

}  // namespace gridstep::lua
