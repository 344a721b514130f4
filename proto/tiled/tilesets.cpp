#include "proto/tiled/tilesets.hpp"

#include "proto/tiled/error.hpp"
#include "proto/tiled/figure.hpp"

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

std::uint32_t id_from_key(std::string_view key) {
  const double id = parse_number(key).value_or(-1);
  if (id >= tile_ids.min && id <= tile_ids.max) return static_cast<std::uint32_t>(id);
  throw MapError(quote(key) + " is not a tile's id");
}

std::vector<Outline> read_shapes(Node group, Point tile_size, Properties& properties) {
  std::vector<Outline> shapes;
  const std::optional<Solidity> of_group = properties.resolve(group, "layer");
  for (const Node object : group["objects"].items()) {
    std::optional<Solidity> said = properties.read(object["properties"]);
    if (!said) said = properties.of_class(read_type(object), "object");
    if (!said) said = of_group;
    if (said && !said->solid) continue;

    Figure figure;
    figure.overlay(object);
    if (object["template"] || object["gid"]) {
      // Their geometry is in another file, which may lead back to this one.
      shapes.push_back(rectangle({}, tile_size));
    } else if (!figure.corners.empty() || figure.size.x != 0 || figure.size.y != 0) {
      shapes.push_back(placed(figure.outline(), figure.rotation, position_of(object)));
    }
  }
  return shapes;
}

Tileset::Tile read_tile(Node node, Point usual_size, Properties& properties) {
  // In a collection of images each tile has its own, or a part of one.
  const Point size{node["width"].number(node["imagewidth"].number(usual_size.x)),
                   node["height"].number(node["imageheight"].number(usual_size.y))};
  return {read_type(node), properties.read(node["properties"]), size,
          read_shapes(node["objectgroup"], size, properties)};
}

void read_tiles(Node node, Tileset& tileset, Properties& properties) {
  const Point size = tileset.plain.size;
  // Before Tiled 1.2, JSON kept tiles and their properties in two objects, keyed by id.
  if (node["tiles"].is_object()) {
    for (const auto& [id, tile] : node["tiles"].members()) {
      tileset.tiles[id_from_key(id)] = read_tile(tile, size, properties);
    }
  } else {
    for (const Node tile : node["tiles"].items()) {
      const auto id = static_cast<std::uint32_t>(tile["id"].integer(tile_ids));
      tileset.tiles[id] = read_tile(tile, size, properties);
    }
  }
  for (const auto& [id, own] : node["tileproperties"].members()) {
    Tileset::Tile& tile = tileset.tiles.try_emplace(id_from_key(id), tileset.plain).first->second;
    tile.solidity = properties.read(own);
  }
}

}  // namespace

void Tilesets::add(std::uint32_t first_gid, std::shared_ptr<const Tileset> tileset) {
  by_first_gid_[first_gid & gid_mask] = std::move(tileset);
}

TileUse Tilesets::find(std::uint32_t gid) const {
  const std::uint32_t id = gid & gid_mask;
  const auto& [first_gid, tileset] = *std::prev(by_first_gid_.upper_bound(id));
  const auto tile = tileset->tiles.find(id - first_gid);
  return {tileset, tile == tileset->tiles.end() ? &tileset->plain : &tile->second, gid & ~gid_mask};
}

Tileset read_tileset(Node node, Properties& properties) {
  Tileset tileset{.solidity = properties.resolve(node, "tileset"),
                  .anchor = anchor_of(node["objectalignment"].text()),
                  .offset = position_of(node["tileoffset"]),
                  .fits_grid = node["tilerendersize"].text() == "grid",
                  .keeps_aspect = node["fillmode"].text() == "preserve-aspect-fit",
                  .plain = {.size = {node["tilewidth"].number(), node["tileheight"].number()}}};
  read_tiles(node, tileset, properties);
  for (const Node terrain : node["terrains"].items()) properties.pass_over(terrain);
  for (const Node set : node["wangsets"].items()) {
    properties.pass_over(set);
    for (const Node terrain : set["colors"].items()) properties.pass_over(terrain);
  }
  return tileset;
}

}  // namespace gridstep::tiled
