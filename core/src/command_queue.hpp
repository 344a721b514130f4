#pragma once

#include <map>
#include <utility>
#include <vector>

#include "gridstep/simulation.hpp"

namespace gridstep {

/// The commands whose tick has not run, in the order in which they will be taken: within a tick,
/// seat by seat from seat `tick mod seats`, and each seat's as they were added.
class CommandQueue {
 public:
  void add(Command command, int seats) {
    const Tick tick = command.tick;
    commands_.emplace(std::pair(tick, (command.seat + seats - tick % seats) % seats),
                      std::move(command));
  }
  Command take() { return std::move(commands_.extract(commands_.begin()).mapped()); }

  /// Takes out the inputs of this tick that a later `cancel` of their seat withdraws.
  std::vector<Command> take_withdrawn(Tick tick) {
    std::vector<Command> withdrawn;
    auto first = commands_.begin();
    for (auto next = first; next != commands_.end() && next->second.tick == tick; ++next) {
      if (first->second.seat != next->second.seat) first = next;
      while (next->second.withdraws && first != next) {
        const auto earlier = first++;
        if (earlier->second.kind == CommandKind::input)
          withdrawn.push_back(std::move(commands_.extract(earlier).mapped()));
      }
    }
    return withdrawn;
  }
  const auto& waiting() const { return commands_; }
  Tick next_tick() const { return commands_.empty() ? never : commands_.begin()->second.tick; }

 private:
  std::multimap<std::pair<Tick, Tick>, Command> commands_;
};

}  // namespace gridstep
