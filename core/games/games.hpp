#pragma once

#include <vector>

#include "gridstep/game.hpp"

namespace gridstep {

/// Every version of every game that ships with the program.
std::vector<GameType> builtin_games();

}  // namespace gridstep
