#pragma once

#include <vector>

#include "gridstep/simulation.hpp"

namespace gridstep {

struct Play {
  std::vector<Command> commands;
  std::vector<Frame> frames;
  Tick last_tick = 0;
};

/// Plays until the session ends, resigning for all after `ticks`, and audits every frame. The seats
/// send good, legal and outdated actions at any time, in bursts, repeating, and cancelled.
Play play_randomly(const Header& header, Tick ticks);

}  // namespace gridstep
