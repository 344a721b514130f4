#pragma once

#include <map>
#include <string>

#include "gridstep/simulation.hpp"

// For a recording that comes from a stranger. A few lines can describe days of play, so the file's
// size alone bounds nothing. Whatever is past a limit throws a `Refusal` that names it.
namespace gridstep::proto {

struct UploadLimits {
  /// Of the viewer's answer.
  std::size_t viewer_bytes = 0;
  /// A tick can't be interrupted. This is for each seat.
  std::size_t inputs_per_tick = 0;
  /// The inputs of all seats in a tick, times the cells.
  std::size_t cells_per_tick = 0;
  /// A parsed value takes about 100 bytes, however short its text is.
  std::size_t values_per_line = 0;
};

/// Gives the recording back.
std::string with_few_values(std::string recording, const UploadLimits& limits);

class InputCounter {
 public:
  explicit InputCounter(const UploadLimits& limits) : limits_(limits) {}

  /// For each command, in tick order.
  void count(const Command& command, const Simulation& simulation);

 private:
  UploadLimits limits_;
  Tick tick_ = 0;
  /// By seat.
  std::map<Seat, std::size_t> inputs_in_that_tick_;
};

}  // namespace gridstep::proto
