#include "proto/recording/upload_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "proto/wire/refusal.hpp"

namespace gridstep::proto {

// Counted without parsing: each value follows one of these three.
std::string with_few_values(std::string recording, const UploadLimits& limits) {
  const std::size_t most_in_a_line = limits.values_per_line;
  std::size_t number = 0;
  for (std::string_view rest = recording; rest.size() > most_in_a_line;) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    ++number;
    const auto leads_a_value = [](char c) { return c == ',' || c == '[' || c == '{'; };
    if (line.size() > most_in_a_line &&
        std::cmp_greater(std::ranges::count_if(line, leads_a_value), most_in_a_line)) {
      throw Refusal::too_large(
          fmt::format("line {} has more than the limit of {} values; send the lean form", number,
                      most_in_a_line));
    }
  }
  return recording;
}

void InputCounter::count(const Command& command, const Simulation& simulation) {
  if (command.kind != CommandKind::input) return;
  if (std::exchange(tick_, command.tick) != command.tick) inputs_in_that_tick_.clear();
  if (++inputs_in_that_tick_[command.seat] > limits_.inputs_per_tick) {
    throw Refusal::too_large(
        fmt::format("tick {} has more than the limit of {} inputs for each seat", command.tick,
                    limits_.inputs_per_tick));
  }
  std::size_t cells = 0;
  for (const auto& [seat, inputs] : inputs_in_that_tick_) cells += inputs * simulation.cells();
  if (cells > limits_.cells_per_tick) {
    throw Refusal::too_large(
        fmt::format("the inputs of tick {}, times the cells, are more than the limit of {}",
                    command.tick, limits_.cells_per_tick));
  }
}

}  // namespace gridstep::proto
