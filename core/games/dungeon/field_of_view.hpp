#pragma once

#include "dungeon/map.hpp"

namespace gridstep::dungeon {

/// The cells within `reach` columns and rows that no wall or door hides; some come twice. Two open
/// cells see each other alike. It takes time in proportion to what it finds.
std::vector<Cell> field_of_view(const Map& map, Cell eye, int reach);

}  // namespace gridstep::dungeon
