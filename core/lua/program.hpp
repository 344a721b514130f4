#pragma once

#include <map>
#include <string>

#include "core/lua/compile.hpp"

namespace gridstep::lua {

/// A script that has been compiled, once for all its sessions.
struct Program {
  Host host;
  std::string entry;
  /// By path. It is only ever our own compiler's output.
  std::map<std::string, std::string, std::less<>> bytecode;
};

}  // namespace gridstep::lua
