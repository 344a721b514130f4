#pragma once

#include <cstdint>

#include "blocks/well.hpp"

namespace gridstep::blocks {

/// Gravity is counted in these parts of a row, per tick.
inline constexpr std::int64_t whole_row = 65536;
std::int64_t gravity_at(int level);

/// The shape in play and its two clocks, gravity and the lock delay. Both are kept as deadlines,
/// so the ticks between them cost nothing.
class Falling {
 public:
  /// The well and the config must outlive it.
  Falling(const Well& well, const Config& config, int level, const Pose& pose, Tick now);

  const Pose& pose() const { return last_.pose; }
  const Pose& landing() const { return landing_; }
  Spin spin() const { return well_->spin(last_); }
  std::int64_t gravity() const { return gravity_; }
  bool locks(Tick now) const { return lock_at_ <= now; }
  /// The next tick in which it falls or locks by itself.
  Tick deadline() const;

  /// Lets gravity act up to this tick.
  void fall(Tick now);
  /// Plays a key that `Well::step` allows, once `fall` has reached this tick.
  void press(Key key, Tick now);

 private:
  bool resting() const { return pose() == landing_; }
  void drop(int rows, Tick now);
  void steer(const Step& step, Tick now);
  void arrive(Tick now);

  const Well* well_;
  const Config* config_;
  std::int64_t gravity_;
  Step last_;
  Pose landing_;

  /// How far gravity had pulled it toward the next row in tick `pulled_at_`.
  std::int64_t pulled_ = 0;
  Tick pulled_at_;

  Tick lock_at_ = never;
  int lowest_row_ = 0;
  /// Whether it has rested, and how often it was steered after that, since it reached that row.
  bool has_rested_ = false;
  int resets_ = 0;
};

}  // namespace gridstep::blocks
