#include "proto/recording/viewer_data.hpp"

#include <fmt/format.h>

#include <utility>

#include "proto/json/json.hpp"
#include "proto/wire/frame_text.hpp"
#include "proto/wire/refusal.hpp"

namespace gridstep::proto {
namespace {

// A line of the file as a JSON value. Its own text may start with a byte order mark.
std::string_view as_value(std::string_view line) {
  return line.empty() ? "null" : line.substr(line.find('{'));
}

}  // namespace

ViewerData::ViewerData(std::string recording, const Catalog& catalog, UploadLimits limits)
    : in_(with_few_values(std::move(recording), limits)),
      catalog_(catalog),
      limits_(limits),
      replay_(in_, catalog, [this](const Command& command) { add_command(command); }) {
  const Simulation& simulation = replay_.simulation();
  truth_.object.json("header", header_line(header()));
  truth_.object.json("snapshot", snapshot_text(simulation.snapshot()));
  if (!simulation.keeps_secrets()) return;
  for (const Viewer viewer : viewers_of(header().seats)) {
    ObjectText& view = views_.emplace_back().object;
    view.json("seat", viewer ? std::to_string(*viewer) : "null");
    view.json("snapshot", snapshot_text(simulation.snapshot_for(viewer)));
  }
}

std::optional<std::string> ViewerData::run(const Budget& budget) {
  if (!verifier_ && !add_frames(budget)) return std::nullopt;
  if (!recorded_ && !add_difference(budget)) return std::nullopt;
  if (recorded_ && !add_recorded_frames(budget)) return std::nullopt;
  return truth_.object.finish();
}

std::istream& ViewerData::rewound() {
  in_.clear();
  return in_.seekg(0);
}

void ViewerData::add_command(const Command& command) {
  inputs_.count(command, replay_.simulation());
  append(commands_, command_line(*header().game, command), command.tick);
}

bool ViewerData::add_frames(const Budget& budget) {
  while (const Frame* frame = replay_.next(never, budget)) {
    append(truth_.frames, frame_text(*frame), frame->tick);
    if (!views_.empty()) add_to_views(*frame);
  }
  if (replay_.paused()) return false;
  const Simulation& simulation = replay_.simulation();
  ObjectText& answer = truth_.with_frames();
  answer.json("commands", commands_.finish()).json("end", end_line(end_of(simulation)));
  answer.flag("cut", replay_.cut()).text("fault", simulation.fault());
  if (!views_.empty()) {
    ListText views;
    for (View& view : std::exchange(views_, {})) views.add(view.with_frames().finish());
    answer.json("views", views.finish());
  }
  verifier_.emplace(rewound(), catalog_);
  return true;
}

void ViewerData::add_to_views(const Frame& frame) {
  for (auto view = views_.begin(); const Viewer viewer : viewers_of(header().seats)) {
    if (const Frame* seen = replay_.simulation().frame_for(viewer, frame))
      append(view->frames, frame_text(*seen), frame.tick);
    ++view;
  }
}

bool ViewerData::add_difference(const Budget& budget) {
  const std::optional<Verification> found = verifier_->run(budget);
  if (!found || !found->difference) return found.has_value();
  const Difference& difference = *found->difference;
  difference_.object.number("tick", difference.tick)
      .number("line", static_cast<std::int64_t>(difference.line))
      .text("what", difference.what)
      .json("recorded", as_value(difference.recorded))
      .json("actual", as_value(difference.actual))
      .json("input", as_value(difference.input));
  differs_from_ = difference.tick;
  recorded_.emplace(rewound(), catalog_);
  return true;
}

bool ViewerData::add_recorded_frames(const Budget& budget) {
  while (const std::optional<RecordingLine> line = recorded_->next()) {
    const auto* frame = std::get_if<FrameLine>(&*line);
    // The file's size bounds these.
    if (frame && frame->tick >= differs_from_) difference_.frames.add(as_value(frame->text));
    if (budget.spent()) return false;
  }
  truth_.object.json("difference", difference_.with_frames().finish());
  return true;
}

void ViewerData::append(ListText& list, std::string_view item, Tick tick) const {
  list.add(item);
  std::size_t bytes = truth_.frames.bytes() + commands_.bytes();
  for (const View& view : views_) bytes += view.frames.bytes();
  if (bytes <= limits_.viewer_bytes) return;
  throw Refusal::too_large(
      fmt::format("the recording is too long: by tick {}, its frames are more than the {} bytes "
                  "that the viewer takes",
                  tick, limits_.viewer_bytes));
}

}  // namespace gridstep::proto
