#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gridstep/types.hpp"
#include "proto/tiled/shape.hpp"

namespace gridstep::tiled {

/// What a tile or an object says about itself.
struct Traits {
  /// Its class, which most versions of Tiled save as `type`.
  std::string type;
  /// Whether it has a `collides` or `solid` property that is true.
  bool solid = false;
};

struct PlacedTile {
  Cell cell;
  /// Null for a tile that its tileset says nothing about.
  std::shared_ptr<const Traits> traits;
};

/// With all that it takes from its template and its tile.
struct Object {
  std::string name;
  Traits traits;
  Outline outline;
  /// A polyline has no inside.
  bool closed = true;
};

/// Positions include the offsets of the layer and of its groups.
struct Layer {
  enum class Kind { tiles, objects, other };

  std::string name;
  Kind kind = Kind::other;
  bool solid = false;
  std::vector<PlacedTile> tiles;
  std::vector<Object> objects;
};

struct Map {
  /// An infinite map has none.
  std::optional<Size> size;
  Point tile_size;
  /// Bottom first, with each group before its layers.
  std::vector<Layer> layers;

  Cell cell_at(Point point) const;
  Point centre_of(Cell cell) const;
};

/// Reads an orthogonal map, in XML or JSON, with its tilesets and templates. Throws a `MapError`.
Map read_map(const std::filesystem::path& file);

}  // namespace gridstep::tiled
