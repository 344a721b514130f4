#pragma once

#include <string>

#include "core/playtest/scenario.hpp"

namespace gridstep {

enum class Bot {
  /// Any of the game's `legal_actions`.
  random,
  /// The game's `best_action`.
  greedy,
};

struct BotSession {
  Scenario scenario;
  Result result;
  /// What the rules threw, if the reason is `fault`.
  std::string fault;
};

/// The bot plays every seat until the session ends, which the header's limits make sure of. Throws
/// a `ConfigError`, or whatever `legal_actions` and `best_action` throw.
BotSession play_with_bot(const Header& header, Bot bot);

}  // namespace gridstep
