#include "proto/rerecord/retiming.hpp"

#include <algorithm>

namespace gridstep::proto {
namespace {

constexpr Tick minute = 60 * ticks_per_second;
constexpr Tick longest_turn = 60 * minute;

class Retimer {
 public:
  Retimer(const Recorded& recorded, const Header& header, Timing timing)
      : recorded_(recorded), timing_(timing), retimed_{.scenario = {header, {}, never}} {}

  RetimedPlay feed(const Scenario& wanted) && {
    for (Command command : wanted.commands) {
      const Tick tick = new_tick_for(command.tick);
      run_to(tick - 1);
      if (simulation_.result()) break;
      last_old_ = command.tick;
      last_new_ = command.tick = tick;
      retimed_.scenario.commands.push_back(std::move(command));
    }
    play_out(wanted.last_tick);
    retimed_.scenario.last_tick = simulation_.tick();
    retimed_.stats = simulation_.snapshot().stats;
    retimed_.result = simulation_.result();
    return std::move(retimed_);
  }

 private:
  Tick new_tick_for(Tick old_tick) {
    const Tick after_same_pause = last_new_ + (old_tick - last_old_);
    switch (timing_) {
      case Timing::as_recorded: break;
      case Timing::when_settled: return once_settled(after_same_pause);
      case Timing::at_milestones:
        if (old_tick > last_old_) return after_same_milestone(old_tick);
    }
    return after_same_pause;
  }

  Tick once_settled(Tick earliest) {
    run_to(std::max(last_new_, earliest - 1));
    // A repeating input lets no board settle until the next command ends it.
    run_while(simulation_.tick() + longest_turn, [this] { return busy() && !repeated_; });
    return simulation_.tick() + 1;
  }

  Tick after_same_milestone(Tick old_tick) {
    const std::vector<PlayHistory::Milestone>& old_ones = recorded_.history->milestones();
    const std::vector<PlayHistory::Milestone>& new_ones = retimed_.history.milestones();
    const auto next =
        std::ranges::lower_bound(old_ones, old_tick, {}, &PlayHistory::Milestone::tick);
    const auto passed = static_cast<std::size_t>(next - old_ones.begin());
    const PlayHistory::Milestone last =
        passed > 0 ? old_ones[passed - 1] : PlayHistory::Milestone{};

    run_to(last_new_);
    const Tick patience = std::max(minute, 10 * (old_tick - last_old_));
    run_while(last_new_ + patience, [&] { return new_ones.size() < passed; });

    // Within a turn, only the order counts, and the turn may have become shorter.
    const bool mid_turn = !last.at_rest && retimed_.scenario.header.game->about.pace == Pace::turns;
    const Tick pause = mid_turn ? 1 : old_tick - std::max(last.tick, last_old_);
    return simulation_.tick() + pause;
  }

  void play_out(Tick old_last_tick) {
    if (timing_ == Timing::at_milestones && old_last_tick > last_old_ && !should_end()) {
      run_to(after_same_milestone(old_last_tick + 1) - 1);
    } else {
      run_to(last_new_ + (old_last_tick - last_old_));
    }
    if (should_end()) {
      run_while(simulation_.tick() + longest_turn, [this] { return busy() && !repeated_; });
      run_to(simulation_.tick() + minute);
    } else if (should_settle(old_last_tick)) {
      run_while(simulation_.tick() + minute, [this] { return !simulation_.settled(); });
    }
  }

  bool should_end() const { return recorded_.end && recorded_.end->result; }

  // A recording that stops in the middle of a move on purpose still does.
  bool should_settle(Tick old_last_tick) const {
    if (!recorded_.end || recorded_.end->tick != old_last_tick) return true;
    return recorded_.history && (recorded_.history_is_partial || recorded_.history->at_rest());
  }

  bool busy() const { return !retimed_.history.at_rest(); }

  template <class Condition>
  void run_while(Tick limit, Condition condition) {
    repeated_ = false;
    while (condition()) {
      const Frame* frame = playback_.next(limit);
      if (!frame) return;
      retimed_.history.add(*frame);
      repeated_ = std::ranges::any_of(frame->inputs, &InputStatus::repeat);
    }
  }

  void run_to(Tick tick) {
    run_while(tick, [] { return true; });
  }

  const Recorded& recorded_;
  Timing timing_;
  RetimedPlay retimed_;
  ScenarioFeed feed_{retimed_.scenario};
  Playback playback_{Simulation(retimed_.scenario.header), feed_};
  const Simulation& simulation_ = playback_.simulation();
  /// The tick of the last command, in the recording and when retimed.
  Tick last_old_ = 0;
  Tick last_new_ = 0;
  /// Whether the last frame has a later play of a repeating input.
  bool repeated_ = false;
};

}  // namespace

RetimedPlay retime_play(const Recorded& recorded, const Scenario& wanted, Timing timing) {
  return Retimer(recorded, wanted.header, timing).feed(wanted);
}

}  // namespace gridstep::proto
