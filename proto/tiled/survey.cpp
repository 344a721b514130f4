#include "proto/tiled/survey.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "proto/tiled/error.hpp"
#include "proto/tiled/names.hpp"

namespace gridstep::tiled {
namespace {

using dungeon::Tile;

std::string list_of(const std::set<std::string_view>& names) {
  constexpr int longest = 20;
  std::string list;
  for (int listed = 0; const std::string_view name : names) {
    if (++listed > longest) return list + ", ...";
    list += (list.empty() ? "" : ", ") + quote(name);
  }
  return list.empty() ? "none" : list;
}

std::set<std::string_view> layer_names(const Map& map) {
  std::set<std::string_view> names;
  for (const Layer& layer : map.layers) {
    if (layer.kind != Layer::Kind::other) names.insert(layer.name);
  }
  return names;
}

/// Decides what the tiles and objects of one layer become.
class LayerRules {
 public:
  LayerRules(const Layer& layer, const std::vector<std::string>& solid_layers)
      : guess_walls_(solid_layers.empty()),
        walls_(guess_walls_ ? layer.solid || named_like_walls(layer.name)
                            : std::ranges::count(solid_layers, layer.name) > 0),
        water_(named_like_water(layer.name)) {}

  std::optional<Tile> judge(std::optional<Tile> meaning, bool solid) const {
    // A door is a door, even among the walls.
    if (meaning && !is_terrain(*meaning)) return meaning;
    if (walls_ || (guess_walls_ && (solid || meaning == Tile::wall))) return Tile::wall;
    if (water_ || meaning == Tile::water) return Tile::water;
    return std::nullopt;
  }

 private:
  bool guess_walls_;
  bool walls_;
  bool water_;
};

class Surveyor {
 public:
  explicit Surveyor(const Map& map) : map_(map) {}

  void add(const PlacedTile& placed, const LayerRules& rules) {
    const Traits* traits = placed.traits.get();
    const auto [known, is_new] = meanings_.try_emplace(traits);
    if (is_new && traits) known->second = meaning_of(traits->type);
    const std::optional<Tile> tile = rules.judge(known->second, traits != nullptr && traits->solid);
    if (!tile) return;
    marks_for(*tile).push_back({placed.cell, *tile});
  }

  void add(const Object& object, const LayerRules& rules) {
    const std::optional<Tile> tile =
        rules.judge(meaning_of(object.traits.type, object.name), object.traits.solid);
    if (!tile || (is_terrain(*tile) && !object.closed)) {
      ignored_.insert(object.traits.type.empty() ? object.name : object.traits.type);
    } else if (is_terrain(*tile)) {
      survey_.areas.push_back({&object.outline, *tile});
    } else {
      marks_for(*tile).push_back({map_.cell_at(bounds_of(object.outline).centre()), *tile});
    }
  }

  Survey finish(bool guessed_walls) {
    if (guessed_walls &&
        std::ranges::count(survey_.terrain, Tile::wall, &Survey::Mark::tile) == 0 &&
        std::ranges::count(survey_.areas, Tile::wall, &Survey::Area::tile) == 0) {
      survey_.warnings.push_back("found no walls; name their layer with --solid. The map has: " +
                                 list_of(layer_names(map_)));
    }
    if (ignored_.erase("") > 0) {
      survey_.warnings.emplace_back("left out objects that have no class or name");
    }
    if (!ignored_.empty()) {
      survey_.warnings.push_back("left out objects that mean nothing in a dungeon: " +
                                 list_of(ignored_));
    }
    survey_.things.insert(survey_.things.begin(), players_.begin(), players_.end());
    return std::move(survey_);
  }

 private:
  std::vector<Survey::Mark>& marks_for(Tile tile) {
    if (is_terrain(tile)) return survey_.terrain;
    return tile == Tile::player ? players_ : survey_.things;
  }

  const Map& map_;
  std::vector<Survey::Mark> players_;
  std::map<const Traits*, std::optional<Tile>> meanings_;
  std::set<std::string_view> ignored_;
  Survey survey_;
};

}  // namespace

Survey survey_map(const Map& map, const std::vector<std::string>& solid_layers) {
  const std::set<std::string_view> names = layer_names(map);
  for (const std::string& name : solid_layers) {
    if (names.contains(name)) continue;
    throw MapError("no tile or object layer is named " + quote(name) +
                   ". The map has: " + list_of(names));
  }

  Surveyor surveyor(map);
  for (const Layer& layer : map.layers) {
    const LayerRules rules(layer, solid_layers);
    for (const PlacedTile& tile : layer.tiles) surveyor.add(tile, rules);
    for (const Object& object : layer.objects) surveyor.add(object, rules);
  }
  return surveyor.finish(solid_layers.empty());
}

}  // namespace gridstep::tiled
