#include "stack/blocks.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::stack {

std::vector<Cell> runs_in(const Blocks& blocks, Range rows) {
  std::vector<Cell> found;
  for (const Cell middle : cells_in(blocks, {rows.min - 1, rows.max + 1})) {
    const Block& block = blocks[middle];
    if (!block.matchable()) continue;
    const auto alike = [&](Cell cell) {
      return blocks.contains(cell) && blocks[cell].colour == block.colour && blocks[cell].resting();
    };
    // A longer run is several threes that overlap.
    if (alike(left_of(middle)) && alike(right_of(middle))) {
      found.insert(found.end(), {left_of(middle), middle, right_of(middle)});
    }
    if (alike(above(middle)) && alike(below(middle))) {
      found.insert(found.end(), {above(middle), middle, below(middle)});
    }
  }
  if (found.empty()) return found;
  std::ranges::sort(found, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::vector<Cell> garbage_touching(const Blocks& blocks, const std::vector<Cell>& cells) {
  std::vector<Cell> reached = cells;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Direction direction : directions) {
      const Cell cell = reached[next] + offset(direction);
      if (!blocks.contains(cell) || blocks[cell].colour != garbage) continue;
      if (blocks[cell].resting() && std::ranges::find(reached, cell) == reached.end()) {
        reached.push_back(cell);
      }
    }
  }
  return {reached.begin() + std::ssize(cells), reached.end()};
}

}  // namespace gridstep::stack
