#include "core/lua/shared_code.hpp"

#include <bit>
#include <cstddef>

#include "core/lua/divisions.hpp"
#include "core/lua/libraries.hpp"
#include "core/lua/rules.hpp"

namespace gridstep::lua {

extern "C" {
void luaC_fix(lua_State* state, ObjectHeader* object);
unsigned luaS_hashlongstr(ObjectHeader* text);
void* luaS_new(lua_State* state, const char* text);
void* luaS_newlstr(lua_State* state, const char* text, std::size_t length);
void luaX_init(lua_State* state);
}

namespace {

constexpr unsigned char short_text_tag = LUA_TSTRING;
constexpr unsigned char long_text_tag = LUA_TSTRING | 1U << 4U;
constexpr unsigned char prototype_tag = LUA_NUMTYPES + 1;
constexpr std::size_t longest_short_text = 40;
// Grey and old, as Lua marks the strings that it never collects.
constexpr unsigned char permanent = 4;

std::string_view text_of(const void* object) {
  return {static_cast<const char*>(object) + offsetof(TextObject, first_letter),
          static_cast<const TextObject*>(object)->length};
}

// `Machine::of` doesn't work yet while a state is being made.
const SharedCode* shared_code_of(lua_State* state) {
  void* machine = nullptr;
  lua_getallocf(state, &machine);
  return static_cast<const Machine*>(machine)->shared_code();
}

}  // namespace

SharedCode::SharedCode(const Program& program) : program_(program) {
  lua_State* const state = machine_.state();
  lua_gc(state, LUA_GCSTOP);
  open_libraries(machine_);
  for (const auto& [path, code] : program.bytecode) {
    lua::push_file(state, path);
    files_[path] = closure_on_top(state).prototype;
    guard_divisions(*files_[path]);
    lua_pop(state, 1);
  }
  program_.bytecode.clear();
  place_keys_ = {luaS_new(state, "x"), luaS_new(state, "y"), luaS_new(state, "layer"),
                 luaS_new(state, "board")};

  // Lua has two lists of objects. The last keyword heads that of the permanent ones.
  lua_newtable(state);
  std::vector<ObjectHeader*> texts;
  for (void* newest : {const_cast<void*>(lua_topointer(state, -1)), luaS_new(state, "while")}) {
    for (auto* object = static_cast<ObjectHeader*>(newest); object; object = object->next) {
      if (object->tag == short_text_tag) texts.push_back(object);
      // Or the first session to use it as a key would write to it.
      if (object->tag == long_text_tag) luaS_hashlongstr(object);
      if (object->tag == short_text_tag || object->tag == long_text_tag ||
          object->tag == prototype_tag)
        object->colour = permanent;
    }
  }
  texts_.resize(std::bit_ceil(3 * texts.size()));
  for (ObjectHeader* text : texts) texts_[place_of(text_of(text))] = text;
}

// Every file's function has one upvalue, so an empty file's can take on another's prototype.
bool SharedCode::push_file(lua_State* state, std::string_view path) const {
  const auto found = files_.find(path);
  if (found == files_.end()) return false;
  if (luaL_loadbufferx(state, "", 0, "", "t") != LUA_OK) throw RulesFault(lua_tostring(state, -1));
  closure_on_top(state).prototype = found->second;
  return true;
}

std::size_t SharedCode::place_of(std::string_view text) const {
  std::uint32_t hash = 0;
  for (const char letter : text) hash = (hash + static_cast<unsigned char>(letter)) * 0x9E3779B1U;
  for (std::size_t place = hash >> 12U;; ++place) {
    place &= texts_.size() - 1;
    if (!texts_[place] || text_of(texts_[place]) == text) return place;
  }
}

void* find_shared_text(lua_State* state, std::string_view text) {
  const SharedCode* const shared = shared_code_of(state);
  return shared && text.size() <= longest_short_text ? shared->find(text) : nullptr;
}

// The linker sends Lua's calls here; see CMakeLists.txt.
extern "C" {

void* __wrap_luaS_newlstr(lua_State* state, const char* text, std::size_t length) {
  void* const shared = find_shared_text(state, {text, length});
  return shared ? shared : luaS_newlstr(state, text, length);
}

// These two make a new state's names of metamethods and its keywords permanent.

void __wrap_luaC_fix(lua_State* state, ObjectHeader* object) {
  if (object->colour != permanent) luaC_fix(state, object);
}

void __wrap_luaX_init(lua_State* state) {
  if (!shared_code_of(state)) luaX_init(state);
}

}  // extern "C"

}  // namespace gridstep::lua
