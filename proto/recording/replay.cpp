#include "proto/recording/replay.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::proto {

Replay::Replay(std::istream& in, const Catalog& catalog,
               std::function<void(const Command&)> on_command)
    : reader_(in, catalog), on_command_(std::move(on_command)) {}

std::optional<Tick> Replay::next_stop(const Simulation& simulation) {
  constexpr Tick longest_play_out = 60 * ticks_per_second;
  if (line_) return std::holds_alternative<Command>(*line_) ? tick_of(*line_) - 1 : 0;
  if (simulation.result()) return std::nullopt;

  const Tick last = std::max(last_command_tick_, last_line_tick_);
  if (simulation.tick() < last) return last;
  const bool should_end = end_ && end_->result;
  const bool stops_here = end_ && end_->tick == last;
  if (!should_end && (stops_here || simulation.settled())) return std::nullopt;
  if (simulation.tick() < last + longest_play_out) return last + longest_play_out;
  return std::nullopt;
}

void Replay::take(Simulation& simulation) {
  last_line_tick_ = tick_of(*line_);
  if (auto* end = std::get_if<EndLine>(&*line_)) end_ = std::move(*end);
  if (auto* command = std::get_if<Command>(&*line_)) {
    if (on_command_) on_command_(*command);
    last_command_tick_ = command->tick;
    if (!simulation.result()) simulation.submit(std::move(*command));
  }
  line_ = reader_.next();
}

}  // namespace gridstep::proto
