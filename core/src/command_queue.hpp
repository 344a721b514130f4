#pragma once

#include <span>
#include <vector>

#include "gridstep/simulation.hpp"

namespace gridstep {

/// The commands whose tick has not run, in the order in which they will be taken. A live session
/// has one or none, for which a `std::deque` would keep a kilobyte.
class CommandQueue {
 public:
  /// Within a tick, the order is seat by seat from seat `tick mod seats`.
  void add(Command command, int seats);
  Command take();
  void clear() { *this = {}; }

  std::span<const Command> waiting() const { return std::span(commands_).subspan(taken_); }
  Tick next_tick() const { return taken_ < commands_.size() ? commands_[taken_].tick : never; }

 private:
  std::vector<Command> commands_;
  std::size_t taken_ = 0;
};

}  // namespace gridstep
