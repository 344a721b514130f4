#pragma once

#include <istream>
#include <map>
#include <optional>
#include <string>

#include "core/playback/playback.hpp"
#include "proto/recording/reader.hpp"

namespace gridstep::proto {

/// The first place where a session, run again, departs from its recording.
struct Difference {
  Tick tick = 0;
  /// The line of the file that shows it.
  std::int64_t line = 0;
  std::string what;
  /// A frame, check or end line each; empty where that side has none.
  std::string recorded;
  std::string actual;
  /// The line of the last input that had an outcome, if there is one.
  std::string input;
  /// The boards and stats as they actually are.
  std::string board;
  /// What the rules threw, if they did.
  std::string fault;
};

struct Verification {
  std::optional<Difference> difference;
  /// The file has no `end` line.
  bool cut = false;
  /// The number of its last line, if that stops in the middle and so was left out.
  std::optional<std::int64_t> torn_line;
  /// A file with neither checks nor frames counts as the start of a full recording.
  Form form = Form::full;
};

/// Holds a recording to what it says came of its commands. It reads to the end of the file even
/// after a difference. Throws `Unreadable`.
class Verifier final : private Feed {
 public:
  /// `on_command` is shown each before its tick runs, until there is a difference.
  Verifier(std::istream& in, const Catalog& catalog, OnCommand on_command = {})
      : reader_(in, catalog), on_command_(std::move(on_command)) {}

  const Header& header() const { return reader_.header(); }
  const Simulation& simulation() const { return simulation_; }
  Simulation release() && { return std::move(playback_).release(); }

  /// None if the budget is spent first.
  std::optional<Verification> run(const Budget& budget = {});

 private:
  struct Outcome {
    Tick tick = 0;
    Command input;
  };

  std::optional<Tick> next_stop(const Simulation& simulation) override;
  void take(Simulation& simulation) override;

  void see(const Frame& frame);
  void note_outcomes(const Frame& frame);
  void compare(const FrameLine& recorded);
  void compare(const CheckLine& recorded);
  void compare(const EndLine& recorded);
  Difference describe(Tick tick, std::string what, std::string recorded, std::string actual) const;
  [[noreturn]] void refuse_order(Tick tick) const;

  RecordingReader reader_;
  OnCommand on_command_;
  Playback playback_{reader_.start(), *this};
  const Simulation& simulation_ = playback_.simulation();
  std::optional<RecordingLine> line_;
  /// The frame that was made in the tick of the frame line at hand.
  std::string actual_frame_;

  std::optional<Difference> difference_;
  /// A frame that the file lacks is a difference in the full form, and until the file's first frame
  /// it isn't known which form that is.
  std::optional<Difference> first_unrecorded_;
  std::map<std::pair<Seat, Seq>, Command> open_inputs_;
  Outcome last_applied_;
  Outcome last_rejected_;
  Tick last_command_tick_ = 0;
  Tick agreed_ = 0;
  bool has_frames_ = false;
  bool has_checks_ = false;
  bool has_end_ = false;
};

inline Verification verify(std::istream& in, const Catalog& catalog) {
  return *Verifier(in, catalog).run();
}

}  // namespace gridstep::proto
