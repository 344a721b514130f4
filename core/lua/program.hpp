#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/lua/compile.hpp"

namespace gridstep::lua {

/// The lines of each data file, sorted, by its path.
using WordLists = std::map<std::string, std::vector<std::string_view>, std::less<>>;

class SharedCode;

/// A script that has been compiled, once for all its sessions.
struct Program {
  Host host;
  /// It runs in the sandbox of engines 1 and 2, whose recordings depend on each refusal and charge.
  bool is_before_engine_3 = false;
  std::shared_ptr<const GameScript> script;
  /// They point into `script`.
  std::shared_ptr<const WordLists> word_lists;
  /// The kinds of action that take a turn, by their numbers.
  std::vector<int> move_kinds;
  /// By path. It is only ever our own compiler's output.
  std::map<std::string, std::string, std::less<>> bytecode;
  /// Null in the sandbox of engines 1 and 2, where loading a file is charged.
  std::shared_ptr<const SharedCode> shared_code;
};

}  // namespace gridstep::lua
