// Lua's tables, where they depend on addresses or on when garbage is collected. The linker sends
// Lua's calls here; see CMakeLists.txt.

#include "core/lua/tables.hpp"

#include "core/lua/machine.hpp"
#include "core/lua/shared_code.hpp"
#include "core/lua/stack.hpp"
#include "core/lua/structs.hpp"

namespace gridstep::lua {

extern "C" {
const TaggedValue* luaH_getint(TableHeader* table, lua_Integer key);
const TaggedValue* luaH_getshortstr(const void* table, void* key);
lua_Unsigned luaH_getn(TableHeader* table);
void luaH_finishset(lua_State* state, TableHeader* table, const TaggedValue* key,
                    const TaggedValue* slot, TaggedValue* value);
void luaH_set(lua_State* state, TableHeader* table, const TaggedValue* key, TaggedValue* value);
}

namespace {

// The one bit of `flags` that Lua leaves free. It is set once a table has had a key that is text or
// an object. Which of its items lie in its array part can vary from then on, and so would `#`.
constexpr unsigned char has_varying_layout = 1U << 6U;

void note_key(lua_State* state, TableHeader* table, const TaggedValue& key) {
  Machine& machine = Machine::of(state);
  if (machine.is_before_engine_3()) return;
  machine.notes.note_new_key(table);
  const int type = key.type();
  if (type == LUA_TNUMBER || type == LUA_TBOOLEAN || type == LUA_TNIL) return;
  table->flags |= has_varying_layout;
  if (type == LUA_TSTRING || !machine.numbers_keys) return;
  machine.give_number(type == LUA_TTHREAD ? lua_getextraspace(key.object) : key.object);
}

// A border that follows from the items alone. It looks past short holes, as Lua mostly does for a
// list that was made in one go, such as that of `table.pack`.
lua_Integer border_of(TableHeader* table) {
  constexpr lua_Integer longest_hole = 7;
  constexpr lua_Integer far = lua_Integer{1} << 60U;
  constexpr int most_holes = 64;
  const auto has = [table](lua_Integer key) { return luaH_getint(table, key)->type() != LUA_TNIL; };
  lua_Integer border = 0;
  for (int holes = 0;; ++holes) {
    lua_Integer step = 1;
    for (; has(border + step); step *= border < far ? 2 : 1) border += step;
    while ((step /= 2) > 0) border += has(border + step) ? step : 0;

    lua_Integer beyond = border + 1 + longest_hole;
    while (beyond > border + 1 && !has(beyond)) --beyond;
    if (beyond == border + 1 || holes == most_holes) return border;
    border = beyond;
  }
}

}  // namespace

std::optional<Place> plain_place(lua_State* state, int index, Place near) {
  const SharedCode* const shared = Machine::of(state).shared_code();
  if (!shared || !lua_istable(state, index)) return std::nullopt;
  if (lua_getmetatable(state, index) != 0) return lua_pop(state, 1), std::nullopt;

  const void* const table = lua_topointer(state, index);
  const auto read = [table](void* key, int& field, bool is_needed) {
    const TaggedValue& value = *luaH_getshortstr(table, key);
    if (value.type() == LUA_TNIL) return !is_needed;
    if (!value.is_integer() || value.integer < -largest_int || value.integer > largest_int)
      return false;
    field = static_cast<int>(value.integer);
    return true;
  };
  const auto& [x, y, layer, board] = shared->place_keys();
  const bool is_plain = read(x, near.cell.x, true) && read(y, near.cell.y, true) &&
                        read(layer, near.layer, false) && read(board, near.board, false);
  return is_plain ? std::optional(near) : std::nullopt;
}

extern "C" {

void __wrap_luaH_finishset(lua_State* state, TableHeader* table, const TaggedValue* key,
                           const TaggedValue* slot, TaggedValue* value) {
  note_key(state, table, *key);
  luaH_finishset(state, table, key, slot, value);
}

void __wrap_luaH_set(lua_State* state, TableHeader* table, const TaggedValue* key,
                     TaggedValue* value) {
  note_key(state, table, *key);
  luaH_set(state, table, key, value);
}

lua_Unsigned __wrap_luaH_getn(TableHeader* table) {
  if ((table->flags & has_varying_layout) == 0) return luaH_getn(table);
  return static_cast<lua_Unsigned>(border_of(table));
}

}  // extern "C"

}  // namespace gridstep::lua
