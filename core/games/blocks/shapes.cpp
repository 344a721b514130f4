#include "blocks/shapes.hpp"

#include <algorithm>

namespace gridstep::blocks {
namespace {

struct Outline {
  int side = 0;
  Blocks blocks;
};

constexpr std::array<Outline, 7> outlines{{
    {4, {{{0, 1}, {1, 1}, {2, 1}, {3, 1}}}},  // I
    {2, {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}},  // O
    {3, {{{1, 0}, {0, 1}, {1, 1}, {2, 1}}}},  // T
    {3, {{{1, 0}, {2, 0}, {0, 1}, {1, 1}}}},  // S
    {3, {{{0, 0}, {1, 0}, {1, 1}, {2, 1}}}},  // Z
    {3, {{{0, 0}, {0, 1}, {1, 1}, {2, 1}}}},  // J
    {3, {{{2, 0}, {0, 1}, {1, 1}, {2, 1}}}},  // L
}};

// By shape, then facing. An O looks the same every way round, so its blocks stay where they are.
constexpr auto blocks_in_box = [] {
  std::array<std::array<Blocks, 4>, outlines.size()> table{};
  for (std::size_t shape = 0; shape < outlines.size(); ++shape) {
    Outline outline = outlines.at(shape);
    for (Blocks& facing : table.at(shape)) {
      facing = outline.blocks;
      if (static_cast<Shape>(shape) == Shape::o) continue;
      for (Cell& block : outline.blocks) block = {outline.side - 1 - block.y, block.x};
    }
  }
  return table;
}();

// For a clockwise turn from each facing. Published tables count y upward; these count it downward.
constexpr std::array<Kicks, 4> common_kicks{{
    {{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}},
    {{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}}},
    {{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}},
    {{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}}},
}};
constexpr std::array<Kicks, 4> i_kicks{{
    {{{0, 0}, {-2, 0}, {1, 0}, {-2, 1}, {1, -2}}},
    {{{0, 0}, {-1, 0}, {2, 0}, {-1, -2}, {2, 1}}},
    {{{0, 0}, {2, 0}, {-1, 0}, {2, -1}, {-1, 2}}},
    {{{0, 0}, {1, 0}, {-2, 0}, {1, 2}, {-2, -1}}},
}};

}  // namespace

Blocks Pose::blocks() const {
  Blocks cells =
      blocks_in_box.at(static_cast<std::size_t>(shape)).at(static_cast<std::size_t>(facing));
  for (Cell& cell : cells) cell = cell + box;
  return cells;
}

int Pose::bottom() const {
  return std::ranges::max(blocks(), {}, &Cell::y).y;
}

int box_side(Shape shape) {
  return outlines.at(static_cast<std::size_t>(shape)).side;
}

Kicks kicks(const Pose& from, Turn turn) {
  const auto& table = from.shape == Shape::i ? i_kicks : common_kicks;
  if (turn == Turn::cw) return table.at(static_cast<std::size_t>(from.facing));

  // A turn back tries the opposite of each shift of the clockwise turn that it undoes.
  Kicks shifts = table.at(static_cast<std::size_t>(from.turned(turn).facing));
  for (Cell& shift : shifts) shift = Cell{} - shift;
  return shifts;
}

}  // namespace gridstep::blocks
