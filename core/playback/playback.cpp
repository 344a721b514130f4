#include "core/playback/playback.hpp"

#include <algorithm>

namespace gridstep {

const Frame* Playback::next(Tick limit, const Budget& budget) {
  for (;;) {
    paused_ = budget.spent();
    const std::optional<Tick> stop = paused_ ? std::nullopt : feed_.next_stop(simulation_);
    if (!stop) return nullptr;

    if (simulation_.result() || *stop <= simulation_.tick()) {
      feed_.take(simulation_);
    } else if (limit <= simulation_.tick()) {
      return nullptr;
    } else {
      // One tick at a time, since ticks can take long without making a frame.
      const Tick last = std::min({*stop, limit, simulation_.next_due()});
      if (const Frame* frame = simulation_.advance(last)) return frame;
    }
  }
}

bool Playback::skip_to(Tick limit, const Budget& budget) {
  while (next(limit, budget)) {
  }
  return !paused_;
}

}  // namespace gridstep
