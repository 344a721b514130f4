#pragma once

#include <string>
#include <vector>

#include "proto/rerecord/recorded_play.hpp"

namespace gridstep::proto {

/// What a recording would become, and what that would do to it. Each text is one line.
struct Rerecording {
  Scenario scenario;
  /// Changes that would make it a record of another play: in an input's outcome or in the reason
  /// for the end.
  std::vector<std::string> objections;
  /// Other changes that its owner should know of.
  std::vector<std::string> remarks;
};

/// Plays a recording's commands under `rules`, a version of its game. With `retime`, they may move
/// to other ticks, so that a change of timing alone keeps the play. Throws `Unreadable`.
Rerecording rerecord(const Recorded& recorded, const GameType& rules, bool retime);

}  // namespace gridstep::proto
