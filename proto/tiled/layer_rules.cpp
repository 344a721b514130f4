#include "proto/tiled/layer_rules.hpp"

#include <algorithm>

#include "proto/tiled/error.hpp"
#include "proto/tiled/names.hpp"
#include "proto/tiled/survey.hpp"

namespace gridstep::tiled {
namespace {

using dungeon::Tile;

std::optional<Claim> claim_of(const std::optional<Solidity>& said, const std::string& owner) {
  if (!said) return std::nullopt;
  const std::string holder =
      said->default_of.empty() ? owner : "the class " + quote(said->default_of);
  return Claim{said->solid, "the property " + quote(said->property) + " of " + holder};
}

std::optional<Claim> claim_by_label(const Item& item, std::optional<Tile> meaning) {
  if (meaning == Tile::water) return std::nullopt;
  if (const std::optional<bool> solid = called_solid(item.type)) {
    return Claim{*solid, "the class " + quote(item.type)};
  }
  const std::optional<bool> solid = called_solid(item.name);
  if (!solid.has_value() && meaning != Tile::wall) return std::nullopt;
  return Claim{solid.value_or(true), "the name of the object"};
}

}  // namespace

// Of the layer and its groups, the nearest that says anything counts.
LayerRules::LayerRules(const Map& map, const Layer& layer, std::optional<bool> chosen)
    : chosen_(chosen) {
  bool named = false;
  for (const Layer* next : map.lineage(layer)) {
    const std::string owner = next == &layer ? "the layer" : "the group " + quote(next->name);
    if (const std::optional<Solidity>& said = next->solidity; said && !by_property_) {
      const bool is_false_default = !said->solid && !said->default_of.empty();
      std::optional<Claim>& claim = is_false_default ? by_false_default_ : by_property_;
      if (!claim) claim = claim_of(said, owner);
    }
    if (named) continue;
    read_names(*next, owner);
    named = by_name_ || water_ || named_like_floor(next->name);
  }
}

void LayerRules::read_names(const Layer& layer, const std::string& owner) {
  water_ = named_like_water(layer.name) || named_like_water(layer.type);
  if (const std::optional<bool> by_name = named_like_walls(layer.name)) {
    by_name_ = {*by_name, "the name of " + owner};
  } else if (const std::optional<bool> by_class = named_like_walls(layer.type)) {
    by_name_ = {*by_class, "the class of " + owner};
  }
}

std::vector<Claim> LayerRules::claims_on(const Item& item, std::optional<Tile> meaning) const {
  if (chosen_.has_value()) return {{*chosen_, "--solid"}};
  std::vector<Claim> claims;
  for (const std::optional<Claim>& claim :
       {claim_of(item.by_object, "the object"), by_property_, claim_of(item.by_tile, "the tile"),
        claim_of(item.by_tileset, "the tileset"), by_false_default_, claim_by_label(item, meaning),
        by_name_}) {
    if (claim) claims.push_back(*claim);
  }
  return claims;
}

Judgement LayerRules::judge(const Item& item) const {
  const std::optional<Tile> meaning = meaning_of(item.type, item.name);
  // A door is a door, even among the walls.
  if (meaning && !is_terrain(*meaning)) return {meaning};

  Judgement judgement;
  if (water_ || meaning == Tile::water) judgement.tile = Tile::water;
  std::vector<Claim> claims = claims_on(item, meaning);
  if (!chosen_.has_value() && !judgement.tile && !item.shapes.empty()) {
    judgement.by_shapes = claims.empty();
    claims.push_back({true, "the collision shapes of the tile"});
  }
  if (std::ranges::none_of(claims, &Claim::solid)) return judgement;

  const Claim& strongest = claims.front();
  if (strongest.solid) judgement.tile = Tile::wall;
  judgement.why = "because of " + strongest.source;
  const auto overruled = std::ranges::find(claims, !strongest.solid, &Claim::solid);
  if (overruled != claims.end()) judgement.why += ", despite " + overruled->source;
  return judgement;
}

}  // namespace gridstep::tiled
