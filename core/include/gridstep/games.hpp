#pragma once

#include <vector>

#include "gridstep/game.hpp"

namespace gridstep {

/// Every version of every game that ships with the program. Link `gridstep::games` for it.
std::vector<GameType> builtin_games();

}  // namespace gridstep
