#pragma once

#include <functional>
#include <string>
#include <utility>

#include "gridstep/simulation.hpp"
#include "server/tools/load/measurements.hpp"

namespace gridstep::load {

struct Plan {
  std::string url;
  int sessions = 100;
  /// For each session.
  int spectators = 0;
  double warm_up_seconds = 3;
  double seconds = 10;
  /// The least and the most that a player waits before a move, in milliseconds.
  std::pair<int, int> think{200, 600};
  /// Nobody moves.
  bool idle = false;
  bool ahead = false;
};

/// Connects, warms up, calls `on_measuring` and measures, all on this thread. `on_done` is called
/// while the connections are still open. Each session gets the header's seed and its own number.
void run_swarm(const Plan& plan, const Header& header, const std::function<void()>& on_measuring,
               const std::function<void(Tally&)>& on_done);

}  // namespace gridstep::load
