#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/lua/machine.hpp"
#include "core/lua/structs.hpp"

namespace gridstep::lua {

/// A script's compiled functions and their strings, held once for all its sessions on all threads.
///
/// They belong to a state that never runs, and are marked so that no other state's collector visits
/// them. Lua compares short strings by address, so a session looks here before it makes one.
class SharedCode {
 public:
  explicit SharedCode(const Program& program);

  /// As the function `push_file`, for a session's state.
  bool push_file(lua_State* state, std::string_view path) const;
  /// Lua's string with that text, or null.
  void* find(std::string_view text) const { return texts_[place_of(text)]; }
  /// The strings `x`, `y`, `layer` and `board`.
  const std::array<void*, 4>& place_keys() const { return place_keys_; }

 private:
  /// Where in `texts_` it is, or would be.
  std::size_t place_of(std::string_view text) const;

  Program program_;
  Machine machine_{program_};
  /// The prototype of each file's function, by its path.
  std::map<std::string, Prototype*, std::less<>> files_;
  std::array<void*, 4> place_keys_{};
  /// A hash table with open addressing. Its size is a power of two.
  std::vector<void*> texts_;
};

/// Null unless the state shares a string with that text.
void* find_shared_text(lua_State* state, std::string_view text);

}  // namespace gridstep::lua
