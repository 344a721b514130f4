#pragma once

#include <vector>

#include "gridstep/game.hpp"

namespace gridstep::test {

/// A game whose rules have changed over time. A runner takes a `step` along a row, for a point, and
/// wins on the last cell, `home`.
///
/// Rules 2 only make a step slower, from 4 ticks to 50. In rules 3, the step from cell 2 is
/// illegal, the config has lost `cheers` and gained `points`, and a step takes 4 ticks again.
std::vector<GameType> relay_versions();

}  // namespace gridstep::test
