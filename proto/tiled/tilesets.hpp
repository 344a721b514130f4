#pragma once

#include <map>
#include <memory>

#include "proto/tiled/properties.hpp"

namespace gridstep::tiled {

struct Tileset {
  struct Tile {
    /// Its class, which most versions of Tiled save as `type`.
    std::string type;
    /// By its own properties.
    std::optional<Solidity> solidity;
    /// Of its picture. Zero if the file doesn't say.
    Point size;
    /// From the collision editor, in the picture's own pixels.
    std::vector<Outline> shapes;
  };

  std::optional<Solidity> solidity;
  /// Where a tile object's position lies in its picture: {0, 1} is the bottom left.
  Point anchor{0, 1};
  /// How far from their places all pictures are drawn.
  Point offset;
  /// Whether a tile layer draws them at the size of the map's cells.
  bool fits_grid = false;
  bool keeps_aspect = false;
  std::map<std::uint32_t, Tile> tiles;
  /// Stands for every tile that the file says nothing about.
  Tile plain;
};

/// A tile as a global id names it.
struct TileUse {
  std::shared_ptr<const Tileset> tileset;
  const Tileset::Tile* tile = nullptr;
  /// The id's bits outside `gid_mask`.
  std::uint32_t flips = 0;
};

/// The tilesets of one map or template, by their first global id.
class Tilesets {
 public:
  void add(std::uint32_t first_gid, std::shared_ptr<const Tileset> tileset);
  /// A plain tile if no tileset has the id.
  TileUse find(std::uint32_t gid) const;

 private:
  std::map<std::uint32_t, std::shared_ptr<const Tileset>> by_first_gid_{
      {0, std::make_shared<const Tileset>()}};
};

Tileset read_tileset(Node node, Properties& properties);

}  // namespace gridstep::tiled
