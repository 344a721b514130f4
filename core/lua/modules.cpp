#include <algorithm>

#include "core/lua/libraries.hpp"
#include "core/lua/shared_code.hpp"
#include "core/lua/stack.hpp"

// Lua's own `require`, with the script's files in place of the disk's.
namespace gridstep::lua {
namespace {

void replace_all(std::string& text, std::string_view part, std::string_view by) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += by.size())
    text.replace(at, part.size(), by);
}

// Pushes the path of the first file that a template fits, or else the paths that were tried.
bool push_path(lua_State* state, std::string name, std::string_view templates,
               std::string_view separator = ".", std::string_view folder_separator = "/") {
  constexpr std::size_t longest = 4096;
  if (std::max({name.size(), templates.size(), folder_separator.size() * name.size()}) > longest)
    throw RulesFault("the name or the path is too long");
  if (!separator.empty()) replace_all(name, separator, folder_separator);
  std::string tried;
  while (!templates.empty()) {
    std::string path(templates.substr(0, templates.find(';')));
    templates.remove_prefix(std::min(path.size() + 1, templates.size()));
    replace_all(path, "?", name);
    while (path.starts_with("./")) path.erase(0, 2);
    if (Machine::of(state).program().bytecode.contains(path)) return push(state, path), true;
    tried += (tried.empty() ? "the game's folder has no " : " and no ") + path;
  }
  push(state, tried);
  return false;
}

int search_path(lua_State* state) {
  const auto text_or = [state](int index, const char* name, std::string_view otherwise) {
    return lua_isnoneornil(state, index) ? otherwise : Slot(state, index, name).text();
  };
  const std::string name(Slot(state, 1, "name").text());
  const std::string_view path = Slot(state, 2, "path").text();
  const std::string_view separator = text_or(3, "sep", ".");
  if (push_path(state, name, path, separator, text_or(4, "rep", "/"))) return 1;
  lua_pushnil(state);
  lua_insert(state, -2);
  return 2;
}

bool is_being_loaded(lua_State* state, std::string_view path) {
  constexpr int deepest = 200;  // Each step takes longer, and Lua allows no more nested `require`s.
  lua_Debug frame;
  for (int level = 0; level < deepest && lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "S", &frame);
    if (std::string_view(frame.what) == "main" && frame.source[0] == '@' &&
        frame.source + 1 == path)
      return true;
  }
  return false;
}

// One of `package.searchers`. Its upvalue is `package`.
int search_files(lua_State* state) {
  const std::string name(Slot(state, 1, "the name").text());
  const std::string templates(Slot(state, lua_upvalueindex(1), "package")["path"].text());
  if (!push_path(state, name, templates)) return 1;
  const std::string path = lua_tostring(state, -1);
  if (is_being_loaded(state, path))
    throw RulesFault(path + " is still being loaded; two files can't require each other");
  push_file(state, path);
  lua_insert(state, -2);
  return 2;
}

}  // namespace

bool push_file(lua_State* state, std::string_view path) {
  if (const SharedCode* shared = Machine::of(state).shared_code())
    return shared->push_file(state, path);
  const auto& files = Machine::of(state).program().bytecode;
  const auto found = files.find(path);
  if (found == files.end()) return false;
  if (luaL_loadbufferx(state, found->second.data(), found->second.size(), "", "b") != LUA_OK) {
    throw RulesFault(lua_tostring(state, -1));
  }
  return true;
}

void open_modules(lua_State* state) {
  constexpr int package = 1;
  luaopen_package(state);
  lua_rotate(state, package, 1);
  lua_settop(state, package);
  set_field(state, "path", std::string_view("?.lua;?/init.lua"));
  set_field(state, "cpath", std::string_view());

  // The first is that of `package.preload`. The third and fourth load C.
  lua_getfield(state, package, "searchers");
  lua_pushvalue(state, package);
  lua_pushcclosure(state, bound<search_files>, 1);
  lua_rawseti(state, -2, 2);
  for (const int number : {4, 3}) {
    lua_pushnil(state);
    lua_rawseti(state, -2, number);
  }
  lua_settop(state, package);
  lua_setglobal(state, "package");
  replace(state, "package", {"loadlib"}, nullptr);
  replace(state, "package", {"searchpath"}, bound<search_path>);

  lua_getfield(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  for (const char* name : {"_G", "coroutine", "debug", "gridstep", "io", "math", "os", "package",
                           "string", "table", "utf8"}) {
    lua_getglobal(state, name);
    lua_setfield(state, -2, name);
  }
  lua_pop(state, 1);
}

}  // namespace gridstep::lua
