#pragma once

#include "dungeon/legend.hpp"
#include "proto/tiled/map.hpp"

namespace gridstep::tiled {

constexpr bool is_terrain(dungeon::Tile tile) {
  return tile == dungeon::Tile::wall || tile == dungeon::Tile::water;
}

/// What a map's tiles and objects stand for in a dungeon, in the map's own coordinates.
struct Survey {
  struct Mark {
    Cell cell;
    dungeon::Tile tile;
  };
  struct Area {
    const Outline* outline;
    dungeon::Tile tile;
    /// For a tile of a layer, whose outline is that of its kind.
    std::optional<Cell> tile_cell;
  };

  /// Tiles of wall and water.
  std::vector<Mark> terrain;
  /// Objects, large tiles and collision shapes of wall and water.
  std::vector<Area> areas;
  /// Actors, items, doors and exits. Players come first.
  std::vector<Mark> things;
  std::vector<std::string> warnings;
  /// Which layers made walls, and why.
  std::vector<std::string> notes;
};

/// The survey points into the map.
Survey survey_map(const Map& map, const std::vector<std::string>& solid_layers);

}  // namespace gridstep::tiled
