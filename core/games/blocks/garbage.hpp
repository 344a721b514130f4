#pragma once

#include <vector>

#include "gridstep/random.hpp"
#include "gridstep/types.hpp"

namespace gridstep::blocks {

/// The rows that wait to enter a well. Those sent in this very tick can be neither cancelled nor
/// taken yet, so it makes no difference which seat's input is played first.
class Garbage {
 public:
  Garbage(int width, int hole_change, const Random& random);

  int waiting() const { return rows_; }
  void add(int rows, Tick now);
  /// Sets an attack off against the waiting rows, and returns what is left of it.
  int cancel(int attack, Tick now) { return attack - remove(attack, now); }
  /// The rows that enter now, as the column of each one's hole, top row first.
  std::vector<int> take(Tick now);

 private:
  int remove(int most, Tick now);

  int width_;
  int hole_change_;
  Random random_;
  int hole_;
  int rows_ = 0;
  Tick last_sent_ = 0;
  int rows_last_sent_ = 0;
};

}  // namespace gridstep::blocks
