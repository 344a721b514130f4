#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gridstep/types.hpp"
#include "proto/tiled/shape.hpp"

namespace gridstep::tiled {

/// What a property such as `collides` says.
struct Solidity {
  bool solid = false;
  std::string property;
  /// The class whose default it is, if it is one.
  std::string default_of;
};

/// An object, with all that it takes from its template and its tile; or a kind of tile on a layer,
/// as it is drawn in the cell at the origin.
struct Item {
  std::string name;
  /// Its class, which most versions of Tiled save as `type`.
  std::string type;
  std::optional<Solidity> by_object;
  std::optional<Solidity> by_tile;
  std::optional<Solidity> by_tileset;
  Outline outline;
  /// A polyline has no inside.
  bool closed = true;
  /// Its tile's, from the collision editor.
  std::vector<Outline> shapes;
  /// Where it stands.
  Cell cell;
};

struct PlacedTile {
  Cell cell;
  /// Which of its layer's `tile_kinds`.
  std::size_t kind = 0;
};

/// Positions include the offsets of the layer and of its groups.
struct Layer {
  enum class Kind { tiles, objects, group, other };

  std::string name;
  std::string type;
  Kind kind = Kind::other;
  /// The index of the group that it is in.
  std::optional<std::size_t> group;
  std::optional<Solidity> solidity;
  bool has_parallax = false;
  std::vector<Item> tile_kinds;
  std::vector<PlacedTile> tiles;
  std::vector<Item> objects;
};

struct Map {
  /// An infinite map has none.
  std::optional<Size> size;
  Point tile_size;
  /// Bottom first, with each group before its layers.
  std::vector<Layer> layers;
  /// About what may have been meant to make walls, and couldn't be read.
  std::vector<std::string> doubts;

  Cell cell_at(Point point) const;
  Point centre_of(Cell cell) const;
  /// The layer, and then its groups from the inside out.
  std::vector<const Layer*> lineage(const Layer& layer) const;
};

/// Reads an orthogonal map, in XML or JSON, with its tilesets, templates and project, which is
/// looked for if that path is empty. Throws a `MapError`.
Map read_map(const std::filesystem::path& file, const std::filesystem::path& project);

}  // namespace gridstep::tiled
