#include "proto/tiled/map.hpp"

#include <algorithm>
#include <cmath>

#include "gridstep/grid.hpp"
#include "proto/tiled/documents.hpp"
#include "proto/tiled/error.hpp"
#include "proto/tiled/tile_data.hpp"
#include "proto/tiled/tilesets.hpp"

namespace gridstep::tiled {
namespace {

namespace fs = std::filesystem;

// Enough for 64 full layers of the largest board. A few bytes of a file can stand for any number
// of tiles, or for any number of copies of a template's polygon.
constexpr std::size_t max_tiles_and_corners = std::size_t{1} << 22U;
// Sums and differences of two such coordinates fit an int.
constexpr int farthest_cell = 100'000'000;
constexpr Range coordinates{-farthest_cell, farthest_cell};
constexpr Range lengths{1, farthest_cell};

// A list of points in JSON, and `0,0 16,0 16,8` in XML.
Outline read_corners(Node points) {
  Outline corners;
  if (!points.is_text()) {
    for (const Node point : points.items()) {
      corners.push_back({point["x"].number(), point["y"].number()});
    }
    return corners;
  }
  for (const std::string_view point : split(points.text(), ' ')) {
    if (point.empty()) continue;
    const std::size_t comma = point.find(',');
    const std::optional<double> x = parse_number(point.substr(0, comma));
    const std::optional<double> y = parse_number(point.substr(comma + 1));
    if (comma == std::string_view::npos || !is_measure(x) || !is_measure(y)) {
      throw MapError(quote(point) + " is not a point of a polygon");
    }
    corners.push_back({*x, *y});
  }
  return corners;
}

/// An object as far as it is written down: a template's, or an instance's on top of that.
struct Draft {
  std::string name;
  std::string type;
  std::optional<bool> solid;
  Tile tile;
  bool is_tile = false;
  Point size;
  double rotation = 0;
  bool round = false;
  bool closed = true;
  Outline corners;

  void overlay(Node node, const Tilesets& tilesets) {
    if (node["name"]) name = read_label(node["name"]);
    if (std::string own = read_type(node); !own.empty()) type = std::move(own);
    if (const std::optional<bool> own = read_solid(node["properties"])) solid = own;
    if (node["gid"] && node["gid"].gid() != 0) {
      tile = tilesets.find(node["gid"].gid());
      is_tile = true;
    }
    size = {node["width"].number(size.x), node["height"].number(size.y)};
    rotation = node["rotation"].number(rotation);
    round = round || node["ellipse"].flag();
    if (!node["polygon"] && !node["polyline"]) return;
    closed = !node["polyline"];
    corners = read_corners(node[closed ? "polygon" : "polyline"]);
  }

  Outline outline(Point map_tile_size) const {
    if (!corners.empty()) return corners;
    if (!is_tile) return round ? ellipse(size) : rectangle({}, size);
    // Old versions don't save a tile object's size.
    Point extent = size;
    if (extent.y == 0 && tile.tileset) extent = tile.tileset->tile_size;
    if (extent.y == 0) extent = map_tile_size;
    const Point anchor = tile.tileset ? tile.tileset->anchor : Point{0, 1};
    return rectangle({-anchor.x * extent.x, -anchor.y * extent.y}, extent);
  }

  Traits traits() const {
    const Traits inherited = tile.traits ? *tile.traits : Traits{};
    return {type.empty() ? inherited.type : type, solid.value_or(inherited.solid)};
  }
};

class Reader {
 public:
  Map read(const fs::path& file) {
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
    for (const Node entry : root["tilesets"].items()) add_tileset(tilesets_, entry, folder_);
    add_layers(root, {}, 0);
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
        tilesets.add(first_gid, std::make_shared<const Tileset>(read_tileset(entry)));
      });
      return;
    }
    const fs::path file = folder / entry["source"].text();
    within("tileset " + quote(file.string()), [&] {
      const Node root = documents_.open(file, "tileset");
      std::shared_ptr<const Tileset>& tileset = external_tilesets_[root];
      if (!tileset) tileset = std::make_shared<const Tileset>(read_tileset(root));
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
        known->second.overlay(root["object"], own);
      }
      return known->second;
    });
  }

  Object read_object(Node node, Point offset) {
    Draft draft = node["template"] ? read_template(folder_ / node["template"].text()) : Draft{};
    draft.overlay(node, tilesets_);
    const Point position = offset + Point{node["x"].number(), node["y"].number()};
    Outline outline = placed(draft.outline(map_.tile_size), draft.rotation, position);
    spend(outline.size());
    return {draft.name, draft.traits(), std::move(outline), draft.closed};
  }

  void add_tiles(Layer& layer, Node node, Node block, Cell origin) {
    const Size size = size_of(block);
    const auto count = static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
    spend(count);
    const std::vector<std::uint32_t> gids = decode_tiles(node, block["data"], count);
    for (auto next = gids.begin(); const Cell cell : Cells(size)) {
      const std::uint32_t gid = *next++;
      if (gid != 0) layer.tiles.push_back({origin + cell, tilesets_.find(gid).traits});
    }
  }

  Layer read_layer(Node node, Point offset) {
    Layer layer{.name = std::string(node["name"].text()),
                .solid = read_solid(node["properties"]).value_or(false)};
    if (node["type"].text() == "objectgroup") {
      layer.kind = Layer::Kind::objects;
      for (const Node object : node["objects"].items()) {
        layer.objects.push_back(read_object(object, offset));
      }
    } else if (node["type"].text() == "tilelayer") {
      layer.kind = Layer::Kind::tiles;
      const Cell shift = map_.cell_at(offset + map_.centre_of({}));
      if (map_.size) add_tiles(layer, node, node, shift);
      for (const Node chunk : node["chunks"].items()) {
        const Cell origin{chunk["x"].integer(coordinates), chunk["y"].integer(coordinates)};
        add_tiles(layer, node, chunk, origin + shift);
      }
    }
    return layer;
  }

  void add_layers(Node parent, Point parent_offset, int depth) {
    for (const Node node : parent["layers"].items()) {
      layer_count_.add(depth);
      Point offset = parent_offset;
      within("layer " + quote(node["name"].text()), [&] {
        offset = offset + Point{node["offsetx"].number(), node["offsety"].number()};
        map_.layers.push_back(read_layer(node, offset));
      });
      if (node["type"].text() == "group") add_layers(node, offset, depth + 1);
    }
  }

  fs::path folder_;
  Documents documents_;
  std::map<Node, std::shared_ptr<const Tileset>> external_tilesets_;
  std::map<Node, Draft> templates_;
  Tilesets tilesets_;
  LayerCount layer_count_;
  std::size_t spent_ = 0;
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

Map read_map(const fs::path& file) {
  return Reader().read(file);
}

}  // namespace gridstep::tiled
