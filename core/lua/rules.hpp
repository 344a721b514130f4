#pragma once

#include <array>
#include <memory>

#include "core/lua/machine.hpp"
#include "core/lua/schema.hpp"

namespace gridstep::lua {

/// What a script may define on its game.
enum class Hook {
  set_up,
  judge,
  play,
  legal_actions,
  best_action,
  scope,
  resigned,
  turn_timed_out,
  check
};
inline constexpr std::array hook_names{"set_up",        "judge",          "play",
                                       "legal_actions", "best_action",    "scope",
                                       "resigned",      "turn_timed_out", "check"};

void open_libraries(Machine& machine);
/// Opens the libraries and runs the script's first file. Leaves what that returns on the main
/// stack.
void load_game(Machine& machine);

/// The rules of one session, with a Lua state of their own.
std::unique_ptr<Rules> make_rules(std::shared_ptr<const Program> program, Record config,
                                  Record usual_action);

}  // namespace gridstep::lua
