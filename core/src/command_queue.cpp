#include "command_queue.hpp"

#include <algorithm>
#include <utility>

namespace gridstep {

void CommandQueue::add(Command command, int seats) {
  if (commands_.empty() || commands_.back().tick < command.tick) {
    commands_.push_back(std::move(command));
    return;
  }
  const auto order = [seats](const Command& c) {
    return std::pair(c.tick, (c.seat + seats - c.tick % seats) % seats);
  };
  const auto first = commands_.end() - std::ssize(waiting());
  const auto place = std::ranges::upper_bound(first, commands_.end(), order(command), {}, order);
  commands_.insert(place, std::move(command));
}

Command CommandQueue::take() {
  Command command = std::move(commands_[taken_++]);
  if (2 * taken_ < commands_.size()) return command;
  commands_.erase(commands_.begin(), commands_.end() - std::ssize(waiting()));
  taken_ = 0;
  // A rebuild submits a whole session's commands at once.
  constexpr std::size_t kept = 16;
  if (commands_.empty() && commands_.capacity() > kept) commands_.shrink_to_fit();
  return command;
}

}  // namespace gridstep
