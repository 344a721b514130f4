#include "blocks/well.hpp"

#include <algorithm>

namespace gridstep::blocks {
namespace {

constexpr Cell down = offset(Direction::down);
constexpr int last_kick = 4;

}  // namespace

Well::Well(Size size, int hidden_rows)
    : size_(size), hidden_rows_(hidden_rows), rows_(static_cast<std::size_t>(size.height)) {}

bool Well::solid(Cell cell) const {
  return !size_.contains(cell) || (rows_[static_cast<std::size_t>(cell.y)] >> cell.x & 1U) != 0;
}

int Well::headroom() const {
  const auto highest = std::ranges::find_if(rows_, [](Row row) { return row != 0; });
  return static_cast<int>(highest - rows_.begin());
}

std::vector<int> Well::full_rows() const {
  std::vector<int> found;
  for (int y = 0; y < size_.height; ++y) {
    if (full(y)) found.push_back(y);
  }
  return found;
}

bool Well::only_full_rows() const {
  return std::ranges::all_of(rows_, [this](Row row) { return row == 0 || row == full_row(); });
}

bool Well::fits(const Pose& pose) const {
  return std::ranges::none_of(pose.blocks(), [this](Cell cell) { return solid(cell); });
}

std::optional<Pose> Well::entry(Shape shape) const {
  const Pose pose{shape, 0, {(size_.width - box_side(shape)) / 2, hidden_rows_ - 2}};
  if (!fits(pose)) return std::nullopt;
  return fits(pose.shifted(down)) ? pose.shifted(down) : pose;
}

Pose Well::landing(Pose pose) const {
  int fall = size_.height;
  for (const Cell block : pose.blocks()) {
    int gap = 0;
    while (gap < fall && !solid({block.x, block.y + gap + 1})) ++gap;
    fall = gap;
  }
  return pose.shifted({0, fall});
}

std::optional<Step> Well::step(const Pose& from, Key key) const {
  switch (key) {
    case Key::left: return shift(from, Direction::left);
    case Key::right: return shift(from, Direction::right);
    case Key::rotate_cw: return turn(from, Turn::cw);
    case Key::rotate_ccw: return turn(from, Turn::ccw);
    case Key::soft_drop: return shift(from, Direction::down);
    case Key::hard_drop: return Step{landing(from)};
    case Key::hold: break;
  }
  return std::nullopt;
}

Spin Well::spin(const Step& last) const {
  if (last.pose.shape != Shape::t || !last.kick) return Spin::none;

  // Clockwise, so that a T points between the corner of its facing and the next.
  constexpr std::array<Cell, 4> corners{{{0, 0}, {2, 0}, {2, 2}, {0, 2}}};
  const auto taken = [&](int nth) {
    return solid(last.pose.box + corners.at(static_cast<std::size_t>(last.pose.facing + nth) % 4));
  };
  const bool both_in_front = taken(0) && taken(1);
  const bool both_behind = taken(2) && taken(3);
  if (both_in_front && (taken(2) || taken(3))) return Spin::full;
  if (both_behind && (taken(0) || taken(1))) {
    return last.kick == last_kick ? Spin::full : Spin::mini;
  }
  return Spin::none;
}

void Well::fill(Cell cell) {
  rows_.at(static_cast<std::size_t>(cell.y)) |= Row{1} << cell.x;
}

void Well::remove_full_rows() {
  const std::size_t removed = std::erase(rows_, full_row());
  rows_.insert(rows_.begin(), removed, 0);
}

void Well::lift(int count) {
  std::ranges::rotate(rows_, rows_.begin() + count);
}

std::optional<Step> Well::shift(const Pose& from, Direction direction) const {
  const Pose to = from.shifted(offset(direction));
  if (!fits(to)) return std::nullopt;
  return Step{to};
}

std::optional<Step> Well::turn(const Pose& from, Turn way) const {
  for (int index = 0; const Cell kick : kicks(from, way)) {
    const Pose to = from.turned(way).shifted(kick);
    if (fits(to)) return Step{to, index};
    ++index;
  }
  return std::nullopt;
}

}  // namespace gridstep::blocks
