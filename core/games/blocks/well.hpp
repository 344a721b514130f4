#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "blocks/blocks.hpp"
#include "blocks/shapes.hpp"

namespace gridstep::blocks {

enum class Spin { none, mini, full };

/// Where a key takes a shape.
struct Step {
  Pose pose;
  /// After a turn, the index of the kick that fitted.
  std::optional<int> kick;
};

/// Which cells hold a locked block, and so where a shape can go. Cheap to copy, for the bot.
class Well {
 public:
  /// A bit for each column, from the left.
  using Row = std::uint32_t;

  /// `size` counts the hidden rows too.
  Well(Size size, int hidden_rows);

  Size size() const { return size_; }
  const std::vector<Row>& rows() const { return rows_; }
  Row full_row() const { return ~Row{0} >> (32 - size_.width); }
  bool full(int y) const { return rows_.at(static_cast<std::size_t>(y)) == full_row(); }
  /// The walls, the floor and the ceiling are solid too.
  bool solid(Cell cell) const;
  /// How many empty rows lie above the highest block.
  int headroom() const;
  /// From the top.
  std::vector<int> full_rows() const;
  /// Whether nothing would be left if the full rows went.
  bool only_full_rows() const;

  bool fits(const Pose& pose) const;
  bool hidden(const Pose& pose) const { return pose.bottom() < hidden_rows_; }
  /// Where a new shape starts, unless a block is in its way.
  std::optional<Pose> entry(Shape shape) const;
  Pose landing(Pose pose) const;
  /// Nothing if the shape doesn't fit there, or the key is `hold`.
  std::optional<Step> step(const Pose& from, Key key) const;
  /// What it counts as if a shape locks straight after this step.
  Spin spin(const Step& last) const;

  void fill(Cell cell);
  /// What is above moves down.
  void remove_full_rows();
  /// Moves everything up by empty rows at the bottom. There must be headroom for them.
  void lift(int count);

 private:
  std::optional<Step> shift(const Pose& from, Direction direction) const;
  std::optional<Step> turn(const Pose& from, Turn way) const;

  Size size_;
  int hidden_rows_;
  std::vector<Row> rows_;
};

}  // namespace gridstep::blocks
