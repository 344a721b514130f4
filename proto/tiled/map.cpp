#include "proto/tiled/map.hpp"

#include <algorithm>
#include <cmath>

#include "gridstep/grid.hpp"
#include "proto/tiled/documents.hpp"
#include "proto/tiled/error.hpp"
#include "proto/tiled/figure.hpp"
#include "proto/tiled/picture.hpp"
#include "proto/tiled/tile_data.hpp"

namespace gridstep::tiled {
namespace {

namespace fs = std::filesystem;

// Enough for 64 full layers of the largest board. A few bytes of a file can stand for any number
// of tiles, or for any number of copies of a template's polygon.
constexpr std::size_t max_tiles_and_corners = std::size_t{1} << 22U;
constexpr int max_tile_kinds = 200'000;
// Sums and differences of two such coordinates fit an int.
constexpr int farthest_cell = 100'000'000;
constexpr Range coordinates{-farthest_cell, farthest_cell};
constexpr Range lengths{1, farthest_cell};

/// An object as far as it is written down: a template's, or an instance's on top of that.
struct Draft {
  std::string name;
  std::string type;
  std::optional<Solidity> solidity;
  std::optional<TileUse> tile;
  Figure figure;

  void overlay(Node node, const Tilesets& tilesets, Properties& properties) {
    if (node["name"]) name = read_label(node["name"]);
    if (std::string own = read_type(node); !own.empty()) type = std::move(own);
    if (auto own = properties.read(node["properties"])) solidity = std::move(own);
    if (node["gid"] && (node["gid"].gid() & gid_mask) != 0) tile = tilesets.find(node["gid"].gid());
    figure.overlay(node);
  }
};

class Reader {
 public:
  Map read(const fs::path& file, const fs::path& project) {
    folder_ = file.parent_path();
    const Node root = documents_.open(file, "map");
    if (!root["layers"]) throw MapError("the file is not a Tiled map: it has no \"layers\"");
    if (root["orientation"] && root["orientation"].text() != "orthogonal") {
      throw MapError("the map is " + quote(root["orientation"].text()) +
                     ", and only orthogonal maps can be imported");
    }
    if (!root["infinite"].flag()) map_.size = size_of(root);
    map_.tile_size.x = root["tilewidth"].integer(lengths);
    map_.tile_size.y = root["tileheight"].integer(lengths);
    properties_.open_project(file, project, documents_);
    for (const Node entry : root["tilesets"].items()) add_tileset(tilesets_, entry, folder_);
    add_layers(root, std::nullopt, {}, 0);
    map_.doubts = properties_.warnings();
    return std::move(map_);
  }

 private:
  static Size size_of(Node node) {
    return {node["width"].integer(lengths), node["height"].integer(lengths)};
  }

  void spend(std::size_t amount) {
    spent_ += amount;
    if (spent_ > max_tiles_and_corners) {
      throw MapError("the map has more than " + std::to_string(max_tiles_and_corners) +
                     " tiles and corners of objects");
    }
  }

  void add_tileset(Tilesets& tilesets, Node entry, const fs::path& folder) {
    const std::uint32_t first_gid = entry["firstgid"].gid();
    if (!entry["source"]) {
      within("tileset " + quote(entry["name"].text()), [&] {
        tilesets.add(first_gid, std::make_shared<const Tileset>(read_tileset(entry, properties_)));
      });
      return;
    }
    const fs::path file = folder / entry["source"].text();
    within("tileset " + quote(file.string()), [&] {
      const Node root = documents_.open(file, "tileset");
      if (!root["type"] && !root["tilewidth"] && !root["tiles"] && !root["tileproperties"]) {
        throw MapError("the file is not a Tiled tileset: it has no \"tilewidth\" or \"tiles\"");
      }
      std::shared_ptr<const Tileset>& tileset = external_tilesets_[root];
      if (!tileset) tileset = std::make_shared<const Tileset>(read_tileset(root, properties_));
      tilesets.add(first_gid, tileset);
    });
  }

  // A template can't have a template, so none is followed and none can loop.
  Draft read_template(const fs::path& file) {
    return within("template " + quote(file.string()), [&] {
      const Node root = documents_.open(file, "template");
      const auto [known, is_new] = templates_.try_emplace(root);
      if (is_new) {
        Tilesets own;
        if (root["tileset"]) add_tileset(own, root["tileset"], file.parent_path());
        if (!root["object"]) throw MapError("the file is not a Tiled template: it has no object");
        known->second.overlay(root["object"], own, properties_);
      }
      return known->second;
    });
  }

  static Item item_of(const TileUse& use, const Picture& picture) {
    return {.type = use.tile->type,
            .by_tile = use.tile->solidity,
            .by_tileset = use.tileset->solidity,
            .outline = picture.outline(),
            .shapes = picture.shapes()};
  }

  void place(Item& item, double degrees, Point position) {
    item.outline = placed(std::move(item.outline), degrees, position);
    for (Outline& shape : item.shapes) {
      spend(shape.size());
      shape = placed(std::move(shape), degrees, position);
    }
    item.cell = map_.cell_at(bounds_of(item.outline).centre());
  }

