#pragma once

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "dungeon/dungeon.hpp"
#include "dungeon/legend.hpp"

namespace gridstep::dungeon {

using Map = Grid<Tile>;

/// Throws a `ConfigError` that names the row and column of a mistake.
Map read_map(const std::vector<std::string>& rows);
std::vector<std::string> write_map(const Map& map);

/// Rooms and corridors. The exit can be reached without swimming, and each key lies before its
/// door.
Map generate_map(const Config& config, Random& random);

/// Row by row from the top left.
std::vector<Cell> cells_with(const Map& map, const std::function<bool(Tile)>& wanted);

/// Where each seat starts: the map's `@`s, then the floor nearest to them.
std::vector<Cell> start_cells(const Map& map, int seats);

inline constexpr int unreachable = std::numeric_limits<int>::max();

/// For each cell, the fewest steps to one of `goals` over tiles that are `open`.
Grid<int> steps_to(const std::vector<Cell>& goals, const Map& map,
                   const std::function<bool(Tile)>& open);

}  // namespace gridstep::dungeon
