#pragma once

#include <functional>
#include <optional>

#include "proto/recording_reader.hpp"

namespace gridstep::proto {

/// Runs a recording's commands again, paying no heed to what it says came of them.
///
/// It stops at the tick of the `end` line. It plays on for up to a minute where that can't be
/// right: until the session ends if the line has a result, else until all has settled.
class Playback {
 public:
  using CommandSink = std::function<void(const Command&)>;

  /// `on_command` hears of each command before the frame of its tick.
  explicit Playback(RecordingReader& reader, CommandSink on_command = {});

  /// The next frame up to `limit`, or null.
  const Frame* next(Tick limit = never);

  const Simulation& simulation() const { return simulation_; }
  /// These two are known once `next()` has returned null.
  bool cut() const { return !end_; }
  std::int64_t commands_after_the_end() const { return commands_after_the_end_; }

 private:
  void read_ahead();
  const Frame* play_out(Tick limit);

  RecordingReader& reader_;
  CommandSink on_command_;
  Simulation simulation_;
  std::optional<Command> upcoming_;
  std::optional<EndLine> end_;
  Tick last_command_tick_ = 0;
  Tick last_recorded_tick_ = 0;
  std::int64_t commands_after_the_end_ = 0;
};

}  // namespace gridstep::proto
