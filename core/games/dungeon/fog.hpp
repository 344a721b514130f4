#pragma once

#include "dungeon/level.hpp"

// Without fog, these change nothing.
namespace gridstep::dungeon {

/// Works out what each player sees, and conceals all else. Call when a player has moved.
void look_around(World& world, const Config& config, Level& level);

/// Shows an actor to those who see its cell.
void show_actor(World& world, const Level& level, PieceId id, Cell cell);

/// All can tell from the stats that a key was used, but not where. So they must look at each door
/// anew.
void doubt_doors(Level& level);

/// The ground as the seat remembers it, and the actors that it sees.
Level known_to(const World& world, const Level& level, Seat seat);

}  // namespace gridstep::dungeon
