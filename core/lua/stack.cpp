#include "core/lua/stack.hpp"

#include <algorithm>

#include "core/lua/machine.hpp"
#include "core/lua/tables.hpp"
#include "core/playtest/name_list.hpp"
#include "gridstep/errors.hpp"

namespace gridstep::lua {
namespace {

// What a JavaScript client holds exactly.
constexpr std::int64_t largest_value = (std::int64_t{1} << 53) - 1;
// The engine keeps it outside the script's memory, and sends it to every client.
constexpr std::size_t longest_text = 65'536;
// A `__len` can claim any length at no cost in memory.
constexpr std::int64_t longest_list = 4'000'000;

std::string found_in(lua_State* state, int index) {
  switch (lua_type(state, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return lua_toboolean(state, index) != 0 ? "true" : "false";
    case LUA_TSTRING: return '"' + std::string(lua_tostring(state, index)).substr(0, 40) + '"';
    case LUA_TNUMBER: {
      lua_pushvalue(state, index);
      std::string digits = lua_tostring(state, -1);
      lua_pop(state, 1);
      return digits;
    }
    default: return std::string("a ") + luaL_typename(state, index);
  }
}

// These three run metamethods, and so are for `Machine::call`.

int index_value(lua_State* state) {
  lua_gettable(state, 1);
  return 1;
}

int measure_value(lua_State* state) {
  lua_pushinteger(state, luaL_len(state, 1));
  return 1;
}

// Gives a plain table with what `__pairs` gives.
int copy_pairs(lua_State* state) {
  constexpr int copy = 2;
  constexpr int key = 5;
  lua_newtable(state);
  luaL_getmetafield(state, 1, "__pairs");
  lua_pushvalue(state, 1);
  for (lua_call(state, 1, 3); Machine::of(state).charge(4); lua_rawset(state, copy)) {
    for (const int index : {key - 2, key - 1, key}) lua_pushvalue(state, index);
    lua_call(state, 2, 2);
    if (lua_isnil(state, -2)) break;
    lua_copy(state, -2, key);
  }
  lua_settop(state, copy);
  return 1;
}

}  // namespace

bool Slot::has_metamethod(const char* name) const {
  if (luaL_getmetafield(state_, index_, name) == LUA_TNIL) return false;
  lua_pop(state_, 1);
  return type() != LUA_TSTRING && !Machine::of(state_).is_before_engine_3();
}

// It goes before the arguments on top, and one result takes their place.
void Slot::call_with_self(lua_CFunction function, int arguments) const {
  lua_pushcfunction(state_, function);
  lua_pushvalue(state_, index_);
  lua_rotate(state_, -arguments - 2, 2);
  Machine& machine = Machine::of(state_);
  if (!machine.charge(20)) throw RulesFault("stopped");
  machine.call(state_, arguments + 1, 1);
}

Slot Slot::operator[](const char* key) const {
  require_table();
  lua_pushstring(state_, key);
  if (lua_rawget(state_, index_) == LUA_TNIL && has_metamethod("__index")) {
    lua_pop(state_, 1);
    lua_pushstring(state_, key);
    call_with_self(index_value, 1);
  }
  return {*this, key, 0};
}

Slot Slot::item(lua_Integer number) const {
  require_table("a list");
  push_item(number);
  return {*this, "", number};
}

void Slot::push_item(lua_Integer number) const {
  if (type() == LUA_TUSERDATA || has_metamethod("__index")) {
    lua_pushinteger(state_, number);
    call_with_self(index_value, 1);
  } else {
    lua_rawgeti(state_, index_, number);
  }
}

std::string Slot::path() const {
  const std::string outer = parent_ ? parent_->path() : "";
  if (number_ != 0) return outer + '[' + std::to_string(number_) + ']';
  return outer + (outer.empty() || name_.empty() ? "" : ".") + std::string(name_);
}

std::int64_t Slot::integer(std::int64_t min, std::int64_t max) const {
  int is_whole = 0;
  const lua_Integer number = type() == LUA_TNUMBER ? lua_tointegerx(state_, index_, &is_whole) : 0;
  if (is_whole == 0) refuse("a whole number");
  if (number < min || number > max)
    refuse("from " + std::to_string(min) + " to " + std::to_string(max));
  return number;
}

bool Slot::flag() const {
  if (type() != LUA_TBOOLEAN) refuse("true or false");
  return lua_toboolean(state_, index_) != 0;
}

std::string_view Slot::text() const {
  if (type() != LUA_TSTRING) refuse("text");
  std::size_t length = 0;
  const char* letters = lua_tolstring(state_, index_, &length);
  if (length > longest_text) refuse("text of " + std::to_string(longest_text) + " bytes at most");
  return {letters, length};
}

Value Slot::value() const {
  switch (type()) {
    case LUA_TNUMBER: return integer(-largest_value, largest_value);
    case LUA_TBOOLEAN: return flag();
    case LUA_TSTRING: return text();
    default: refuse("a whole number, true, false or text");
  }
}

Values Slot::values() const {
  Values values;
  if (!given()) return values;
  for (const std::string& key : keys()) values.set(Name(key), (*this)[key.c_str()].value());
  return values;
}

Cell Slot::cell() const {
  require_table("a place, such as {x = 0, y = 0}");
  const int x = (*this)["x"].integer();
  return {x, (*this)["y"].integer()};
}

Place Slot::place(Place near) const {
  if (const std::optional<Place> plain = plain_place(state_, index_, near)) return *plain;
  near.cell = cell();
  near.layer = (*this)["layer"].integer_or(near.layer);
  near.board = (*this)["board"].integer_or(near.board);
  return near;
}

PieceId Slot::id() const {
  if (type() == LUA_TTABLE) return (*this)["id"].id();
  if (type() != LUA_TNUMBER) refuse("a piece or its id");
  return PieceId{integer(0, largest_value)};
}

std::vector<Seat> Slot::seats() const {
  require_table("a list of seats, such as { seat }");
  return list([](const Slot& seat) { return seat.integer(); });
}

lua_Integer Slot::border() const {
  if (!has_metamethod("__len")) {
    require_table("a list");
    return static_cast<lua_Integer>(lua_rawlen(state_, index_));
  }
  call_with_self(measure_value, 0);
  return Slot(*this, "#", 0).integer(0, longest_list);
}

lua_Integer Slot::length() const {
  require_table("a list");
  if (has_metamethod("__len")) return border();
  lua_Integer entries = 0;
  for (lua_pushnil(state_); lua_next(state_, index_) != 0; lua_pop(state_, 1)) ++entries;
  if (std::cmp_not_equal(entries, lua_rawlen(state_, index_))) {
    throw RulesFault(path() + " must be a list, with its items from 1 on and no other keys");
  }
  return entries;
}

std::vector<std::string> Slot::keys() const {
  require_table();
  if (has_metamethod("__pairs")) {
    call_with_self(copy_pairs, 0);
    return Slot(*this, "", 0).keys();
  }
  std::vector<std::string> keys;
  bool has_others = false;
  for (lua_pushnil(state_); lua_next(state_, index_) != 0; lua_pop(state_, 1)) {
    if (lua_type(state_, -2) == LUA_TSTRING) {
      keys.emplace_back(lua_tostring(state_, -2));
    } else {
      has_others = true;
    }
  }
  if (has_others) throw RulesFault(path() + " must have names for keys, as in { name = value }");
  std::ranges::sort(keys);
  return keys;
}

void Slot::allow_only(std::initializer_list<std::string_view> fields) const {
  for (const std::string& key : keys()) {
    if (std::ranges::find(fields, key) != fields.end()) continue;
    throw RulesFault(path() + " has no field \"" + key + "\"; it has " + name_list(fields));
  }
}

void Slot::refuse(std::string_view wanted) const {
  throw RulesFault(path() + " must be " + std::string(wanted) + ", not " +
                   found_in(state_, index_));
}

void Slot::require_table(std::string_view wanted) const {
  constexpr int room = 8;
  if (type() != LUA_TTABLE) refuse(wanted);
  if (parent_ && lua_checkstack(state_, room) == 0) throw RulesFault("stack overflow");
}

void push(lua_State* state, std::string_view text) {
  lua_pushlstring(state, text.data(), text.size());
}

void push(lua_State* state, const Value& value) {
  std::visit([state](const auto& any) { push(state, any); }, value.variant());
}

void push(lua_State* state, const Values& values) {
  lua_createtable(state, 0, static_cast<int>(values.size()));
  for (const auto& [name, value] : values) {
    push(state, name.view());
    push(state, value);
    lua_rawset(state, -3);
  }
}

void push(lua_State* state, Cell cell) {
  lua_createtable(state, 0, 2);
  set_field(state, "x", cell.x);
  set_field(state, "y", cell.y);
}

void push(lua_State* state, Place place) {
  push(state, place.cell);
  if (place.layer != 0) set_field(state, "layer", place.layer);
  if (place.board != 0) set_field(state, "board", place.board);
}

void push(lua_State* state, Size size) {
  lua_createtable(state, 0, 2);
  set_field(state, "width", size.width);
  set_field(state, "height", size.height);
}

void push(lua_State* state, const Piece& piece) {
  constexpr int fields = 6;
  lua_createtable(state, 0, fields);
  set_field(state, "id", piece.id);
  set_field(state, "name", piece.name.view());
  set_field(state, "x", piece.place.cell.x);
  set_field(state, "y", piece.place.cell.y);
  set_field(state, "layer", piece.place.layer);
  set_field(state, "board", piece.place.board);
}

}  // namespace gridstep::lua
