#include <algorithm>
#include <bit>

#include "core/lua/libraries.hpp"

// A function here may be left by a Lua error, so it has no destructors.
namespace gridstep::lua {
namespace {

constexpr std::int64_t instructions_per_comparison = 4;

std::int64_t cost_of_sorting(lua_Integer count) {
  return instructions_per_comparison * count *
         static_cast<int>(std::bit_width(static_cast<lua_Unsigned>(count)));
}

void require_order(lua_State* state, int key) {
  const int type = lua_type(state, key);
  if (type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN) return;
  luaL_error(
      state,
      "a table with a %s for a key has no order that is the same everywhere; use ids for keys",
      lua_typename(state, type));
}

// Numbers come first, then text, then false and true.
bool key_precedes(lua_State* state, int a, int b) {
  const int type = lua_type(state, a);
  const int other = lua_type(state, b);
  if (type != other) return type == LUA_TNUMBER || other == LUA_TBOOLEAN;
  if (type == LUA_TBOOLEAN) return lua_toboolean(state, a) < lua_toboolean(state, b);
  return lua_compare(state, a, b, LUA_OPLT) != 0;
}

// Sorts the plain list on top of the stack, and leaves the result there. Equal items keep their
// order.
template <class Precedes>
void merge_sort(lua_State* state, lua_Integer count, Precedes precedes) {
  const int from = lua_gettop(state);
  const int to = from + 1;
  lua_createtable(state, static_cast<int>(count), 0);
  for (lua_Integer run = 1; run < count; run *= 2, lua_insert(state, from)) {
    for (lua_Integer first = 1; first <= count; first += 2 * run) {
      const lua_Integer middle = std::min(first + run, count + 1);
      const lua_Integer end = std::min(middle + run, count + 1);
      for (lua_Integer left = first, right = middle, next = first; next < end; ++next) {
        lua_rawgeti(state, from, left);
        lua_rawgeti(state, from, right);
        const bool takes_right = left == middle || (right < end && precedes(state, to + 2, to + 1));
        lua_remove(state, takes_right ? -2 : -1);
        lua_rawseti(state, to, next);
        ++(takes_right ? right : left);
      }
    }
  }
  lua_pop(state, 1);
}

bool item_precedes(lua_State* state, int a, int b) {
  if (lua_isnil(state, 2)) return lua_compare(state, a, b, LUA_OPLT) != 0;
  for (const int index : {2, a, b}) lua_pushvalue(state, index);
  lua_call(state, 2, 1);
  const bool precedes = lua_toboolean(state, -1) != 0;
  lua_pop(state, 1);
  return precedes;
}

int sort(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 2);
  if (!lua_isnil(state, 2)) luaL_checktype(state, 2, LUA_TFUNCTION);
  const lua_Integer count = std::clamp<lua_Integer>(luaL_len(state, 1), 0, INT32_MAX);
  charge_or_stop(state, cost_of_sorting(count));
  lua_createtable(state, static_cast<int>(count), 0);
  for (lua_Integer number = 1; number <= count; ++number) {
    lua_geti(state, 1, number);
    lua_rawseti(state, -2, number);
  }
  merge_sort(state, count, item_precedes);
  for (lua_Integer number = 1; number <= count; ++number) {
    lua_rawgeti(state, -1, number);
    lua_seti(state, 1, number);
  }
  return 0;
}

// Its upvalues are the table, its keys in order, and how many of them have been given.
int next_of_pairs(lua_State* state) {
  lua_Integer given = lua_tointeger(state, lua_upvalueindex(3));
  while (lua_rawgeti(state, lua_upvalueindex(2), ++given) != LUA_TNIL) {
    lua_pushvalue(state, -1);
    if (lua_rawget(state, lua_upvalueindex(1)) == LUA_TNIL) {
      lua_pop(state, 2);  // It has been removed meanwhile.
      continue;
    }
    lua_pushinteger(state, given);
    lua_replace(state, lua_upvalueindex(3));
    return 2;
  }
  return 1;
}

int pairs(lua_State* state) {
  if (luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) return call_original(state);
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 1);
  lua_newtable(state);
  lua_Integer count = 0;
  for (lua_pushnil(state); lua_next(state, 1) != 0; lua_rawseti(state, 2, ++count)) {
    require_order(state, -2);
    lua_copy(state, -2, -1);
  }
  charge_or_stop(state, cost_of_sorting(count));
  merge_sort(state, count, key_precedes);
  lua_pushinteger(state, 0);
  lua_pushvalue(state, 1);
  lua_insert(state, 1);
  lua_pushcclosure(state, next_of_pairs, 3);
  lua_insert(state, 1);
  lua_pushnil(state);
  return 3;
}

// The lowest key above the given one. It looks at all of them, so loops should use `pairs`.
int next(lua_State* state) {
  constexpr int given = 2;
  constexpr int lowest = 3;
  constexpr int key = 4;
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, given);
  lua_pushnil(state);
  std::int64_t count = 0;
  for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1), ++count) {
    require_order(state, key);
    if (!lua_isnil(state, given) && !key_precedes(state, given, key)) continue;
    if (lua_isnil(state, lowest) || key_precedes(state, key, lowest)) lua_copy(state, key, lowest);
  }
  charge_or_stop(state, instructions_per_comparison * count);
  if (lua_isnil(state, lowest)) return 1;
  lua_pushvalue(state, lowest);
  lua_rawget(state, 1);
  return 2;
}

}  // namespace

void open_order(lua_State* state) {
  wrap(state, "_G", "pairs", pairs);
  lua_register(state, "next", next);
  lua_getglobal(state, "table");
  lua_pushcfunction(state, sort);
  lua_setfield(state, -2, "sort");
  lua_pop(state, 1);
}

}  // namespace gridstep::lua
