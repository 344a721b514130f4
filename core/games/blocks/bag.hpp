#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "blocks/shapes.hpp"
#include "gridstep/random.hpp"

namespace gridstep::blocks {

/// The shapes to come: those of `queue`, then all seven in a shuffled order, again and again.
class Bag {
 public:
  /// Throws a `ConfigError` if `queue` holds anything but the letters of shapes.
  Bag(std::string_view queue, const Random& random);

  Shape next() const { return coming_.front(); }
  Shape take();
  /// The letters of the next shapes, seven at most.
  std::string preview(int count) const;

 private:
  void refill();

  Random random_;
  std::deque<Shape> coming_;
};

}  // namespace gridstep::blocks
