#pragma once

#include <gridstep/game.hpp>

namespace sokoban {

gridstep::GameType game();

}  // namespace sokoban
