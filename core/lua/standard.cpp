#include <algorithm>
#include <array>
#include <bit>

#include "core/lua/divisions.hpp"
#include "core/lua/libraries.hpp"
#include "core/lua/stack.hpp"

// Unless it is `bound`, a function here may be left by a Lua error, so it has no destructors.
namespace gridstep::lua {
namespace {

constexpr std::int64_t instructions_per_print = 2000;

// After a stop, Lua would run the handler without counting.
int handle_unless_stopped(lua_State* state) {
  if (!Machine::of(state).charge(0)) return 1;
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
  lua_call(state, lua_gettop(state) - 1, 1);
  return 1;
}

int call_with_handler(lua_State* state) {
  luaL_checktype(state, 2, LUA_TFUNCTION);
  lua_pushvalue(state, 2);
  lua_pushcclosure(state, handle_unless_stopped, 1);
  lua_replace(state, 2);
  return call_original(state);
}

// Each has a count of its own, and may end before the first.
int new_coroutine(lua_State* state) {
  charge_or_stop(state, Machine::count_step);
  return call_original(state);
}

std::int64_t distance(lua_Integer first, lua_Integer last) {
  constexpr lua_Integer far = lua_Integer{1} << 40;
  return std::max<lua_Integer>(std::clamp(last, -far, far) - std::clamp(first, -far, far), 0);
}

lua_Integer length_of_first(lua_State* state) {
  return lua_istable(state, 1) ? luaL_len(state, 1) : 0;
}

// These two can't be stopped once they have begun, so they are charged for the time they take.
int repeat_text(lua_State* state) {
  const Machine& machine = Machine::of(state);
  const std::int64_t times = distance(0, luaL_checkinteger(state, 2));
  if (machine.is_before_engine_3()) {
    charge_or_stop(state, times / 8);
  } else if (lua_rawlen(state, 1) + lua_rawlen(state, 3) == 0 ||
             std::cmp_less(times, machine.program().host.memory_bytes)) {
    charge_or_stop(state, times);  // With more, it fails for its size before it begins.
  }
  return call_original(state);
}

int move_items(lua_State* state) {
  const int each = Machine::of(state).is_before_engine_3() ? 1 : 8;
  charge_or_stop(state, each * distance(luaL_checkinteger(state, 2), luaL_checkinteger(state, 3)));
  return call_original(state);
}

// For a function whose arguments `First` and `First + 1` are a range of the list, by default all.
template <int First, std::int64_t Most = INT64_MAX>
int pass_over_items(lua_State* state) {
  const lua_Integer last = luaL_optinteger(state, First + 1, length_of_first(state));
  const std::int64_t count = distance(luaL_optinteger(state, First, 1), last);
  const bool fails_at_once = count >= Most && !Machine::of(state).is_before_engine_3();
  if (!fails_at_once) charge_or_stop(state, count);
  return call_original(state);
}

// With `Arguments` arguments, the second is a position, and all items from there on are shifted.
template <int Arguments>
int shift_items(lua_State* state) {
  if (lua_gettop(state) == Arguments) {
    charge_or_stop(state, distance(luaL_checkinteger(state, 2), length_of_first(state)));
  }
  return call_original(state);
}

int print(lua_State* state) {
  log_arguments(state, 1, " ");
  return 0;
}

// Its upvalue says whether warnings are on.
int warn(lua_State* state) {
  const std::string_view first = luaL_checkstring(state, 1);
  if (lua_gettop(state) > 1 || !first.starts_with('@')) {
    if (lua_toboolean(state, lua_upvalueindex(1)) != 0) log_arguments(state, 1, "");
  } else if (first == "@on" || first == "@off") {
    push(state, first == "@on");
    lua_replace(state, lua_upvalueindex(1));
  }
  return 0;
}

// A script can neither steer the collector nor see what it has done.
int collect_garbage(lua_State* state) {
  constexpr std::array<const char*, 11> options{
      "count",   "step", "isrunning", "incremental", "generational",
      "collect", "stop", "restart",   "setpause",    "setstepmul"};
  const std::string_view option =
      options.at(static_cast<std::size_t>(luaL_checkoption(state, 1, "collect", options.data())));
  if (option == "count") {
    lua_pushnumber(state, 0);
  } else if (option == "step" || option == "isrunning") {
    push(state, true);
  } else if (option == "incremental" || option == "generational") {
    lua_pushliteral(state, "incremental");
  } else {
    push(state, 0);
  }
  return 1;
}

// Lua doesn't check bytecode, so only text is taken.
int load_text(lua_State* state) {
  constexpr std::int64_t instructions_per_byte = 10;
  constexpr int mode = 3;
  charge_or_stop(state, instructions_per_byte * static_cast<std::int64_t>(lua_rawlen(state, 1)));
  lua_settop(state, std::max(lua_gettop(state), mode));
  const bool takes_text =
      std::string_view(luaL_optstring(state, mode, "t")).find('t') != std::string_view::npos;
  lua_pushstring(state, takes_text ? "t" : "");
  lua_replace(state, mode);
  const int results = call_original(state);
  if (results == 1) guard_divisions(*closure_on_top(state).prototype);
  return results;
}

// What the format leaves to the machine is as on a little-endian one of 64 bits.
int pack_portably(lua_State* state) {
  const std::string_view format = luaL_checkstring(state, 1);
  charge_or_stop(state, std::ssize(format));
  luaL_Buffer portable;
  luaL_buffinit(state, &portable);
  luaL_addchar(&portable, '<');
  for (std::size_t at = 0; at < format.size(); ++at) {
    const char option = format[at];
    const bool has_size = at + 1 < format.size() && format[at + 1] >= '0' && format[at + 1] <= '9';
    const std::size_t native = std::string_view("=lLT").find(option);
    luaL_addchar(&portable, native == std::string_view::npos ? option : "<jJJ"[native]);
    if ((option == 's' || option == '!') && !has_size) luaL_addchar(&portable, '8');
  }
  luaL_pushresult(&portable);
  lua_replace(state, 1);
  // The sign of a NaN differs between processors.
  for (int index = 2; index <= lua_gettop(state); ++index) {
    if (lua_type(state, index) != LUA_TNUMBER || lua_rawequal(state, index, index) != 0) continue;
    lua_pushnumber(state, std::bit_cast<lua_Number>(0x7FF8'0000'0000'0000));
    lua_replace(state, index);
  }
  return call_original(state);
}

int unpack_portably(lua_State* state) {
  keep_start_in_reach(state, 3);
  return pack_portably(state);
}

[[maybe_unused]] int take_part_of_text(lua_State* state) {
  keep_start_in_reach(state, 2);
  return call_original(state);
}

// To a script, the thread that the engine runs it on is the main one.
int running_coroutine(lua_State* state) {
  lua_pushthread(state);
  push(state, state == Machine::of(state).running());
  return 2;
}

int is_yieldable(lua_State* state) {
  const lua_State* const thread = lua_isnone(state, 1) ? state : lua_tothread(state, 1);
  if (thread != Machine::of(state).running()) return call_original(state);
  push(state, false);
  return 1;
}

}  // namespace

const char* own_name(lua_State* state) {
  lua_Debug call{};
  if (lua_getstack(state, 0, &call) != 0) lua_getinfo(state, "n", &call);
  return call.name ? call.name : "this function";
}

void log_arguments(lua_State* state, int first, std::string_view separator) {
  const int count = lua_gettop(state);
  luaL_Buffer line;
  luaL_where(state, 1);
  luaL_buffinit(state, &line);
  luaL_addstring(&line, lua_tostring(state, count + 1));
  for (int index = first; index <= count; ++index) {
    luaL_addlstring(&line, separator.data(), separator.size());
    luaL_tolstring(state, index, nullptr);
    luaL_addvalue(&line);
  }
  const std::string_view text(luaL_buffaddr(&line), luaL_bufflen(&line));
  charge_or_stop(state, instructions_per_print + std::ssize(text));
  if (const auto take = Machine::of(state).program().host.print) take(text);
  luaL_pushresult(&line);
}

void replace(lua_State* state, const char* library, std::initializer_list<const char*> names,
             lua_CFunction function) {
  lua_getglobal(state, library);
  for (const char* name : names) {
    function ? lua_pushcfunction(state, function) : lua_pushnil(state);
    lua_setfield(state, -2, name);
  }
  lua_pop(state, 1);
}

void wrap(lua_State* state, const char* library, const char* name, lua_CFunction replacement) {
  lua_getglobal(state, library);
  lua_getfield(state, -1, name);
  lua_pushcclosure(state, replacement, 1);
  lua_setfield(state, -2, name);
  lua_pop(state, 1);
}

void open_standard(lua_State* state) {
  for (const auto [name, open] : {luaL_Reg{"_G", luaopen_base},
                                  {"coroutine", luaopen_coroutine},
                                  {"math", luaopen_math},
                                  {"string", luaopen_string},
                                  {"table", luaopen_table},
                                  {"utf8", luaopen_utf8}}) {
    open(state);
    lua_setglobal(state, name);
  }
  lua_settop(state, 0);
  replace(state, "_G", {"dofile", "loadfile"}, nullptr);
  replace(state, "string", {"dump"}, nullptr);
  replace(state, "_G", {"collectgarbage"}, collect_garbage);
  replace(state, "_G", {"print"}, print);
  push(state, false);
  lua_pushcclosure(state, warn, 1);
  lua_setglobal(state, "warn");
  if (!Machine::of(state).is_before_engine_3()) {
    replace(state, "coroutine", {"running"}, running_coroutine);
    wrap(state, "coroutine", "isyieldable", is_yieldable);
  }

  if constexpr (sizeof(std::size_t) < sizeof(lua_Integer)) {
    for (const char* name : {"byte", "sub"}) wrap(state, "string", name, take_part_of_text);
  }
  wrap(state, "_G", "load", load_text);
  for (const char* name : {"pack", "packsize"}) wrap(state, "string", name, pack_portably);
  wrap(state, "string", "unpack", unpack_portably);
  wrap(state, "_G", "xpcall", call_with_handler);
  wrap(state, "coroutine", "create", new_coroutine);
  wrap(state, "coroutine", "wrap", new_coroutine);
  wrap(state, "string", "rep", repeat_text);
  wrap(state, "table", "move", move_items);
  wrap(state, "table", "concat", pass_over_items<3>);
  wrap(state, "table", "unpack", pass_over_items<2, LUAI_MAXSTACK>);
  wrap(state, "table", "insert", shift_items<3>);
  wrap(state, "table", "remove", shift_items<2>);
}

}  // namespace gridstep::lua
