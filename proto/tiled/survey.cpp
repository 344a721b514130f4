#include "proto/tiled/survey.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "proto/tiled/error.hpp"
#include "proto/tiled/layer_rules.hpp"

namespace gridstep::tiled {
namespace {

using dungeon::Tile;

constexpr std::size_t max_notes = 50;
constexpr std::size_t max_areas = std::size_t{1} << 22U;

std::set<std::string_view> layer_names(const Map& map) {
  std::set<std::string_view> names;
  for (const Layer& layer : map.layers) {
    if (layer.kind != Layer::Kind::other) names.insert(layer.name);
  }
  return names;
}

// A name means a group only if no layer has it.
std::set<const Layer*> layers_named(const Map& map, const std::vector<std::string>& names) {
  std::set<const Layer*> named;
  for (const std::string& name : names) {
    std::set<const Layer*> layers;
    std::set<const Layer*> groups;
    for (const Layer& layer : map.layers) {
      if (layer.name != name || layer.kind == Layer::Kind::other) continue;
      (layer.kind == Layer::Kind::group ? groups : layers).insert(&layer);
    }
    if (layers.empty() && groups.empty()) {
      throw MapError("no tile layer, object layer or group is named " + quote(name) +
                     ". The map has: " + list_of(layer_names(map)));
    }
    named.merge(layers.empty() ? groups : layers);
  }
  return named;
}

class Surveyor {
 public:
  explicit Surveyor(const Map& map) : map_(map) {}

  void add(const Layer& layer, const LayerRules& rules) {
    reasons_.clear();
    bool yields = false;
    std::vector<Judgement> kinds;
    kinds.reserve(layer.tile_kinds.size());
    for (const Item& kind : layer.tile_kinds) kinds.push_back(rules.judge(kind));
    for (const auto& [cell, kind] : layer.tiles) {
      yields |= add_tile(layer, cell, layer.tile_kinds[kind], kinds[kind]);
    }
    for (const Item& object : layer.objects) yields |= add_object(object, rules.judge(object));

    note_reasons(layer);
    if (yields && std::ranges::any_of(map_.lineage(layer), &Layer::has_parallax)) {
      with_parallax_.insert(layer.name);
    }
  }

  Survey finish(bool guessed_walls) {
    if (guessed_walls) survey_.warnings = map_.doubts;
    if (guessed_walls &&
        std::ranges::count(survey_.terrain, Tile::wall, &Survey::Mark::tile) == 0 &&
        std::ranges::count(survey_.areas, Tile::wall, &Survey::Area::tile) == 0) {
      survey_.warnings.push_back("found no walls; name their layer with --solid. The map has: " +
                                 list_of(layer_names(map_)));
    }
    if (ignored_.erase("") > 0) {
      survey_.warnings.emplace_back("left out objects that have no class or name");
    }
    warn_of(ignored_, "left out objects that mean nothing in a dungeon: ");
    warn_of(with_large_tiles_,
            "tiles that are larger than a cell, and have no collision shape, fill all that they "
            "cover on the layers ");
    warn_of(with_parallax_, "Tiled moves layers with parallax as it scrolls; ignored that for ");
    survey_.things.insert(survey_.things.begin(), players_.begin(), players_.end());
    return std::move(survey_);
  }

 private:
  // Both return whether it becomes anything.
  bool add_tile(const Layer& layer, Cell cell, const Item& kind, const Judgement& judgement) {
    count_reason(judgement);
    if (!judgement.tile) return false;
    const Tile tile = *judgement.tile;
    if (!is_terrain(tile) || (!judgement.by_shapes && !spans_cells(kind.outline))) {
      marks_for(tile).push_back({cell + kind.cell, tile});
    } else if (!kind.shapes.empty()) {
      add_areas(kind.shapes, tile, cell);
    } else {
      add_areas({&kind.outline, 1}, tile, cell);
      with_large_tiles_.insert(layer.name);
    }
    return true;
  }

  bool add_object(const Item& object, const Judgement& judgement) {
    const std::optional<Tile> tile = judgement.tile;
    const bool has_no_inside = tile && is_terrain(*tile) && !object.closed;
    if (!has_no_inside) count_reason(judgement);
    if (!tile || has_no_inside) {
      ignored_.insert(object.type.empty() ? object.name : object.type);
      return false;
    }
    if (is_terrain(*tile)) {
      add_areas(judgement.by_shapes ? object.shapes : std::span(&object.outline, 1), *tile);
    } else {
      marks_for(*tile).push_back({object.cell, *tile});
    }
    return true;
  }

  void add_areas(std::span<const Outline> outlines, Tile tile, std::optional<Cell> cell = {}) {
    for (const Outline& outline : outlines) survey_.areas.push_back({&outline, tile, cell});
    if (survey_.areas.size() > max_areas) throw MapError("the map has too many collision shapes");
  }

  // Whether it reaches past the middle of a second cell.
  bool spans_cells(const Outline& outline) const {
    const Box box = bounds_of(outline);
    const Point size = box.max - box.min;
    return size.x > 1.5 * map_.tile_size.x || size.y > 1.5 * map_.tile_size.y;
  }

  std::vector<Survey::Mark>& marks_for(Tile tile) {
    if (is_terrain(tile)) return survey_.terrain;
    return tile == Tile::player ? players_ : survey_.things;
  }

  void count_reason(const Judgement& judgement) {
    if (!judgement.why.empty()) ++reasons_[{judgement.tile != Tile::wall, judgement.why}];
  }

  void note_reasons(const Layer& layer) {
    std::vector<std::string>& notes = survey_.notes;
    const std::string noun = layer.kind == Layer::Kind::tiles ? " tile" : " object";
    for (const auto& [reason, count] : reasons_) {
      if (notes.size() == max_notes) notes.emplace_back("there are more like these");
      if (notes.size() > max_notes) return;
      const auto& [is_open, why] = reason;
      std::string& note = notes.emplace_back("layer " + quote(layer.name));
      note += is_open ? " makes no walls of " : " makes walls of ";
      note += std::to_string(count) + noun + (count == 1 ? ", " : "s, ") + why;
    }
  }

  void warn_of(const std::set<std::string_view>& names, const std::string& problem) {
    if (!names.empty()) survey_.warnings.push_back(problem + list_of(names));
  }

  const Map& map_;
  std::vector<Survey::Mark> players_;
  /// How many of the present layer's items are open or not, for each reason.
  std::map<std::pair<bool, std::string>, int> reasons_;
  std::set<std::string_view> ignored_;
  std::set<std::string_view> with_large_tiles_;
  std::set<std::string_view> with_parallax_;
  Survey survey_;
};

}  // namespace

Survey survey_map(const Map& map, const std::vector<std::string>& solid_layers) {
  const std::set<const Layer*> named = layers_named(map, solid_layers);
  Surveyor surveyor(map);
  for (const Layer& layer : map.layers) {
    std::optional<bool> chosen;
    if (!named.empty()) {
      chosen =
          std::ranges::any_of(map.lineage(layer), [&](auto* any) { return named.contains(any); });
    }
    surveyor.add(layer, LayerRules(map, layer, chosen));
  }
  return surveyor.finish(solid_layers.empty());
}

}  // namespace gridstep::tiled
