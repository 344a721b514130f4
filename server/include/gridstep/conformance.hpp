#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridstep/game.hpp"

namespace gridstep {

/// One way to start a game.
struct ConformanceCase {
  /// By default, the fewest that the game allows.
  std::optional<int> seats;
  /// JSON, as in `create`.
  std::string config = "{}";
};

/// Plays the game at random from several seeds, audits every frame, and plays it again tick by
/// tick, through a server on both clocks, and from both forms of recording. Returns the first
/// failure with its seed, or empty text: `EXPECT_EQ(conformance_failure(game()), "")`.
std::string conformance_failure(const GameType& game, const ConformanceCase& start = {});

/// A test's whole `main`: checks the default config with the fewest and the most seats, then each
/// of `more`. Prints a line for each, and returns the exit code.
int run_conformance(const GameType& game, const std::vector<ConformanceCase>& more = {});

}  // namespace gridstep
