#include "aim.hpp"

#include <algorithm>

#include "ships.hpp"

namespace fleet {
namespace {

// How much it speaks for a ship on these cells. Hits that have sunk nothing yet count most.
int likelihood(const World& world, Seat seat, const std::vector<Cell>& cells) {
  const int board = 1 - seat;
  int weight = 1;
  for (const Cell cell : cells) {
    if (!world.size(board).contains(cell)) return 0;
    const std::optional<Piece> shot = world.seen_at(seat, {cell, shot_layer, board});
    const bool is_wreck = world.seen_at(seat, {cell, ship_layer, board}).has_value();
    if (is_wreck || (shot && shot->name == "miss")) return 0;
    if (shot) weight *= 20;
  }
  return weight;
}

}  // namespace

Cell best_target(const World& world, const Config& config, Seat seat) {
  const int board = 1 - seat;
  Grid<int> chances(world.size(board));
  for (const int length : config.ships) {
    for (const Cell start : chances.cells()) {
      for (const bool down : {false, true}) {
        const std::vector<Cell> cells = cells_of({start, down}, length);
        const int weight = likelihood(world, seat, cells);
        if (weight == 0) continue;
        for (const Cell cell : cells) chances[cell] += weight;
      }
    }
  }
  return std::ranges::max(world.vacant_cells(shot_layer, board), {},
                          [&](Cell cell) { return chances[cell]; });
}

}  // namespace fleet
