#pragma once

#include <algorithm>

#include "stack/tables.hpp"

// What changes in every tick is kept as a line through time, so that nothing has to run each tick.

namespace gridstep::stack {

/// How far the next row has come up.
struct Rise {
  int offset = 0;
  /// When it was at `offset`.
  Tick tick = 0;
  int rate = 0;

  int at(Tick now) const {
    return static_cast<int>(std::min<Tick>(offset + rate * (now - tick), whole_row));
  }
  /// When the row is all the way up.
  Tick complete() const {
    return rate == 0 ? never : tick + (whole_row - offset + rate - 1) / rate;
  }
  void set_rate(Tick now, int new_rate) {
    if (new_rate != rate) *this = {at(now), now, new_rate};
  }
};

/// The time that a stack may still spend against the top.
class Grace {
 public:
  explicit Grace(Tick ticks) : full_(ticks), left_(ticks) {}

  /// When it runs out; `never` while it doesn't run.
  Tick deadline() const { return deadline_; }

  void run(Tick now) {
    if (deadline_ == never) deadline_ = now + left_;
  }
  void pause(Tick now) {
    if (deadline_ != never) left_ = deadline_ - now;
    deadline_ = never;
  }
  void refill() { *this = Grace(full_); }

 private:
  Tick full_;
  Tick left_;
  Tick deadline_ = never;
};

}  // namespace gridstep::stack
