#pragma once

#include "server/session/run_clock.hpp"
#include "server/session/session.hpp"
#include "server/session/turn_timer.hpp"

namespace gridstep::server {

/// 60 ticks a second, from when all seats are taken, while any of them is connected.
class RealtimeSession final : public Session {
 public:
  RealtimeSession(SessionParts parts, const Services& services, RunClock& clock)
      : Session(std::move(parts), services),
        clock_(clock),
        turn_timer_(about().pace == Pace::turns ? turn_timeout() : 0, simulation().tick()) {}

  void run() override;
  Tick next_wake() const override;

 private:
  proto::Clock clock() const override { return proto::Clock::realtime; }
  Tick command_tick(Seat /*seat*/) const override { return simulation().tick() + 1; }
  void step(Seat seat, proto::Step request, const CallPtr& call) override;
  void took_command(const CallPtr& call) override;
  void secure() override;
  void catch_up() override;

  std::vector<Message> run_to(Tick last);

  RunClock& clock_;
  TurnTimer turn_timer_;
  /// The run clock's tick less the session's, while the session's clock runs.
  std::optional<Tick> offset_;
  /// Their connections aren't read from until the next tick has run.
  std::vector<CallPtr> waiting_calls_;
};

}  // namespace gridstep::server
