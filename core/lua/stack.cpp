#include "core/lua/stack.hpp"

#include <algorithm>

#include "core/playtest/name_list.hpp"
#include "gridstep/errors.hpp"

namespace gridstep::lua {
namespace {

// What a JavaScript client holds exactly.
constexpr std::int64_t largest_value = (std::int64_t{1} << 53) - 1;
// The engine keeps it outside the script's memory, and sends it to every client.
constexpr std::size_t longest_text = 65'536;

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

}  // namespace

Slot Slot::operator[](const char* key) const {
  require_table();
  lua_pushstring(state_, key);
  lua_rawget(state_, index_);
  return {*this, key, 0};
}

Slot Slot::item(lua_Integer number) const {
  require_table("a list");
  lua_rawgeti(state_, index_, number);
  return {*this, "", number};
}

std::string Slot::path() const {
  const std::string outer = parent_ ? parent_->path() : "";
  if (number_ != 0) return outer + '[' + std::to_string(number_) + ']';
  return outer + (outer.empty() ? "" : ".") + std::string(name_);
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

lua_Integer Slot::length() const {
  require_table("a list");
  lua_Integer entries = 0;
  for (lua_pushnil(state_); lua_next(state_, index_) != 0; lua_pop(state_, 1)) ++entries;
  if (std::cmp_not_equal(entries, lua_rawlen(state_, index_))) {
    throw RulesFault(path() + " must be a list, with its items from 1 on and no other keys");
  }
  return entries;
}

std::vector<std::string> Slot::keys() const {
  require_table();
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
