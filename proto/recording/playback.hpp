#pragma once

#include <optional>

#include "proto/recording/reader.hpp"

namespace gridstep::proto {

/// Runs a recording's commands again, paying no heed to what it says came of them.
///
/// It stops at the tick of the `end` line. It plays on for up to a minute where that can't be
/// right: until the session ends if the line has a result, else until all has settled.
class Playback {
 public:
  explicit Playback(RecordingReader& reader);

  /// The next frame up to `limit`, or null.
  const Frame* next(Tick limit = never);

  const Simulation& simulation() const { return simulation_; }
  /// Known once `next()` has returned null.
  bool cut() const { return !end_; }

 private:
  void read_ahead();
  const Frame* play_out(Tick limit);

  RecordingReader& reader_;
  Simulation simulation_;
  std::optional<Command> upcoming_;
  std::optional<EndLine> end_;
  Tick last_command_tick_ = 0;
  Tick last_recorded_tick_ = 0;
};

}  // namespace gridstep::proto
