#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "gridstep/game.hpp"

namespace gridstep::stack {

/// An index into `letters`, or `air`.
using Colour = int;
inline constexpr Colour air = -1;
inline constexpr Colour garbage = 6;

inline constexpr std::array letters{
    Letter{'r', "red"},    Letter{'g', "green"},  Letter{'b', "blue"},    Letter{'y', "yellow"},
    Letter{'p', "purple"}, Letter{'o', "orange"}, Letter{'#', "garbage"},
};

inline const Letter& letter_of(Colour colour) {
  return letters.at(static_cast<std::size_t>(colour));
}

enum class State { resting, swapping, hovering, falling, clearing };

/// What a cell holds. As in the world, a moving block is found on the cell that it goes to.
struct Block {
  Colour colour = air;
  /// Air rests, unless it is one side of a swap.
  State state = State::resting;
  /// When the state ends; for a resting block, when it came to rest.
  Tick until = 0;
  /// A clear set it loose, so a match that it lands in is a link of a chain.
  bool chained = false;
  /// Garbage cells with the same number are one rigid rectangle.
  int slab = 0;
  /// None for air, and once its destroy has started.
  PieceId id{};

  bool resting() const { return state == State::resting; }
  bool airborne() const { return state == State::hovering || state == State::falling; }
  bool falling_garbage() const { return colour == garbage && state == State::falling; }
  bool free() const { return colour == air && resting(); }
  bool firm() const { return !free() && !airborne(); }
  bool matchable() const { return colour != air && colour != garbage && resting(); }
  bool swappable() const { return colour != garbage && resting(); }
};

using Blocks = Grid<Block>;

/// The cells of those of the rows that exist, top row first.
inline auto cells_in(const Blocks& blocks, Range rows) {
  struct Band {
    Cells::Iterator first, last;
    Cells::Iterator begin() const { return first; }
    Cells::Iterator end() const { return last; }
  };
  const auto [width, height] = blocks.size();
  const int top = std::clamp(rows.min, 0, height);
  return Band{{{0, top}, width}, {{0, std::clamp(rows.max + 1, top, height)}, width}};
}

constexpr Cell above(Cell cell) {
  return {cell.x, cell.y - 1};
}
constexpr Cell below(Cell cell) {
  return {cell.x, cell.y + 1};
}
constexpr Cell left_of(Cell cell) {
  return {cell.x - 1, cell.y};
}
constexpr Cell right_of(Cell cell) {
  return {cell.x + 1, cell.y};
}

/// Every resting block in a row or column run of three or more, top row first.
/// Only runs that reach into `rows` are sure to be found.
std::vector<Cell> runs_in(const Blocks& blocks, Range rows = {0, max_board_side});
/// The resting garbage beside these cells, and all that touches it in turn.
std::vector<Cell> garbage_touching(const Blocks& blocks, const std::vector<Cell>& cells);

}  // namespace gridstep::stack
