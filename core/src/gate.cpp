#include "gate.hpp"

#include <algorithm>
#include <utility>

namespace gridstep {
namespace {

bool overlap(const Scope& earlier, const Scope& later) {
  if (earlier.whole_board) return !later.cells.empty();
  return earlier.layer == later.layer &&
         std::ranges::find_first_of(earlier.cells, later.cells) != earlier.cells.end();
}

}  // namespace

void Gate::admit(Command input) {
  stop_repeating(input.seat);
  state_.seat(input.seat).held.push_back(std::move(input));
}

void Gate::report_waiting(Seat seat, Seq seq) {
  std::vector<Command>& held = state_.seat(seat).held;
  if (held.empty() || held.back().seq != seq) return;
  if (held.size() <= max_held_inputs) {
    state_.frame.inputs.push_back({seat, seq, Status::held});
  } else {
    held.pop_back();
    state_.frame.inputs.push_back({seat, seq, Status::rejected, "hold_full"});
  }
}

bool Gate::release() {
  for (int n = 0; n < state_.seat_count; ++n) {
    std::vector<Command>& held = state_.seat(nth_seat(n)).held;
    for (auto input = held.begin(); input != held.end(); ++input) {
      const Verdict verdict = judge(*input, {held.begin(), input});
      if (verdict.kind == Verdict::Kind::wait) continue;
      Command released = std::move(*input);
      held.erase(input);
      carry_out(std::move(released), verdict, false);
      return true;
    }
  }
  return false;
}

bool Gate::repeat() {
  for (int n = 0; n < state_.seat_count; ++n) {
    SeatState& seat = state_.seat(nth_seat(n));
    if (!seat.repeating || seat.last_played == state_.now) continue;
    if (rejects_out_of_turn_ && !state_.has_turn(nth_seat(n))) continue;
    const Verdict verdict = judge(*seat.repeating, seat.held);
    if (verdict.kind == Verdict::Kind::wait) continue;
    carry_out(*std::exchange(seat.repeating, std::nullopt), verdict, true);
    return true;
  }
  return false;
}

void Gate::drop(Seat seat, Name reason) {
  stop_repeating(seat);
  for (const Command& input : std::exchange(state_.seat(seat).held, {})) {
    state_.frame.inputs.push_back({seat, input.seq, Status::rejected, reason});
  }
}

void Gate::stop_repeating(Seat seat) {
  state_.seat(seat).repeating.reset();
  for (Command& input : state_.seat(seat).held) input.repeat = false;
}

void Gate::pass_turn() {
  if (pace_ != Pace::turns) return;
  if (state_.running_turn) {
    if (state_.scripts.alive(state_.running_turn->script)) return;
    state_.running_turn.reset();
    state_.turn = (state_.turn + 1) % state_.seat_count;
  }
  if ((state_.wants_joint_phase || state_.in_joint_phase) && keep_joint_phase()) return;
  state_.turn = std::exchange(state_.next_turn, std::nullopt).value_or(state_.turn);
  for (int tried = 0; tried < state_.seat_count && !world_.playing(state_.turn); ++tried) {
    state_.turn = (state_.turn + 1) % state_.seat_count;
  }
  if (state_.seat_count > 1) world_.set_stat("turn", state_.turn);
}

bool Gate::keep_joint_phase() {
  state_.last_joint_tick = state_.now;
  std::erase_if(state_.joint_turns,
                [this](const RunningTurn& turn) { return !state_.scripts.alive(turn.script); });
  state_.in_joint_phase = state_.wants_joint_phase || !state_.joint_turns.empty();
  if (state_.in_joint_phase && state_.seat_count > 1) world_.set_stat("turn", "all");
  return state_.in_joint_phase;
}

// In a joint phase the time is up for all at once, so being busy mustn't put it off. Nor does
// that timeout count for a turn that begins in its tick.
bool Gate::forfeit_turn(Seat seat) {
  const bool is_due = world_.acting_together()
                          ? world_.playing(seat)
                          : may_move(seat) && state_.last_joint_tick < state_.now;
  if (pace_ != Pace::turns || !is_due) return false;
  start_turn(rules_.turn_timed_out(world_, seat), seat);
  return true;
}

bool Gate::polling() const {
  for (Seat seat = 0; seat < state_.seat_count; ++seat) {
    const SeatState& waiting = state_.seat(seat);
    if (waiting.held.empty() && !waiting.repeating) continue;
    if (pace_ == Pace::realtime || may_move(seat)) return true;
    if (!waiting.playing && engine_ >= 2) return true;
  }
  return false;
}

Seat Gate::nth_seat(int n) const {
  return state_.seat_count == 1 ? 0 : static_cast<Seat>((state_.now + n) % state_.seat_count);
}

bool Gate::may_move(Seat seat) const {
  return (pace_ == Pace::realtime || state_.has_turn(seat)) &&
         world_.busy(world_.board_of(seat)) == 0;
}

bool Gate::blocked(const Command& input, std::span<const Command> earlier) const {
  const auto scope_of = [&](const Command& command) {
    if (pace_ == Pace::turns) return Scope::board();
    return rules_.scope_any(world_, command.seat, command.action);
  };
  const Scope scope = scope_of(input);
  if (scope.whole_board) return !earlier.empty() || !may_move(input.seat);

  const int board = world_.board_of(input.seat);
  const auto busy = [&](Cell cell) {
    return world_.size(board).contains(cell) && world_.touched({cell, scope.layer, board});
  };
  const auto in_the_way = [&](const Command& other) { return overlap(scope_of(other), scope); };
  return std::ranges::any_of(scope.cells, busy) || std::ranges::any_of(earlier, in_the_way);
}

Verdict Gate::judge(const Command& input, std::span<const Command> earlier) const {
  if (!world_.playing(input.seat)) return Verdict::reject("not_playing");
  if (rejects_out_of_turn_ && !state_.in_joint_phase && input.seat != state_.turn) {
    return Verdict::reject("not_your_turn");
  }
  if (blocked(input, earlier)) return Verdict::wait();
  return rules_.judge_any(world_, input.seat, input.action);
}

void Gate::carry_out(Command input, const Verdict& verdict, bool repeated) {
  const bool plays = verdict.kind == Verdict::Kind::play;
  state_.frame.inputs.push_back({input.seat, input.seq, plays ? Status::applied : Status::rejected,
                                 verdict.reason, repeated});
  if (!plays) return;

  SeatState& seat = state_.seat(input.seat);
  start_turn(rules_.play_any(world_, input.seat, input.action), input.seat);
  if (input.repeat) {
    seat.last_played = state_.now;
    seat.repeating = std::move(input);
  }
}

void Gate::start_turn(Script script, Seat seat) {
  const RunningTurn turn{state_.scripts.add(std::move(script), state_.now), state_.seat(seat).board,
                         seat};
  if (state_.in_joint_phase) {
    state_.joint_turns.push_back(turn);
  } else if (pace_ == Pace::turns) {
    state_.running_turn = turn;
  }
}

}  // namespace gridstep
