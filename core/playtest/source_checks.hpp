#pragma once

#include <span>
#include <string>

#include "gridstep/simulation.hpp"

namespace gridstep {

/// Names the first meter or source of the game's look that is no stat or config field. Empty if
/// there is none. A stat may be set late, or only with some seats or configs, so this plays the
/// `starts` and variations of them until it has seen all, or has tried enough.
std::string source_mistake(const GameType& game, std::span<const Header> starts = {});

}  // namespace gridstep
