#pragma once

#include <vector>

#include "gridstep/game.hpp"

namespace gridstep {

/// The whole command line for the given games: the server with its web page, and every tool.
/// Returns the exit code.
int run_program(int argc, char** argv, std::vector<GameType> games);

}  // namespace gridstep
