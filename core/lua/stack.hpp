#pragma once

#include <functional>
#include <lua.hpp>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gridstep/world.hpp"

// The engine's values, from and to Lua's stack. A table is read as Lua would read it, with its
// metamethods, so only within `Machine::run` or `Machine::read`.
namespace gridstep::lua {

/// Far enough inside an `int` for the engine's sums.
inline constexpr int largest_int = 1'000'000'000;

/// A value on the stack, and what messages call it. Each reader throws a `RulesFault` if it is of
/// another type. One that was made by `[]` is popped when it goes, so keep them in scopes.
class Slot {
 public:
  Slot(lua_State* state, int index, std::string_view name)
      : state_(state), index_(lua_absindex(state, index)), name_(name) {}
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() {
    if (parent_) lua_settop(state_, index_ - 1);
  }

  /// A field of this table, and an item of this list, from 1.
  Slot operator[](const char* key) const;
  Slot item(lua_Integer number) const;
  void push_item(lua_Integer number) const;

  lua_State* state() const { return state_; }
  int index() const { return index_; }
  int type() const { return lua_type(state_, index_); }
  bool given() const { return type() > LUA_TNIL; }
  /// With those of the tables that it lies in: `look.skins[2].colour`.
  std::string path() const;

  std::int64_t integer(std::int64_t min, std::int64_t max) const;
  int integer() const { return static_cast<int>(integer(-largest_int, largest_int)); }
  int integer_or(int otherwise) const { return given() ? integer() : otherwise; }
  bool flag() const;
  std::string_view text() const;
  Name name() const { return Name(text()); }
  /// The index of the option that the text names.
  template <class List>
  int choice(const List& options) const {
    std::string wanted;
    for (int index = 0; const std::string_view option : options) {
      if (type() == LUA_TSTRING && text() == option) return index;
      ++index;
    }
    for (const std::string_view option : options)
      (wanted += wanted.empty() ? "one of " : ", ") += option;
    refuse(wanted);
  }

  Value value() const;
  /// None if it is nil.
  Values values() const;
  Cell cell() const;
  /// What it leaves out is as in `near`.
  Place place(Place near = {}) const;
  /// An id, or a piece.
  PieceId id() const;
  std::vector<Seat> seats() const;

  /// What `#` gives.
  lua_Integer border() const;
  /// The length of a table that has nothing but the items from 1 on.
  lua_Integer length() const;
  /// The keys that are text, in their order. The table must have no others.
  std::vector<std::string> keys() const;
  /// Refuses a table with any other field.
  void allow_only(std::initializer_list<std::string_view> fields) const;
  template <class Read>
  auto list(Read read) const {
    std::vector<std::invoke_result_t<Read, const Slot&>> items;
    for (lua_Integer number = 1, last = length(); number <= last; ++number) {
      items.push_back(std::invoke(read, item(number)));
    }
    return items;
  }

  /// Says "NAME must be WANTED, not FOUND".
  [[noreturn]] void refuse(std::string_view wanted) const;

 private:
  Slot(const Slot& parent, std::string_view key, lua_Integer number)
      : state_(parent.state_),
        index_(lua_gettop(state_)),
        name_(key),
        number_(number),
        parent_(&parent) {}
  void require_table(std::string_view wanted = "a table") const;
  bool has_metamethod(const char* name) const;
  void call_with_self(lua_CFunction function, int arguments) const;

  lua_State* state_;
  int index_;
  std::string_view name_;
  lua_Integer number_ = 0;
  const Slot* parent_ = nullptr;
};

void push(lua_State* state, std::string_view text);
void push(lua_State* state, const Value& value);
void push(lua_State* state, const Values& values);
void push(lua_State* state, Cell cell);
void push(lua_State* state, Place place);
void push(lua_State* state, Size size);
void push(lua_State* state, const Piece& piece);
inline void push(lua_State* state, const std::string& text) {
  push(state, std::string_view(text));
}
inline void push(lua_State* state, bool flag) {
  lua_pushboolean(state, flag ? 1 : 0);
}
inline void push(lua_State* state, int number) {
  lua_pushinteger(state, number);
}
inline void push(lua_State* state, std::int64_t number) {
  lua_pushinteger(state, number);
}
inline void push(lua_State* state, PieceId id) {
  push(state, static_cast<std::int64_t>(id));
}

template <class Item>
void push(lua_State* state, const std::optional<Item>& item) {
  item ? push(state, *item) : lua_pushnil(state);
}

template <class Item>
void push(lua_State* state, const std::vector<Item>& items) {
  lua_createtable(state, static_cast<int>(items.size()), 0);
  for (lua_Integer number = 0; const Item& item : items) {
    push(state, item);
    lua_rawseti(state, -2, ++number);
  }
}

/// As a userdata.
template <class Object>
void push_object(lua_State* state, const Object& object) {
  static_assert(std::is_trivially_destructible_v<Object>);
  new (lua_newuserdatauv(state, sizeof object, 0)) Object(object);
}

/// Into the table on top, which must have no metatable.
template <class Item>
void set_field(lua_State* state, const char* key, const Item& item) {
  push(state, item);
  lua_setfield(state, -2, key);
}

}  // namespace gridstep::lua
