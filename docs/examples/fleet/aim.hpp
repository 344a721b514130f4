#pragma once

#include "fleet.hpp"

namespace fleet {

/// The cell on which a ship is most likely to lie, going by what the seat sees.
Cell best_target(const World& world, const Config& config, Seat seat);

}  // namespace fleet
