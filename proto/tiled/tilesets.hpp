#pragma once

#include <map>

#include "proto/tiled/documents.hpp"
#include "proto/tiled/map.hpp"

namespace gridstep::tiled {

struct Tileset {
  Point tile_size;
  /// Where a tile object's position lies in its picture: {0, 1} is the bottom left.
  Point anchor;
  std::map<std::uint32_t, std::shared_ptr<const Traits>> tiles;
};

struct Tile {
  std::shared_ptr<const Tileset> tileset;
  std::shared_ptr<const Traits> traits;
};

/// The tilesets of one map or template, by their first global id.
class Tilesets {
 public:
  void add(std::uint32_t first_gid, std::shared_ptr<const Tileset> tileset);
  /// Both parts are null if no tileset has the id.
  Tile find(std::uint32_t gid) const;

 private:
  std::map<std::uint32_t, std::shared_ptr<const Tileset>> by_first_gid_;
};

Tileset read_tileset(Node node);

/// The class of a tile or an object.
std::string read_type(Node node);
/// An object's name or class, cut to a length that is cheap to copy to every use of a template.
std::string read_label(Node label);
/// Empty if there is neither a `collides` nor a `solid` property.
std::optional<bool> read_solid(Node properties);

}  // namespace gridstep::tiled
