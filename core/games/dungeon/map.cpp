#include "dungeon/map.hpp"

#include <algorithm>
#include <tuple>

namespace gridstep::dungeon {

Map read_map(const std::vector<std::string>& rows) {
  std::string allowed;
  for (const Meaning& meaning : legend) allowed += static_cast<char>(meaning.tile);
  const Grid<char> letters = read_grid("map", rows, allowed);

  Map map(letters.size());
  int enemies = 0;
  for (const Cell cell : map.cells()) {
    map[cell] = static_cast<Tile>(letters[cell]);
    if (is_enemy(map[cell]) && ++enemies > max_enemies) {
      throw ConfigError(name_cell("map", cell) + ": a map has " + std::to_string(max_enemies) +
                        " enemies at most");
    }
  }
  return map;
}

std::vector<std::string> write_map(const Map& map) {
  std::vector<std::string> rows;
  for (const Cell cell : map.cells()) {
    if (cell.x == 0) rows.emplace_back();
    rows.back() += static_cast<char>(map[cell]);
  }
  return rows;
}

std::vector<Cell> cells_with(const Map& map, const std::function<bool(Tile)>& wanted) {
  std::vector<Cell> cells;
  for (const Cell cell : map.cells()) {
    if (wanted(map[cell])) cells.push_back(cell);
  }
  return cells;
}

std::vector<Cell> start_cells(const Map& map, int seats) {
  std::vector<Cell> starts = cells_with(map, [](Tile tile) { return tile == Tile::player; });
  if (starts.empty()) throw ConfigError("map has no '@' for the player to start on");

  if (std::ssize(starts) < seats) {
    const Grid<int> steps = steps_to(starts, map, std::not_fn(is_barrier));
    std::vector<Cell> floor = cells_with(map, [](Tile tile) { return tile == Tile::floor; });
    std::erase_if(floor, [&](Cell cell) { return steps[cell] == unreachable; });
    std::ranges::sort(floor, {},
                      [&](Cell cell) { return std::tuple(steps[cell], cell.y, cell.x); });
    starts.insert(starts.end(), floor.begin(), floor.end());
  }
  if (std::ssize(starts) < seats) {
    throw ConfigError("map has room for " + std::to_string(starts.size()) + " of the " +
                      std::to_string(seats) + " seats: each needs an '@', or floor near one");
  }
  starts.resize(static_cast<std::size_t>(seats));
  return starts;
}

Grid<int> steps_to(const std::vector<Cell>& goals, const Map& map,
                   const std::function<bool(Tile)>& open) {
  Grid<int> steps(map.size(), unreachable);
  std::vector<Cell> queue = goals;
  for (const Cell goal : goals) steps[goal] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Cell from = queue[next];
    for (const Direction direction : directions) {
      const Cell to = from + offset(direction);
      if (!map.contains(to) || steps[to] != unreachable || !open(map[to])) continue;
      steps[to] = steps[from] + 1;
      queue.push_back(to);
    }
  }
  return steps;
}

}  // namespace gridstep::dungeon
