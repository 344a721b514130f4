#include "server/session/realtime_session.hpp"

#include <algorithm>

namespace gridstep::server {

void RealtimeSession::run() {
  catch_up();
  if (!offset_ && !ended() && full() && audience().any_seat()) {
    const Tick now = clock_.now();
    offset_ = now - simulation().tick();
    log().start(simulation().tick(), clock_.run(), now);
  }
  finish_if_ended();
}

Tick RealtimeSession::next_wake() const {
  if (!offset_) return never;
  if (!audience().any_seat()) return *offset_ + simulation().tick() + 1;
  return *offset_ + std::min(simulation().next_due(), turn_timer_.deadline(simulation()));
}

void RealtimeSession::step(Seat /*seat*/, proto::Step /*request*/, const CallPtr& /*call*/) {
  throw proto::Refusal(proto::ErrorCode::not_allowed, "step is for the lockstep clock only");
}

// An input may cost a pass over the boards, and a tick can't be interrupted. So the larger they
// are, the fewer commands a tick takes, and the rest are read in the ticks after it.
void RealtimeSession::took_command(const CallPtr& call) {
  if (offset_ && simulation().queued_commands() * simulation().cells() >= limits().cells_per_tick) {
    waiting_calls_.push_back(call);
  }
}

void RealtimeSession::secure() {
  log().depend_on(clock_.cover());
}

void RealtimeSession::catch_up() {
  if (!offset_) return;
  const Tick before = simulation().tick();
  const Tick now = clock_.now() - *offset_;
  if (now == before) return;

  waiting_calls_.clear();
  const std::vector<Message> frames = run_to(now);
  if (!frames.empty()) log().check_now_and_then(simulation());
  publish(frames);

  // The clock stops a tick after the last seat has left, so that its last commands have run.
  if (!ended() && audience().any_seat()) return;
  offset_.reset();
  if (ended()) {
    finish_if_ended();
  } else {
    log().check(simulation());
    log().pause(now);
  }
}

std::vector<Message> RealtimeSession::run_to(Tick last) {
  std::vector<Message> frames;
  while (simulation().tick() < last && !ended()) {
    Tick stop = std::min(last, turn_timer_.deadline(simulation()) - 1);
    if (stop == simulation().tick()) {
      record(simulation().world().turn(), {.kind = CommandKind::timeout});
      ++stop;
    }
    if (const Frame* frame = advance(stop)) {
      turn_timer_.note(*frame);
      frames.push_back(message_of(*frame));
    }
  }
  return frames;
}

}  // namespace gridstep::server
