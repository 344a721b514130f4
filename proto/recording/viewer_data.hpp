#pragma once

#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "proto/json/json_text.hpp"
#include "proto/recording/replay.hpp"
#include "proto/recording/upload_limits.hpp"
#include "proto/recording/verifier.hpp"

namespace gridstep::proto {

/// Runs a recording, and tells all that the replay viewer shows as one JSON object: the first
/// snapshot, every command and frame, each view, and the first difference if there is one.
/// Throws `Unreadable`, or a `Refusal` that names a limit.
class ViewerData {
 public:
  ViewerData(std::string recording, const Catalog& catalog, UploadLimits limits);

  const Header& header() const { return replay_.header(); }
  /// None if the budget is spent first.
  std::optional<std::string> run(const Budget& budget = {});

 private:
  /// An object whose member `frames` is still growing.
  struct View {
    ObjectText object;
    ListText frames;

    ObjectText& with_frames() { return object.json("frames", frames.finish()); }
  };

  std::istream& rewound();
  void add_command(const Command& command);
  /// Each of the three passes is false if the budget is spent first.
  bool add_frames(const Budget& budget);
  void add_to_views(const Frame& frame);
  bool add_difference(const Budget& budget);
  bool add_recorded_frames(const Budget& budget);
  void append(ListText& list, std::string_view item, Tick tick) const;

  std::istringstream in_;
  const Catalog& catalog_;
  UploadLimits limits_;
  /// The truth, which becomes the answer.
  View truth_;
  ListText commands_;
  /// As `viewers_of` lists them. None without secrets.
  std::vector<View> views_;
  View difference_;
  InputCounter inputs_{limits_};

  Replay replay_;
  std::optional<Verifier> verifier_;
  std::optional<RecordingReader> recorded_;
  Tick differs_from_ = never;
};

}  // namespace gridstep::proto
