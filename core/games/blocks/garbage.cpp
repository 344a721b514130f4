#include "blocks/garbage.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::blocks {
namespace {

constexpr int most_rows_at_once = 10;

}  // namespace

Garbage::Garbage(int width, int hole_change, const Random& random)
    : width_(width), hole_change_(hole_change), random_(random), hole_(random_.below(width)) {}

void Garbage::add(int rows, Tick now) {
  if (std::exchange(last_sent_, now) != now) rows_last_sent_ = 0;
  rows_last_sent_ += rows;
  rows_ += rows;
}

std::vector<int> Garbage::take(Tick now) {
  std::vector<int> holes(static_cast<std::size_t>(remove(most_rows_at_once, now)));
  for (int& hole : holes) {
    if (random_.below(100) < hole_change_) hole_ = random_.below(width_);
    hole = hole_;
  }
  return holes;
}

int Garbage::remove(int most, Tick now) {
  const int removed = std::min(most, last_sent_ == now ? rows_ - rows_last_sent_ : rows_);
  rows_ -= removed;
  return removed;
}

}  // namespace gridstep::blocks
