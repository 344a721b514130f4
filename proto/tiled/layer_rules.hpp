#pragma once

#include "dungeon/legend.hpp"
#include "proto/tiled/map.hpp"

namespace gridstep::tiled {

/// Something in a map that says whether an item is solid.
struct Claim {
  bool solid = false;
  /// Such as `the name of the layer`.
  std::string source;
};

struct Judgement {
  /// Empty for what becomes nothing.
  std::optional<dungeon::Tile> tile;
  /// Whether it is a wall only where its collision shapes are.
  bool by_shapes = false;
  /// Why it is a wall; or why not, if something said that it is. Otherwise empty.
  std::string why;
};

/// Decides what the tiles and objects of one layer become.
class LayerRules {
 public:
  /// `chosen` says whether `--solid` names the layer, and is empty if that names none at all.
  LayerRules(const Map& map, const Layer& layer, std::optional<bool> chosen);

  Judgement judge(const Item& item) const;

 private:
  void read_names(const Layer& layer, const std::string& owner);
  /// The strongest first.
  std::vector<Claim> claims_on(const Item& item, std::optional<dungeon::Tile> meaning) const;

  std::optional<bool> chosen_;
  std::optional<Claim> by_property_;
  /// A class's flag is false until somebody sets it, so that says less than a tile's property.
  std::optional<Claim> by_false_default_;
  std::optional<Claim> by_name_;
  bool water_ = false;
};

}  // namespace gridstep::tiled
