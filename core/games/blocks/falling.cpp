#include "blocks/falling.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::blocks {

// A row takes (0.8 - 0.007 * (level - 1)) ^ (level - 1) seconds; rounded up, to 20 rows a tick.
std::int64_t gravity_at(int level) {
  constexpr std::array gravities{1093,   1378,   1769,   2311,   3076,   4169,  5759,
                                 8107,   11635,  17027,  25416,  38709,  60169, 95484,
                                 154743, 256187, 433425, 749597, 1310720};
  return gravities.at(std::min(static_cast<std::size_t>(level), gravities.size()) - 1);
}

Falling::Falling(const Well& well, const Config& config, int level, const Pose& pose, Tick now)
    : well_(&well),
      config_(&config),
      gravity_(gravity_at(level)),
      last_{pose},
      landing_(well.landing(pose)),
      pulled_at_(now) {
  arrive(now);
}

Tick Falling::deadline() const {
  if (resting()) return lock_at_;
  return pulled_at_ + (whole_row - pulled_ + gravity_ - 1) / gravity_;
}

void Falling::fall(Tick now) {
  const Tick elapsed = now - std::exchange(pulled_at_, now);
  if (resting()) return;
  pulled_ += gravity_ * elapsed;
  const auto rows = static_cast<int>(pulled_ / whole_row);
  pulled_ %= whole_row;
  drop(rows, now);
}

void Falling::press(Key key, Tick now) {
  if (key == Key::soft_drop) {
    pulled_ = 0;
    drop(1, now);
    return;
  }
  if (key != Key::hard_drop) {
    steer(*well_->step(pose(), key), now);
    if (resets_ < config_->lock_resets || landing_.bottom() > lowest_row_) return;
  }
  drop(well_->size().height, now);
  lock_at_ = now;
}

void Falling::drop(int rows, Tick now) {
  if (rows == 0 || resting()) return;
  last_ = {pose().shifted({0, std::min(rows, landing_.box.y - pose().box.y)})};
  arrive(now);
}

void Falling::steer(const Step& step, Tick now) {
  if (has_rested_) ++resets_;
  last_ = step;
  landing_ = well_->landing(pose());
  arrive(now);
}

void Falling::arrive(Tick now) {
  if (const int bottom = pose().bottom(); bottom > lowest_row_) {
    lowest_row_ = bottom;
    has_rested_ = false;
    resets_ = 0;
  }
  lock_at_ = never;
  if (!resting()) return;
  has_rested_ = true;
  pulled_ = 0;
  lock_at_ = now + config_->ticks.lock;
}

}  // namespace gridstep::blocks
