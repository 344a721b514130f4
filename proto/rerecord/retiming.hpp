#pragma once

#include <optional>

#include "proto/rerecord/recorded_play.hpp"

namespace gridstep::proto {

/// When a recording's commands are fed to the rules of today.
enum class Timing {
  as_recorded,
  /// Each after its recorded pause, but not before every move counter is zero.
  when_settled,
  /// Each at the same point of the play as before, even in the middle of a turn. This keeps what
  /// depends on holding: a cancel, a full hold, a repeat. It needs the whole history.
  at_milestones,
};

/// A recording's commands, played again.
struct RetimedPlay {
  /// It lacks the commands that would follow the end.
  Scenario scenario;
  PlayHistory history;
  Values stats;
  std::optional<Result> result;
};

/// `wanted` is the recorded scenario, in the version of the rules that is to play it. The play goes
/// on past its last tick where it has yet to end or to settle as it did. Throws a `ConfigError`.
RetimedPlay retime_play(const Recorded& recorded, const Scenario& wanted, Timing timing);

}  // namespace gridstep::proto
