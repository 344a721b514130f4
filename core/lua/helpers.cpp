#include <new>
#include <type_traits>

#include "core/lua/libraries.hpp"
#include "core/lua/stack.hpp"

namespace gridstep::lua {
namespace {

// The names of the metatables. The world's stream holds no `Random` of its own.
constexpr const char* random_type = "Random";
constexpr const char* signal_type = "Signal";
constexpr const char* world_random_key = "the world's Random";

constexpr std::array<std::string_view, 4> direction_names{
    name_of(directions[0]), name_of(directions[1]), name_of(directions[2]), name_of(directions[3])};

// Most games use neither type, so a metatable is made when it is first needed.
void set_type(lua_State* state, const char* type, const luaL_Reg* methods) {
  if (luaL_newmetatable(state, type) != 0) {
    lua_newtable(state);
    luaL_setfuncs(state, methods, 0);
    lua_setfield(state, -2, "__index");
    set_field(state, "__metatable", std::string_view(type));
  }
  lua_setmetatable(state, -2);
}

template <class Object>
void push_object(lua_State* state, const Object& object) {
  static_assert(std::is_trivially_destructible_v<Object>);
  new (lua_newuserdatauv(state, sizeof object, 0)) Object(object);
}

void push_random(lua_State* state, const Random& random);

Random& own_stream(lua_State* state) {
  void* const object = luaL_testudata(state, 1, random_type);
  if (!object) throw RulesFault("call it with a colon, as in random:below(6)");
  return lua_rawlen(state, 1) == 0 ? world_to_change(state).random()
                                   : *static_cast<Random*>(object);
}

int draw_between(lua_State* state, Random& random, int min, int max) {
  if (min > max)
    throw RulesFault("no number lies from " + std::to_string(min) + " to " + std::to_string(max));
  push(state, random.between(min, max));
  return 1;
}

int word(lua_State* state) {
  push(state, std::int64_t{own_stream(state).word()});
  return 1;
}

int below(lua_State* state) {
  Random& random = own_stream(state);
  push(state, random.below(Slot(state, 2, "count").integer()));
  return 1;
}

int between(lua_State* state) {
  Random& random = own_stream(state);
  const int min = Slot(state, 2, "min").integer();
  return draw_between(state, random, min, Slot(state, 3, "max").integer());
}

int length_of_list(lua_State* state) {
  if (!lua_istable(state, 2)) Slot(state, 2, "list").refuse("a list");
  return static_cast<int>(lua_rawlen(state, 2));
}

int pick(lua_State* state) {
  Random& random = own_stream(state);
  lua_rawgeti(state, 2, 1 + random.below(length_of_list(state)));
  return 1;
}

// With the draws of `Random::shuffle`.
int shuffle(lua_State* state) {
  Random& random = own_stream(state);
  for (int left = length_of_list(state); left > 1 && Machine::of(state).charge(4); --left) {
    const int chosen = 1 + random.below(left);
    lua_rawgeti(state, 2, left);
    lua_rawgeti(state, 2, chosen);
    lua_rawseti(state, 2, left);
    lua_rawseti(state, 2, chosen);
  }
  lua_settop(state, 2);
  return 1;
}

int fork(lua_State* state) {
  push_random(state, own_stream(state).fork());
  return 1;
}

int copy(lua_State* state) {
  push_random(state, own_stream(state));
  return 1;
}

constexpr std::array<luaL_Reg, 8> random_methods{{{"word", bound<word>},
                                                  {"below", bound<below>},
                                                  {"between", bound<between>},
                                                  {"pick", bound<pick>},
                                                  {"shuffle", bound<shuffle>},
                                                  {"fork", bound<fork>},
                                                  {"copy", bound<copy>}}};

void push_random(lua_State* state, const Random& random) {
  push_object(state, random);
  set_type(state, random_type, random_methods.data());
}

int new_random(lua_State* state) {
  push_random(state, Random(Slot(state, 1, "seed").text()));
  return 1;
}

int math_random(lua_State* state) {
  Random& random = world_to_change(state).random();
  if (lua_gettop(state) == 0) {
    lua_pushnumber(state, random.word() / 0x1p32);
    return 1;
  }
  const int min = lua_gettop(state) == 1 ? 1 : Slot(state, 1, "min").integer();
  return draw_between(state, random, min, Slot(state, -1, "max").integer());
}

int raise(lua_State* state) {
  Signal* const signal = signal_at(state, 1);
  if (!signal) throw RulesFault("call it with a colon, as in signal:raise()");
  world_to_change(state);
  signal->raise();
  return 0;
}

int new_signal(lua_State* state) {
  constexpr std::array<luaL_Reg, 2> methods{{{"raise", bound<raise>}}};
  push_object(state, Signal());
  set_type(state, signal_type, methods.data());
  return 1;
}

int refuse(lua_State* state) {
  throw ConfigError(std::string(Slot(state, 1, "the reason").text()));
}

int read_grid(lua_State* state) {
  const std::string_view field = Slot(state, 1, "field").text();
  const auto rows =
      Slot(state, 2, "rows").list([](const Slot& row) { return std::string(row.text()); });
  const Grid<char> grid = gridstep::read_grid(field, rows, Slot(state, 3, "allowed").text());
  if (!Machine::of(state).charge(std::int64_t{grid.size().width} * grid.size().height)) return 0;
  push(state, grid.size());
  for (int y = 0; y < grid.size().height; ++y) {
    lua_createtable(state, grid.size().width, 1);
    for (int x = 0; x < grid.size().width; ++x) {
      push(state, std::string_view(&grid[{x, y}], 1));
      lua_rawseti(state, -2, x);
    }
    lua_rawseti(state, -2, y);
  }
  return 1;
}

int name_cell(lua_State* state) {
  const std::string_view field = Slot(state, 1, "field").text();
  push(state, gridstep::name_cell(field, Slot(state, 2, "cell").cell()));
  return 1;
}

int step(lua_State* state) {
  const Place from = Slot(state, 1, "place").place();
  const auto direction =
      static_cast<Direction>(Slot(state, 2, "direction").choice(direction_names));
  push(state, from.with(from.cell + offset(direction)));
  return 1;
}

// Its upvalues are the width, the number of cells, and how many have been given.
int next_cell(lua_State* state) {
  const auto upvalue = [state](int number) {
    return static_cast<int>(lua_tointeger(state, lua_upvalueindex(number)));
  };
  const int given = upvalue(3);
  if (given == upvalue(2)) return 0;
  push(state, given + 1);
  lua_replace(state, lua_upvalueindex(3));
  push(state, Cell{given % upvalue(1), given / upvalue(1)});
  return 1;
}

int cells(lua_State* state) {
  constexpr int longest_side = 32'767;
  const Slot size(state, 1, "size");
  const std::int64_t width = size["width"].integer(0, longest_side);
  const std::int64_t height = size["height"].integer(0, longest_side);
  for (const std::int64_t upvalue : {width, width * height, std::int64_t{0}}) push(state, upvalue);
  lua_pushcclosure(state, bound<next_cell>, 3);
  return 1;
}

}  // namespace

void push_world_random(lua_State* state) {
  if (lua_getfield(state, LUA_REGISTRYINDEX, world_random_key) != LUA_TNIL) return;
  lua_pop(state, 1);
  lua_newuserdatauv(state, 0, 0);
  set_type(state, random_type, random_methods.data());
  lua_pushvalue(state, -1);
  lua_setfield(state, LUA_REGISTRYINDEX, world_random_key);
}

Signal* signal_at(lua_State* state, int index) {
  return static_cast<Signal*>(luaL_testudata(state, index, signal_type));
}

// No script can make a light userdata, so this is the only one.
bool is_wait_verdict(lua_State* state, int index) {
  return lua_islightuserdata(state, index);
}

void open_helpers(lua_State* state) {
  constexpr std::array<luaL_Reg, 8> functions{{{"cells", bound<cells>},
                                               {"name_cell", bound<name_cell>},
                                               {"random", bound<new_random>},
                                               {"read_grid", bound<read_grid>},
                                               {"refuse", bound<refuse>},
                                               {"signal", bound<new_signal>},
                                               {"step", bound<step>}}};
  lua_newtable(state);
  luaL_setfuncs(state, functions.data(), 0);
  set_field(state, "directions", std::vector(direction_names.begin(), direction_names.end()));
  lua_pushlightuserdata(state, nullptr);
  lua_setfield(state, -2, "WAIT");
  lua_setglobal(state, "gridstep");

  lua_getglobal(state, "math");
  lua_pushcfunction(state, bound<math_random>);
  lua_setfield(state, -2, "random");
  lua_pop(state, 1);
}

}  // namespace gridstep::lua
