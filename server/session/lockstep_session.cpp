#include "server/session/lockstep_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gridstep::server {
namespace {

// A slice ends at either. Its size bounds what waits for a client, and its time what a tick waits.
constexpr std::size_t slice_bytes = std::size_t{32} << 10U;
constexpr std::chrono::microseconds slice_time(500);

}  // namespace

LockstepSession::LockstepSession(SessionParts parts, const Services& services, RunClock& clock)
    : Session(std::move(parts), services),
      clock_(clock),
      awaited_(static_cast<std::size_t>(seat_count())) {}

void LockstepSession::run() {
  if (deadline_ != never) time_out_laggards();
  if (can_run() && !audience().any_seat_congested()) run_slice();
  answer_steps();
  finish_if_ended();
  if (can_run()) return;

  waiting_calls_.clear();
  const auto waits = [](const std::multiset<Tick>& awaited) { return !awaited.empty(); };
  if (turn_timeout() == 0 || !full() || std::ranges::none_of(awaited_, waits)) {
    deadline_ = never;
  } else if (deadline_ == never) {
    deadline_ = clock_.now() + turn_timeout();
  }
}

Tick LockstepSession::next_wake() const {
  if (!can_run()) return deadline_;
  return audience().any_seat_congested() ? clock_.now() + 1 : at_once;
}

Tick LockstepSession::command_tick(Seat number) const {
  return std::max(seat(number).allowed, simulation().tick()) + 1;
}

void LockstepSession::step(Seat number, proto::Step request, const CallPtr& call) {
  const Tick allowed = command_tick(number) - 1;
  std::multiset<Tick>& awaited = awaited_.at(static_cast<std::size_t>(number));
  check_queue(awaited.size());

  if (!request.until) {
    if (seat_count() > 1) {
      throw proto::Refusal(proto::ErrorCode::not_allowed,
                           "until \"settled\" is for sessions with one seat; name a tick");
    }
    settling_ = {allowed + 1, allowed + max_reach};
  } else if (*request.until > allowed + max_reach) {
    throw proto::Refusal(proto::ErrorCode::bad_message,
                         fmt::format("until must be at most {}: {} ticks past this seat's last",
                                     allowed + max_reach, max_reach));
  } else {
    awaited.insert(*request.until);
    if (*request.until > allowed) log().allow(number, seat(number).allowed = *request.until);
  }
  waiting_calls_.push_back(call);
  run();
}

void LockstepSession::secure() {
  log().check(simulation());
}

void LockstepSession::seat_left(Seat number) {
  awaited_.at(static_cast<std::size_t>(number)).clear();
  settling_.reset();
}

Tick LockstepSession::allowed_by_all() const {
  Tick lowest = never;
  bool anyone_plays = false;
  for (Seat number = 0; number < seat_count(); ++number) {
    if (seat(number).resigned) continue;
    lowest = std::min(lowest, seat(number).allowed);
    anyone_plays = anyone_plays || simulation().world().playing(number);
  }
  return anyone_plays ? lowest : never;
}

// A slice stops at each tick that a step asked for, so that `stepped` comes between the right
// frames.
Tick LockstepSession::next_stop() const {
  Tick stop = allowed_by_all();
  if (settling_) stop = simulation().tick() < settling_->first ? settling_->first : settling_->last;
  for (const std::multiset<Tick>& awaited : awaited_) {
    const auto ahead = awaited.upper_bound(simulation().tick());
    if (ahead != awaited.end()) stop = std::min(stop, *ahead);
  }
  return stop;
}

bool LockstepSession::has_settled() const {
  const Tick now = simulation().tick();
  return settling_ && now >= settling_->first && (simulation().settled() || now == settling_->last);
}

// Nobody can step for a seat, so here the only way past it is for it to resign.
void LockstepSession::time_out_laggards() {
  if (can_run()) deadline_ = never;
  if (clock_.now() < deadline_) return;
  deadline_ = never;
  for (Seat number = 0; number < seat_count(); ++number) {
    if (seat(number).resigned || seat(number).allowed > simulation().tick()) continue;
    record(number, {.kind = CommandKind::resign});
  }
}

void LockstepSession::run_slice() {
  std::vector<Message> frames;
  const Instant end = clock_.instant() + slice_time;
  for (std::size_t bytes = 0; bytes < slice_bytes && can_run() && !has_settled();) {
    const Tick stop = std::min(next_stop(), simulation().next_due());
    if (const Frame* frame = advance(stop)) {
      bytes += frames.emplace_back(message_of(*frame))->size();
    }
    const auto asked_for = [now = simulation().tick()](const auto& ticks) {
      return ticks.contains(now);
    };
    if (std::ranges::any_of(awaited_, asked_for) || clock_.instant() > end) break;
  }
  publish(frames);
}

void LockstepSession::answer_steps() {
  const Tick reached = ended() ? never : simulation().tick();
  for (Seat number = 0; std::multiset<Tick> & awaited : awaited_) {
    for (; !awaited.empty() && *awaited.begin() <= reached; awaited.erase(awaited.begin())) {
      answer(number);
    }
    ++number;
  }
  if (settling_ && (ended() || has_settled())) {
    settling_.reset();
    answer(0);
  }
}

void LockstepSession::answer(Seat number) {
  send(*audience().on_seat(number), proto::stepped_text(simulation().tick()));
}

}  // namespace gridstep::server
