#pragma once

#include <gridstep/types.hpp>
#include <string_view>
#include <vector>

namespace sokoban {

/// Walls enclose the player, and there are as many boxes as goals.
struct Level {
  gridstep::Size size;
  gridstep::Cell player;
  std::vector<gridstep::Cell> walls;
  std::vector<gridstep::Cell> boxes;
  std::vector<gridstep::Cell> goals;
};

/// Reads one level in XSB, with any titles and comments round it. Throws a `ConfigError`.
Level read_level(std::string_view text);

}  // namespace sokoban
