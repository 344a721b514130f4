#pragma once

#include <array>
#include <string_view>

#include "gridstep/types.hpp"
#include "gridstep/value.hpp"

namespace gridstep::blocks {

enum class Shape { i, o, t, s, z, j, l };
/// In the order of `Shape`.
inline constexpr std::string_view shape_letters = "IOTSZJL";

constexpr Name name_of(Shape shape) {
  return Name(shape_letters.substr(static_cast<std::size_t>(shape), 1));
}

enum class Turn { cw, ccw };

/// A block keeps its index as its shape moves and turns.
using Blocks = std::array<Cell, 4>;

/// Where a shape is, in the terms of the Super Rotation System: it turns inside a square box.
struct Pose {
  Shape shape = Shape::i;
  /// Clockwise quarter turns since it appeared, 0 to 3.
  int facing = 0;
  /// The box's top left corner, which may lie outside the well.
  Cell box;

  Blocks blocks() const;
  /// The row of the lowest block.
  int bottom() const;
  Pose shifted(Cell by) const { return {shape, facing, box + by}; }
  /// Turned inside its box, with no kick.
  Pose turned(Turn turn) const { return {shape, (facing + (turn == Turn::cw ? 1 : 3)) % 4, box}; }

  friend bool operator==(const Pose&, const Pose&) = default;
};

int box_side(Shape shape);

using Kicks = std::array<Cell, 5>;
/// The shifts to try, in order, when a shape turns from this pose.
Kicks kicks(const Pose& from, Turn turn);

}  // namespace gridstep::blocks
