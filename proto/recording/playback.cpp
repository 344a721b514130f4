#include "proto/recording/playback.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::proto {
namespace {

constexpr Tick longest_play_out = 60 * ticks_per_second;

}  // namespace

Playback::Playback(RecordingReader& reader) : reader_(reader), simulation_(reader.start()) {
  read_ahead();
}

const Frame* Playback::next(Tick limit) {
  for (; upcoming_; read_ahead()) {
    if (const Frame* frame = simulation_.advance(std::min(limit, upcoming_->tick - 1)))
      return frame;
    if (simulation_.result()) continue;
    if (limit < upcoming_->tick) return nullptr;
    last_command_tick_ = upcoming_->tick;
    simulation_.submit(std::move(*upcoming_));
  }
  return play_out(limit);
}

void Playback::read_ahead() {
  upcoming_.reset();
  while (std::optional<RecordingLine> line = reader_.next()) {
    std::visit([this](const auto& any) { last_recorded_tick_ = any.tick; }, *line);
    if (auto* command = std::get_if<Command>(&*line)) {
      upcoming_ = std::move(*command);
      return;
    }
    if (auto* end = std::get_if<EndLine>(&*line)) end_ = std::move(*end);
  }
}

const Frame* Playback::play_out(Tick limit) {
  const Tick last = std::max(last_command_tick_, last_recorded_tick_);
  if (const Frame* frame = simulation_.advance(std::min(limit, last))) return frame;

  const bool should_end = end_ && end_->result;
  const bool stops_here = end_ && end_->tick == last;
  if (!should_end && (stops_here || simulation_.settled())) return nullptr;
  return simulation_.advance(std::min(limit, last + longest_play_out));
}

}  // namespace gridstep::proto
