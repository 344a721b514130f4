#pragma once

#include <optional>
#include <vector>

#include "stack/clocks.hpp"
#include "stack/dealer.hpp"
#include "stack/field.hpp"
#include "stack/garbage_queue.hpp"

namespace gridstep::stack {

/// One seat's game: its field, the rise and the stop clock, its chain and its score.
/// It plays on the board that has the seat's number.
class Well {
 public:
  /// The config must outlive the well.
  Well(World& world, Seat seat, const Config& config, Dealer dealer);

  const Field& field() const { return field_; }
  const Survey& survey() const { return survey_; }
  bool touches_top() const { return survey_.top == 0; }
  bool topped_out(Tick now) const { return grace_.deadline() <= now; }
  bool raising() const { return raising_; }
  Tick last_swap() const { return last_swap_; }
  void check(const World& world) const;

  void swap(World& world, Cell left);
  void raise() { raising_ = true; }

  /// Does all that is due, once in a tick however often it is called.
  void advance(World& world);
  /// The slabs that this seat has sent since the last call.
  std::vector<Size> take_attack();
  void receive(World& world, const std::vector<Size>& slabs);
  /// After any of the above: sets the clocks' course, and returns the next tick with work to do.
  Tick plan(World& world);

 private:
  /// The stats that follow from the well's state.
  struct Gauges {
    int rise = 0;
    Tick rise_tick = 0;
    int rise_rate = 0;
    Tick stop_until = 0;
    Tick grace_until = 0;
    int speed = 0;
    int chain = 0;
    int garbage = 0;
    bool danger = false;

    friend bool operator==(const Gauges&, const Gauges&) = default;
  };

  int speed(Tick now) const;
  Tick next_speed_up(Tick now) const;
  bool halted(Tick now) const { return survey_.resolving() || stop_until_ > now; }
  bool may_shift(const World& world) const;

  void resolve(World& world);
  void reward(World& world, const Clear& clear);
  void end_chain();
  void shift(World& world);
  void set_course(Tick now);
  void publish(World& world);

  Seat seat_;
  const Config* config_;
  Dealer dealer_;
  Field field_;
  Survey survey_;
  GarbageQueue incoming_;

  Rise rise_;
  Grace grace_;
  Tick stop_until_ = 0;
  bool raising_ = false;
  Tick last_swap_ = 0;
  Tick due_ = never;

  /// 0 until the first link, which makes a chain of two.
  int chain_ = 0;
  std::vector<Size> attack_;
  std::optional<Gauges> published_;
};

}  // namespace gridstep::stack
