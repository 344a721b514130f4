#pragma once

#include <array>
#include <cstdint>
#include <lua.hpp>

static_assert(LUA_VERSION_NUM == 504, "The structs below are those of Lua 5.4.");

// How Lua lays out its objects, as far as we read them. Debian installs no header that tells.
namespace gridstep::lua {

struct TaggedValue {
  union {
    void* object;
    lua_Integer integer;
  };
  unsigned char tag;

  int type() const { return tag & 0x0F; }
  bool is_integer() const { return tag == LUA_TNUMBER; }
};

struct ObjectHeader {
  /// The one that was made before it.
  ObjectHeader* next;
  unsigned char tag;
  unsigned char colour;
};

struct TableHeader {
  void* next;
  unsigned char tag;
  unsigned char colour;
  unsigned char flags;
};

struct TextObject {
  void* next;
  unsigned char tag;
  unsigned char colour;
  unsigned char keyword;
  unsigned char length;
  unsigned hash;
  void* next_in_bucket;
  char first_letter;
};

struct Prototype {
  void* next;
  std::array<unsigned char, 5> tag_and_parameters;
  int upvalue_count;
  int constant_count;
  int code_size;
  int line_count;
  int child_count;
  std::array<int, 4> debug_sizes_and_lines;
  const TaggedValue* constants;
  std::uint32_t* code;
  Prototype** children;
};

struct LuaClosure {
  void* next;
  unsigned char tag;
  unsigned char colour;
  unsigned char upvalue_count;
  void* next_grey;
  Prototype* prototype;
};

struct CallObject {
  std::array<void*, 4> stack_and_neighbours;
  const std::uint32_t* next_instruction;
  std::array<void*, 2> continuation;
  std::array<std::int32_t, 2> results_and_status;
};

struct ThreadObject {
  void* next;
  std::array<unsigned char, 6> tag_and_status;
  std::array<void*, 2> top_and_globals;
  CallObject* call;
  std::array<void*, 7> stack_and_lists;
  CallObject first_call;
  lua_Hook hook;
  void* error_handler;
  std::array<std::int32_t, 2> depth_and_line;
  int hook_step;
  int hook_countdown;
  int hook_mask;
};

/// The value on top must be a function in Lua.
inline LuaClosure& closure_on_top(lua_State* state) {
  return *static_cast<LuaClosure*>(const_cast<void*>(lua_topointer(state, -1)));
}

}  // namespace gridstep::lua
