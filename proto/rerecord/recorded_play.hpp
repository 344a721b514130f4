#pragma once

#include <istream>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/playtest/scenario.hpp"
#include "proto/recording/reader.hpp"

namespace gridstep::proto {

/// What became of one input.
struct InputOutcome {
  /// Empty if it was applied.
  std::string rejection;
  /// More than 1 if it repeated.
  int plays = 0;

  friend bool operator==(const InputOutcome&, const InputOutcome&) = default;
};

/// The course of a session, as far as it must survive a change of the rules.
class PlayHistory {
 public:
  using InputKey = std::pair<Seat, Seq>;

  /// A tick in which an input was played or the last move counter returned to zero. A change of
  /// durations moves these, and keeps their order.
  struct Milestone {
    Tick tick = 0;
    bool at_rest = true;
  };

  /// A frame's events don't matter here.
  void add(const Frame& frame);

  const std::map<InputKey, InputOutcome>& outcomes() const { return outcomes_; }
  const std::vector<Milestone>& milestones() const { return milestones_; }
  /// The last values of those that have changed.
  const Values& stats() const { return stats_; }
  /// Whether every move counter was zero after the last frame.
  bool at_rest() const { return at_rest_; }

 private:
  std::map<InputKey, InputOutcome> outcomes_;
  std::vector<Milestone> milestones_;
  Values stats_;
  bool at_rest_ = true;
};

/// All that a recording tells, whether or not the rules still agree with it.
struct Recorded {
  /// Its last tick is that of the last line.
  Scenario scenario;
  std::optional<EndLine> end;
  /// Empty for a header and commands alone.
  std::optional<PlayHistory> history;
  /// A lean recording holds hashes only, so its history is found by running it. Where the rules no
  /// longer give those hashes, the history stops at the last one that they do.
  bool history_is_partial = false;
};

/// Throws `Unreadable`.
Recorded read_recorded(std::istream& in, const Catalog& catalog);

}  // namespace gridstep::proto
