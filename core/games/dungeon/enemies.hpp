#pragma once

#include "dungeon/level.hpp"

namespace gridstep::dungeon {

/// Starts every enemy's step or blow, in answer to the player's action. Returns whether any struck.
bool answer(World& world, const Config& config, Level& level, Player& player);

/// Whether an enemy gives chase to a player that many steps away.
bool in_sight(const Config& config, int steps);

}  // namespace gridstep::dungeon
