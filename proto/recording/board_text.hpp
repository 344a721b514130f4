#pragma once

#include <string>

#include "gridstep/simulation.hpp"

namespace gridstep::proto {

/// The boards as rows of letters, next to each other, and then a line with the tick and the stats.
std::string board_text(const Snapshot& snapshot, const About& about);

}  // namespace gridstep::proto
