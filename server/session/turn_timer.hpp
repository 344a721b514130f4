#pragma once

#include <algorithm>
#include <utility>

#include "gridstep/simulation.hpp"

namespace gridstep::server {

/// Times how long a seat has been free to take its turn.
class TurnTimer {
 public:
  /// A `timeout` of 0 is none.
  TurnTimer(Tick timeout, Tick now) : timeout_(timeout), since_(now) {}

  /// A rejected input buys no time.
  void note(const Frame& frame) {
    const bool played = std::ranges::find(frame.inputs, Status::applied, &InputStatus::status) !=
                        frame.inputs.end();
    const bool came_to_rest = std::exchange(busy_, frame.busy) > 0 && frame.busy == 0;
    if (played || came_to_rest || frame.stats.find("turn")) since_ = frame.tick;
  }

  /// The tick in which the turn passes, or `never` while nobody waits for it.
  Tick deadline(const Simulation& simulation) const {
    const World& world = simulation.world();
    int playing = 0;
    for (Seat seat = 0; timeout_ > 0 && seat < world.seats(); ++seat) {
      if (world.playing(seat)) ++playing;
    }
    if (playing < 2 || world.ended() || world.busy(world.board_of(world.turn())) > 0) return never;
    return std::max(since_ + timeout_, simulation.tick() + 1);
  }

 private:
  Tick timeout_;
  Tick since_;
  int busy_ = 0;
};

}  // namespace gridstep::server
