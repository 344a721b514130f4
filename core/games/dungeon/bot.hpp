#pragma once

#include "dungeon/level.hpp"

namespace gridstep::dungeon {

/// Fights what is next to it, gathers what it can reach dry-shod, and then makes for the exit.
Action choose_action(const Config& config, const Level& level, const Player& player, Tick now);

}  // namespace gridstep::dungeon
