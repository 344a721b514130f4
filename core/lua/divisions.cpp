// Lua follows each division with an instruction that tries its metamethod, and which notes its
// place. So the division is taken out, and that one does it.

#include "core/lua/divisions.hpp"

#include <span>

namespace gridstep::lua {

extern "C" {
int luaO_rawarith(lua_State* state, int operation, const TaggedValue* a, const TaggedValue* b,
                  TaggedValue* result);
void luaT_trybinTM(lua_State* state, const TaggedValue* a, const TaggedValue* b,
                   TaggedValue* result, int event);
void luaT_trybinassocTM(lua_State* state, const TaggedValue* a, const TaggedValue* b,
                        int is_flipped, TaggedValue* result, int event);
}

namespace {

enum class Opcode {
  move = 0,
  modulo_constant = 25,
  divide_constant = 28,
  modulo = 37,
  divide = 40
};

bool may_divide_by_zero(const Prototype& function, std::uint32_t instruction) {
  const auto opcode = static_cast<Opcode>(instruction & 0x7FU);
  if (opcode != Opcode::modulo_constant && opcode != Opcode::divide_constant)
    return opcode == Opcode::modulo || opcode == Opcode::divide;
  const TaggedValue& divisor = function.constants[instruction >> 24U];
  return divisor.is_integer() && divisor.integer == 0;
}

// False unless it is a division of numbers.
bool divide_numbers(lua_State* state, const TaggedValue* a, const TaggedValue* b,
                    TaggedValue* result, int event) {
  constexpr int event_of_addition = 6;
  const int operation = event - event_of_addition + LUA_OPADD;
  return (operation == LUA_OPMOD || operation == LUA_OPIDIV) &&
         luaO_rawarith(state, operation, a, b, result) != 0;
}

}  // namespace

void guard_divisions(Prototype& function) {
  for (std::uint32_t& instruction :
       std::span(function.code, static_cast<std::size_t>(function.code_size))) {
    if (!may_divide_by_zero(function, instruction)) continue;
    // The next instruction looks here for the result's register, so that is moved onto itself.
    const std::uint32_t result = instruction >> 7U & 0xFFU;
    instruction = static_cast<std::uint32_t>(Opcode::move) | result << 7U | result << 16U;
  }
  for (int child = 0; child < function.child_count; ++child)
    guard_divisions(*function.children[child]);
}

// The linker sends Lua's calls here; see CMakeLists.txt.
extern "C" {

void __wrap_luaT_trybinTM(lua_State* state, const TaggedValue* a, const TaggedValue* b,
                          TaggedValue* result, int event) {
  if (!divide_numbers(state, a, b, result, event)) luaT_trybinTM(state, a, b, result, event);
}

void __wrap_luaT_trybinassocTM(lua_State* state, const TaggedValue* a, const TaggedValue* b,
                               int is_flipped, TaggedValue* result, int event) {
  if (!divide_numbers(state, a, b, result, event))
    luaT_trybinassocTM(state, a, b, is_flipped, result, event);
}

}  // extern "C"

}  // namespace gridstep::lua
