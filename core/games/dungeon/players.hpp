#pragma once

#include "dungeon/level.hpp"

namespace gridstep::dungeon {

/// Starts the player's blow or step, with what it picks up or unlocks. Returns whether it struck.
bool act(World& world, const Config& config, Level& level, Player& player, Direction direction);

/// Water takes a breath, or health once there is none. Land gives all breath back.
void breathe(World& world, const Config& config, Level& level, Player& player);

void hurt(World& world, const Config& config, Level& level, Player& player, int damage);

/// Takes the player off the board. Its keys go to the next one, who may need them to get out.
void remove_player(World& world, Level& level, Player& player, Tick ticks);

}  // namespace gridstep::dungeon
