#include "proto/tiled/tilesets.hpp"

#include <algorithm>
#include <cctype>

#include "proto/tiled/error.hpp"

namespace gridstep::tiled {
namespace {

constexpr Range tile_ids{0, gid_mask};

Point anchor_of(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  Point anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

bool means_solid(std::string_view property) {
  const auto is = [&](std::string_view word) {
    return std::ranges::equal(property, word, {}, [](unsigned char c) { return std::tolower(c); });
  };
  return is("collides") || is("solid");
}

std::uint32_t id_from_key(std::string_view key) {
  const double id = parse_number(key).value_or(-1);
  if (id >= tile_ids.min && id <= tile_ids.max) return static_cast<std::uint32_t>(id);
  throw MapError(quote(key) + " is not a tile's id");
}

std::map<std::uint32_t, Traits> read_tiles(Node tileset) {
  std::map<std::uint32_t, Traits> tiles;
  // Before Tiled 1.2, JSON kept tiles and their properties in two objects, keyed by id.
  for (const auto& [id, properties] : tileset["tileproperties"].members()) {
    tiles[id_from_key(id)].solid = read_solid(properties).value_or(false);
  }
  if (tileset["tiles"].is_object()) {
    for (const auto& [id, tile] : tileset["tiles"].members()) {
      tiles[id_from_key(id)].type = read_type(tile);
    }
    return tiles;
  }
  for (const Node tile : tileset["tiles"].items()) {
    const auto id = static_cast<std::uint32_t>(tile["id"].integer(tile_ids));
    tiles[id] = {read_type(tile), read_solid(tile["properties"]).value_or(false)};
  }
  return tiles;
}

}  // namespace

void Tilesets::add(std::uint32_t first_gid, std::shared_ptr<const Tileset> tileset) {
  by_first_gid_[first_gid] = std::move(tileset);
}

Tile Tilesets::find(std::uint32_t gid) const {
  const auto after = by_first_gid_.upper_bound(gid);
  if (after == by_first_gid_.begin()) return {};
  const auto& [first_gid, tileset] = *std::prev(after);
  const auto tile = tileset->tiles.find(gid - first_gid);
  return {tileset, tile == tileset->tiles.end() ? nullptr : tile->second};
}

Tileset read_tileset(Node node) {
  Tileset tileset{.tile_size = {node["tilewidth"].number(), node["tileheight"].number()},
                  .anchor = anchor_of(node["objectalignment"].text())};
  for (auto& [id, traits] : read_tiles(node)) {
    tileset.tiles[id] = std::make_shared<const Traits>(std::move(traits));
  }
  return tileset;
}

std::string read_type(Node node) {
  return read_label(node["class"].text().empty() ? node["type"] : node["class"]);
}

std::string read_label(Node label) {
  constexpr std::size_t longest = 100;
  return std::string(label.text().substr(0, longest));
}

std::optional<bool> read_solid(Node properties) {
  std::optional<bool> solid;
  const auto consider = [&](std::string_view name, Node value) {
    if (means_solid(name)) solid = solid.value_or(false) || value.flag();
  };
  if (properties.is_object()) {
    for (const auto& [name, value] : properties.members()) consider(name, value);
  } else {
    for (const Node item : properties.items()) consider(item["name"].text(), item["value"]);
  }
  return solid;
}

}  // namespace gridstep::tiled