  Item read_object(Node node, Point offset) {
    Draft draft = node["template"] ? read_template(folder_ / node["template"].text()) : Draft{};
    draft.overlay(node, tilesets_, properties_);
    const Figure& figure = draft.figure;
    Item item = draft.tile ? item_of(*draft.tile,
                                     Picture::as_object(*draft.tile, figure.size, map_.tile_size))
                           : Item{.outline = figure.outline(), .closed = figure.closed};
    spend(item.outline.size());
    place(item, figure.rotation, offset + position_of(node));
    item.name = std::move(draft.name);
    item.by_object = std::move(draft.solidity);
    if (!draft.type.empty()) item.type = draft.type;

    // As in Tiled, a class's default counts only where neither the object nor its tile has a value.
    if (item.by_object || item.by_tile) return item;
    if (draft.type.empty()) item.by_tile = properties_.of_class(item.type, "tile");
    if (!item.by_tile) item.by_object = properties_.of_class(item.type, "object");
    return item;
  }

  Item read_tile_kind(const TileUse& use, Point offset) {
    if (++tile_kinds_ > max_tile_kinds) {
      throw MapError("the layers have more than " + std::to_string(max_tile_kinds) +
                     " kinds of tile");
    }
    Item item = item_of(use, Picture::in_cell(use, map_.tile_size));
    place(item, 0, offset);
    if (!item.by_tile) item.by_tile = properties_.of_class(item.type, "tile");
    // A tall figure stands on the cell where it was put, not on the one behind its chest.
    const Cell own = map_.cell_at(offset + map_.centre_of({}));
    if (encloses(item.outline, map_.centre_of(own))) item.cell = own;
    return item;
  }

  void read_tiles(Layer& layer, Node node, Point offset) {
    std::map<std::pair<const Tileset::Tile*, std::uint32_t>, std::size_t> kinds;
    const auto add_block = [&](Node block, Cell origin) {
      const Size size = size_of(block);
      const auto count =
          static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
      spend(count);
      const std::vector<std::uint32_t> gids = decode_tiles(node, block["data"], count);
      for (auto next = gids.begin(); const Cell cell : Cells(size)) {
        const std::uint32_t gid = *next++;
        if ((gid & gid_mask) == 0) continue;
        const TileUse use = tilesets_.find(gid);
        const auto [kind, is_new] = kinds.try_emplace({use.tile, use.flips}, kinds.size());
        if (is_new) layer.tile_kinds.push_back(read_tile_kind(use, offset));
        layer.tiles.push_back({origin + cell, kind->second});
      }
    };
    if (map_.size) add_block(node, {});
    for (const Node chunk : node["chunks"].items()) {
      add_block(chunk, {chunk["x"].integer(coordinates), chunk["y"].integer(coordinates)});
    }
  }

  Layer read_layer(Node node, Point offset) {
    Layer layer{
        .name = std::string(node["name"].text()),
        .type = read_label(node["class"]),
        .solidity = properties_.resolve(node, "layer"),
        .has_parallax = node["parallaxx"].number(1) != 1 || node["parallaxy"].number(1) != 1};
    const std::string_view kind = node["type"].text();
    if (kind == "objectgroup") {
      layer.kind = Layer::Kind::objects;
      for (const Node object : node["objects"].items()) {
        layer.objects.push_back(read_object(object, offset));
      }
    } else if (kind == "tilelayer") {
      layer.kind = Layer::Kind::tiles;
      // Old versions could move a tile layer by whole cells, and Tiled still draws it there.
      const Point cells = position_of(node);
      read_tiles(layer, node,
                 offset + Point{cells.x * map_.tile_size.x, cells.y * map_.tile_size.y});
    } else if (kind == "group") {
      layer.kind = Layer::Kind::group;
    } else if (node["data"] || node["chunks"] || node["objects"] || node["layers"]) {
      throw MapError("the type " + quote(kind) + " is not tilelayer, objectgroup or group");
    }
    return layer;
  }

  void add_layers(Node parent, std::optional<std::size_t> group, Point parent_offset, int depth) {
    for (const Node node : parent["layers"].items()) {
      layer_count_.add(depth);
      Point offset = parent_offset;
      within("layer " + quote(node["name"].text()), [&] {
        offset = offset + Point{node["offsetx"].number(), node["offsety"].number()};
        map_.layers.emplace_back(read_layer(node, offset)).group = group;
      });
      if (map_.layers.back().kind != Layer::Kind::group) continue;
      add_layers(node, map_.layers.size() - 1, offset, depth + 1);
    }
  }

  fs::path folder_;
  Documents documents_;
  Properties properties_;
  std::map<Node, std::shared_ptr<const Tileset>> external_tilesets_;
  std::map<Node, Draft> templates_;
  Tilesets tilesets_;
  LayerCount layer_count_;
  std::size_t spent_ = 0;
  int tile_kinds_ = 0;
  Map map_;
};

int whole_cells(double cells) {
  return static_cast<int>(std::clamp<double>(std::floor(cells), -farthest_cell, farthest_cell));
}

}  // namespace

Cell Map::cell_at(Point point) const {
  return {whole_cells(point.x / tile_size.x), whole_cells(point.y / tile_size.y)};
}

Point Map::centre_of(Cell cell) const {
  return {(cell.x + 0.5) * tile_size.x, (cell.y + 0.5) * tile_size.y};
}

std::vector<const Layer*> Map::lineage(const Layer& layer) const {
  std::vector lineage{&layer};
  while (const auto group = lineage.back()->group) lineage.push_back(&layers[*group]);
  return lineage;
}

Map read_map(const fs::path& file, const fs::path& project) {
  return Reader().read(file, project);
}

}  // namespace gridstep::tiled
