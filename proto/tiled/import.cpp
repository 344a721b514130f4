#include "proto/tiled/import.hpp"

#include <algorithm>

#include "dungeon/map.hpp"
#include "proto/tiled/survey.hpp"

namespace gridstep::tiled {
namespace {

using dungeon::Tile;
using Mark = Survey::Mark;

constexpr std::size_t max_warnings = 20;
// Each is one cell tried against one edge of an object.
constexpr std::int64_t max_area_tests = 200'000'000;

/// The part of the map that becomes the dungeon.
struct Window {
  Cell origin;
  Size size;
};

Window crop(const Map& map, const Survey& survey) {
  std::optional<Cell> low;
  Cell high;
  const auto include = [&](Cell cell) {
    if (!low) low = high = cell;
    low = Cell{std::min(low->x, cell.x), std::min(low->y, cell.y)};
    high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
  };
  for (const Layer& layer : map.layers) {
    for (const PlacedTile& tile : layer.tiles)
      include(tile.cell + layer.tile_kinds[tile.kind].cell);
  }
  for (const Survey::Area& area : survey.areas) {
    if (!area.tile_cell) continue;
    const Box box = bounds_of(*area.outline);
    const Point inset{std::min(map.tile_size.x, box.max.x - box.min.x) / 2,
                      std::min(map.tile_size.y, box.max.y - box.min.y) / 2};
    include(*area.tile_cell + map.cell_at(box.min + inset));
    include(*area.tile_cell + map.cell_at(box.max - inset));
  }
  for (const Mark& thing : survey.things) include(thing.cell);
  if (!low) throw MapError("the map is infinite, and there is nothing on it");
  return {*low, {high.x - low->x + 1, high.y - low->y + 1}};
}

Window window_of(const Map& map, const Survey& survey) {
  const Window window = map.size ? Window{{}, *map.size} : crop(map, survey);
  if (std::max(window.size.width, window.size.height) > max_board_side) {
    throw MapError("the map is " + std::to_string(window.size.width) + " by " +
                   std::to_string(window.size.height) + " tiles, and a dungeon's sides are " +
                   std::to_string(max_board_side) + " at most");
  }
  return window;
}

/// Draws the dungeon. The cells that it takes, and names in warnings, are those that Tiled shows.
class Canvas {
 public:
  Canvas(const Map& map, Window window, std::vector<std::string> warnings)
      : map_(map),
        origin_(window.origin),
        tiles_(window.size, Tile::floor),
        warnings_(std::move(warnings)) {}

  void paint(Cell cell, Tile terrain) {
    if (contains(cell) && at(cell) != Tile::wall) at(cell) = terrain;
  }

  // The cells whose centres it covers; or the one under its own centre, if it is too thin for any.
  void fill(const Survey::Area& area) {
    const Outline& outline = *area.outline;
    const Cell shift = area.tile_cell.value_or(Cell{});
    const Box box = bounds_of(outline);
    const Cell first = clamped(map_.cell_at(box.min) + shift);
    const Cell last = clamped(map_.cell_at(box.max) + shift);
    const Size size{last.x - first.x + 1, last.y - first.y + 1};
    area_tests_ += std::ssize(outline) * size.width * size.height;
    if (area_tests_ > max_area_tests) throw MapError("the map has too many large objects");

    bool covers_any = false;
    for (const Cell step : Cells(size)) {
      if (!encloses(outline, map_.centre_of(first + step - shift))) continue;
      paint(first + step, area.tile);
      covers_any = true;
    }
    if (!covers_any) paint(map_.cell_at(box.centre()) + shift, area.tile);
  }

  // Those with a cell to themselves go first, so that none loses its cell to one that had to move.
  void place(const std::vector<Mark>& things) {
    std::vector<Mark> crowded;
    for (const Mark& thing : things) {
      if (!contains(thing.cell)) {
        warn(thing, "is outside the map; left it out");
      } else if (at(thing.cell) != Tile::floor && !is_terrain(at(thing.cell))) {
        crowded.push_back(thing);
      } else {
        const bool belongs_in_walls = thing.tile == Tile::door || thing.tile == Tile::exit;
        if (at(thing.cell) == Tile::wall && !belongs_in_walls) {
          warn(thing, "is inside a wall; removed the wall");
        }
        at(thing.cell) = thing.tile;
      }
    }
    for (const Mark& thing : crowded) make_room_for(thing);
  }

  Imported finish() {
    if (cells_with(Tile::player).empty()) {
      const std::vector<Cell> floor = cells_with(Tile::floor);
      if (floor.empty()) throw MapError("the map has no player, and no free cell to put one on");
      tiles_[floor.front()] = Tile::player;
      warnings_.push_back("the map has no player; put one on the first free cell, " +
                          to_string(origin_ + floor.front()));
    }
    if (cells_with(Tile::exit).empty()) {
      warnings_.emplace_back("the map has no exit, so it can't be won");
    }
    return {dungeon::write_map(tiles_), std::move(warnings_)};
  }

 private:
  bool contains(Cell cell) const { return tiles_.contains(cell - origin_); }
  Tile& at(Cell cell) { return tiles_[cell - origin_]; }

  Cell clamped(Cell cell) const {
    return {std::clamp(cell.x, origin_.x, origin_.x + tiles_.size().width - 1),
            std::clamp(cell.y, origin_.y, origin_.y + tiles_.size().height - 1)};
  }

  std::vector<Cell> cells_with(Tile wanted) const {
    return dungeon::cells_with(tiles_, [wanted](Tile tile) { return tile == wanted; });
  }

  void make_room_for(const Mark& thing) {
    const std::string cause = "shares its cell with the " + name_of(at(thing.cell)).str();
    for (const Direction direction : directions) {
      const Cell next = thing.cell + offset(direction);
      if (!contains(next) || at(next) != Tile::floor) continue;
      at(next) = thing.tile;
      warn(thing, cause + "; moved it to " + to_string(next));
      return;
    }
    warn(thing, cause + "; left it out");
  }

  void warn(const Mark& thing, const std::string& problem) {
    if (warnings_.size() == max_warnings) warnings_.emplace_back("there are more like these");
    if (warnings_.size() > max_warnings) return;
    warnings_.push_back("the " + name_of(thing.tile).str() + " at " + to_string(thing.cell) + " " +
                        problem);
  }

  const Map& map_;
  Cell origin_;
  dungeon::Map tiles_;
  std::vector<std::string> warnings_;
  std::int64_t area_tests_ = 0;
};

Imported convert(const Map& map, const std::vector<std::string>& solid_layers) {
  Survey survey = survey_map(map, solid_layers);
  const Window window = window_of(map, survey);
  Canvas canvas(map, window, std::move(survey.warnings));
  for (const auto& [cell, tile] : survey.terrain) canvas.paint(cell, tile);
  for (const Survey::Area& area : survey.areas) canvas.fill(area);
  canvas.place(survey.things);

  Imported imported = canvas.finish();
  imported.notes = std::move(survey.notes);
  try {
    dungeon::read_map(imported.rows);
  } catch (const ConfigError& refusal) {
    throw MapError(refusal.what());
  }
  return imported;
}

}  // namespace

Imported import_dungeon(const std::filesystem::path& file,
                        const std::vector<std::string>& solid_layers,
                        const std::filesystem::path& project) {
  return within(file.string(), [&] { return convert(read_map(file, project), solid_layers); });
}

}  // namespace gridstep::tiled
