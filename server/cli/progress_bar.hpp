#pragma once

#include <chrono>
#include <cstdint>

namespace gridstep::cli {

/// A line on standard error, if that is a terminal. It is gone with this object.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// `done` runs from 0 to 1. Call it from one thread at a time, as often as you like.
  void show(double done, std::int64_t sessions);

 private:
  bool visible_;
  std::chrono::steady_clock::time_point next_drawing_;
};

}  // namespace gridstep::cli
