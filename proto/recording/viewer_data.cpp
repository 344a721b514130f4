#include "proto/recording/viewer_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "proto/json/json.hpp"
#include "proto/recording/playback.hpp"
#include "proto/recording/verifier.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::proto {
namespace {

// Ticks can take time without making a frame, so the clock is read at least this often.
constexpr Tick slice = 600;

void append(std::string& list, std::string_view item) {
  if (!list.empty()) list += ',';
  list += item;
}

// A line of the file as a JSON value. Its own text may start with a byte order mark.
std::string_view as_value(std::string_view line) {
  return line.empty() ? "null" : line.substr(line.find('{'));
}

class Viewing {
 public:
  Viewing(std::string recording, const Catalog& catalog, ViewingLimits limits)
      : in_(std::move(recording)),
        catalog_(catalog),
        limits_(limits),
        deadline_(std::chrono::steady_clock::now() + limits.time) {}

  std::string run() && {
    json_ = "{";
    add_commands();
    add_frames();
    // This runs no further than `add_frames` has, so the limits bound it too.
    if (const auto difference = verify(rewound(), catalog_).difference) add_difference(*difference);
    json_ += '}';
    return std::move(json_);
  }

 private:
  std::istream& rewound() {
    in_.clear();
    return in_.seekg(0);
  }

  void add_commands() {
    RecordingReader reader(rewound(), catalog_);
    std::string commands;
    while (const std::optional<RecordingLine> line = reader.next()) {
      std::visit([this](const auto& any) { last_tick_ = std::max(last_tick_, any.tick); }, *line);
      if (const auto* command = std::get_if<Command>(&*line)) {
        append(commands, command_line(*reader.header().game, *command));
      }
    }
    json_ += fmt::format(R"("header":{},"commands":[{}])", header_line(reader.header()), commands);
  }

  void add_frames() {
    RecordingReader reader(rewound(), catalog_);
    Playback playback(reader);
    const Simulation& simulation = playback.simulation();
    json_ += fmt::format(R"(,"snapshot":{},"frames":[)", snapshot_text(simulation.snapshot()));
    const char* comma = "";
    for (Tick limit = slice;; limit += slice) {
      while (const Frame* frame = playback.next(limit > last_tick_ ? never : limit)) {
        json_ += std::exchange(comma, ",");
        json_ += frame_text(*frame);
        keep_to_limits(frame->tick);
      }
      if (limit > last_tick_) break;
      keep_to_limits(limit);
    }
    json_ += fmt::format(R"(],"end":{},"cut":{},"fault":{})", end_line(end_of(simulation)),
                         playback.cut(), proto::quoted(simulation.fault()));
  }

  void add_difference(const Difference& difference) {
    RecordingReader reader(rewound(), catalog_);
    std::string frames;
    while (const std::optional<RecordingLine> line = reader.next()) {
      const auto* frame = std::get_if<FrameLine>(&*line);
      if (frame && frame->tick >= difference.tick) append(frames, as_value(frame->text));
    }
    json_ += fmt::format(R"(,"difference":{{"tick":{},"line":{},"what":{},"recorded":{},)"
                         R"("actual":{},"input":{},"frames":[{}]}})",
                         difference.tick, difference.line, proto::quoted(difference.what),
                         as_value(difference.recorded), as_value(difference.actual),
                         as_value(difference.input), frames);
  }

  void keep_to_limits(Tick tick) const {
    if (json_.size() > limits_.bytes) {
      throw TooLongToView(
          fmt::format("by tick {}, its frames are more than the {} bytes that the viewer takes",
                      tick, limits_.bytes));
    }
    if (std::chrono::steady_clock::now() >= deadline_) {
      throw TooLongToView(fmt::format("by tick {}, it has run for the {} s that the viewer allows",
                                      tick, limits_.time.count()));
    }
  }

  std::istringstream in_;
  const Catalog& catalog_;
  ViewingLimits limits_;
  std::chrono::steady_clock::time_point deadline_;
  Tick last_tick_ = 0;
  std::string json_;
};

}  // namespace

std::string run_for_viewer(std::string recording, const Catalog& catalog, ViewingLimits limits) {
  return Viewing(std::move(recording), catalog, limits).run();
}

}  // namespace gridstep::proto
