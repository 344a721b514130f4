#pragma once

#include <any>

#include "gridstep/simulation.hpp"

// Random configs and actions for any game, made from its list of fields. Each is one that a client
// could send.
namespace gridstep {

/// Whether the game's set-up throws a `ConfigError`.
bool refuses(const Header& header);

/// The header's config with some fields changed at random. The game doesn't refuse it, unless it
/// refuses the header's own.
std::any scrambled_config(const Header& header, Random& random);

/// The action with some fields changed at random, which often makes it illegal.
std::any scrambled_action(const GameType& game, std::any action, const Snapshot& now,
                          Random& random);

}  // namespace gridstep
