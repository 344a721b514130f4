#include <algorithm>

#include "core/lua/libraries.hpp"
#include "core/lua/stack.hpp"

// Unless it is `bound`, a function here may be left by a Lua error, so it has no destructors.
namespace gridstep::lua {
namespace {

constexpr std::int64_t text_bytes_per_instruction = 8;
constexpr std::int64_t instructions_per_print = 2000;

const char* own_name(lua_State* state) {
  lua_Debug call{};
  if (lua_getstack(state, 0, &call) != 0) lua_getinfo(state, "n", &call);
  return call.name ? call.name : "this function";
}

int differs(lua_State* state) {
  return luaL_error(state,
                    "%s: rules can't use it, since its result differs between runs or machines",
                    own_name(state));
}

int set_metatable(lua_State* state) {
  for (const std::string_view name : {"__gc", "__mode", "__close"}) {
    if (!lua_istable(state, 2)) break;
    push(state, name);
    if (lua_rawget(state, 2) != LUA_TNIL) {
      return luaL_error(state, "setmetatable: rules can't use %s", name.data());
    }
    lua_pop(state, 1);
  }
  return call_original(state);
}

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

int repeat_text(lua_State* state) {
  charge_or_stop(state, distance(0, luaL_checkinteger(state, 2)) / text_bytes_per_instruction);
  return call_original(state);
}

int pass_over_text(lua_State* state) {
  charge_or_stop(state,
                 static_cast<std::int64_t>(lua_rawlen(state, 1)) / text_bytes_per_instruction);
  return call_original(state);
}

int move_items(lua_State* state) {
  charge_or_stop(state, distance(luaL_checkinteger(state, 2), luaL_checkinteger(state, 3)));
  return call_original(state);
}

// For a function whose arguments `First` and `First + 1` are a range of the list, by default all.
template <int First>
int pass_over_items(lua_State* state) {
  const lua_Integer last = luaL_optinteger(state, First + 1, length_of_first(state));
  charge_or_stop(state, distance(luaL_optinteger(state, First, 1), last));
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
  const int count = lua_gettop(state);
  luaL_Buffer line;
  luaL_where(state, 1);
  luaL_buffinit(state, &line);
  luaL_addstring(&line, lua_tostring(state, count + 1));
  for (int index = 1; index <= count; ++index) {
    luaL_addchar(&line, ' ');
    luaL_tolstring(state, index, nullptr);
    luaL_addvalue(&line);
  }
  const std::string_view text(luaL_buffaddr(&line), luaL_bufflen(&line));
  charge_or_stop(state, instructions_per_print + std::ssize(text));
  if (const auto take = Machine::of(state).program().host.print) take(text);
  return 0;
}

// Gives the module's function, and its path.
int find_module(lua_State* state) {
  std::string stem(Slot(state, 1, "the name").text());
  std::ranges::replace(stem, '.', '/');
  for (const std::string& path : {stem + ".lua", stem + "/init.lua"}) {
    const auto& files = Machine::of(state).program().bytecode;
    const auto found = files.find(path);
    if (found == files.end()) continue;
    if (luaL_loadbufferx(state, found->second.data(), found->second.size(), "", "b") != LUA_OK) {
      throw RulesFault(lua_tostring(state, -1));
    }
    push(state, path);
    return 2;
  }
  throw RulesFault("the game's folder has no " + stem + ".lua");
}

// Its upvalue has each module by its path, or `false` while that is being loaded.
int require(lua_State* state) {
  constexpr int function = 2;
  constexpr int path = 3;
  constexpr int modules = lua_upvalueindex(1);
  lua_settop(state, 1);
  bound<find_module>(state);
  lua_pushvalue(state, path);
  if (lua_rawget(state, modules) != LUA_TNIL) {
    if (lua_toboolean(state, -1) != 0) return 1;
    return luaL_error(state,
                      "require: %s is still being loaded; two files can't require each other",
                      lua_tostring(state, path));
  }
  lua_pushvalue(state, path);
  push(state, false);
  lua_rawset(state, modules);
  lua_pushvalue(state, function);
  lua_pushvalue(state, 1);
  lua_call(state, 1, 1);
  if (lua_toboolean(state, -1) == 0) push(state, true);
  lua_pushvalue(state, path);
  lua_pushvalue(state, -2);
  lua_rawset(state, modules);
  return 1;
}

// A null function removes them.
void replace(lua_State* state, const char* library, std::initializer_list<const char*> names,
             lua_CFunction function) {
  lua_getglobal(state, library);
  for (const char* name : names) {
    function ? lua_pushcfunction(state, function) : lua_pushnil(state);
    lua_setfield(state, -2, name);
  }
  lua_pop(state, 1);
}

}  // namespace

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
  replace(state, "_G", {"dofile", "load", "loadfile", "warn"}, nullptr);
  replace(state, "string", {"dump", "pack", "packsize", "unpack"}, nullptr);
  replace(state, "math", {"cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh"}, nullptr);
  replace(state, "math", {"acos", "asin", "atan", "cos", "exp", "log", "randomseed", "sin", "tan"},
          differs);
  replace(state, "_G", {"collectgarbage"}, differs);
  replace(state, "_G", {"print"}, print);
  lua_newtable(state);
  lua_pushcclosure(state, require, 1);
  lua_setglobal(state, "require");

  wrap(state, "_G", "setmetatable", set_metatable);
  wrap(state, "_G", "xpcall", call_with_handler);
  wrap(state, "coroutine", "create", new_coroutine);
  wrap(state, "coroutine", "wrap", new_coroutine);
  wrap(state, "string", "rep", repeat_text);
  wrap(state, "utf8", "len", pass_over_text);
  wrap(state, "table", "move", move_items);
  wrap(state, "table", "concat", pass_over_items<3>);
  wrap(state, "table", "unpack", pass_over_items<2>);
  wrap(state, "table", "insert", shift_items<3>);
  wrap(state, "table", "remove", shift_items<2>);
}

}  // namespace gridstep::lua
