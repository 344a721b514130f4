#include "server/session/realtime_session.hpp"

#include "proto/frame_text.hpp"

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
  return *offset_ + (audience().any_seat() ? simulation().next_due() : simulation().tick() + 1);
}

void RealtimeSession::step(Seat /*seat*/, proto::Step /*request*/, const CallPtr& /*call*/) {
  throw proto::Refusal(proto::ErrorCode::not_allowed, "step is for the lockstep clock only");
}

void RealtimeSession::secure() {
  log().depend_on(clock_.cover());
}

void RealtimeSession::catch_up() {
  if (!offset_) return;
  const Tick before = simulation().tick();
  const Tick now = clock_.now() - *offset_;
  if (now == before) return;

  std::vector<Message> frames;
  while (const Frame* frame = simulation().advance(now)) {
    frames.push_back(share(proto::frame_text(*frame)));
  }
  if (!frames.empty() && now >= log().last_check() + ticks_per_second) log().check(simulation());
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

}  // namespace gridstep::server
