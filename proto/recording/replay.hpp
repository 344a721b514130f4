#pragma once

#include <functional>
#include <optional>

#include "core/playback/playback.hpp"
#include "proto/recording/reader.hpp"

namespace gridstep::proto {

/// Runs a recording's commands again, paying no heed to what it says came of them. Throws
/// `Unreadable`.
///
/// It stops at the tick of the `end` line. It plays on for up to a minute where that can't be
/// right: until the session ends if the line has a result, else until all has settled.
class Replay final : private Feed {
 public:
  /// `on_command` is shown every command of the file, before its tick runs.
  Replay(std::istream& in, const Catalog& catalog,
         std::function<void(const Command&)> on_command = {});

  /// As `Playback` has them.
  const Frame* next(Tick limit = never, const Budget& budget = {}) {
    return playback_.next(limit, budget);
  }
  bool paused() const { return playback_.paused(); }
  const Simulation& simulation() const { return playback_.simulation(); }

  const Header& header() const { return reader_.header(); }
  /// Known once it is over.
  bool cut() const { return !end_; }

 private:
  std::optional<Tick> next_stop(const Simulation& simulation) override;
  void take(Simulation& simulation) override;

  RecordingReader reader_;
  std::function<void(const Command&)> on_command_;
  Playback playback_{reader_.start(), *this};
  std::optional<RecordingLine> line_ = reader_.next();
  std::optional<EndLine> end_;
  Tick last_command_tick_ = 0;
  Tick last_line_tick_ = 0;
};

}  // namespace gridstep::proto
