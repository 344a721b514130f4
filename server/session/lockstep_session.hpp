#pragma once

#include <optional>
#include <set>
#include <vector>

#include "server/session/run_clock.hpp"
#include "server/session/session.hpp"

namespace gridstep::server {

/// Runs as fast as it can, up to the lowest tick that all seats have allowed. It does so in slices,
/// so that the other sessions on its thread stay on time.
class LockstepSession final : public Session {
 public:
  LockstepSession(SessionParts parts, const Services& services, RunClock& clock);

  void run() override;
  Tick next_wake() const override;

 private:
  /// A `step` until "settled": at least to `first`, and at most to `last`.
  struct Settling {
    Tick first = 0;
    Tick last = 0;
  };

  proto::Clock clock() const override { return proto::Clock::lockstep; }
  Tick command_tick(Seat number) const override;
  void step(Seat number, proto::Step request, const CallPtr& call) override;
  void secure() override;
  void seat_left(Seat number) override;

  Tick allowed_by_all() const;
  Tick next_stop() const;
  bool can_run() const { return !ended() && next_stop() > simulation().tick(); }
  bool has_settled() const;
  void time_out_laggards();
  void run_slice();
  void answer_steps();
  void answer(Seat number);

  RunClock& clock_;
  /// For each seat, the ticks that its unanswered steps asked for.
  std::vector<std::multiset<Tick>> awaited_;
  std::optional<Settling> settling_;
  /// With a turn timeout: the run clock's tick at which the seats that hold up the others are out.
  Tick deadline_ = never;
  /// Seats aren't read from while the ticks that they have allowed are being run.
  std::vector<CallPtr> waiting_calls_;
};

}  // namespace gridstep::server
