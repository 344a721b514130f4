#include "core/playtest/scenario_checks.hpp"

#include <algorithm>
#include <utility>

#include "core/playtest/auditor.hpp"

namespace gridstep {
namespace {

using Kind = Failure::Kind;

// A slow config can stretch an honest turn to any number of ticks, so its frames are counted.
constexpr int most_frames_until_rest = 50'000;
constexpr int audited_frames_until_rest = 500;
constexpr Tick longest_silence = 60 * 60 * ticks_per_second;

class FirstRun {
 public:
  explicit FirstRun(const Scenario& scenario)
      : scenario_(scenario),
        pace_(scenario.header.game->about.pace),
        simulation_(scenario.header) {}

  Audit run() && {
    try {
      check_for_fault();
      if (!audit_.failure) play();
    } catch (const FailedCheck& failed) {
      fail(Kind::own_check, failed.tick, failed.cause);
    } catch (const BrokenInvariant& broken) {
      fail(Kind::invariant, broken.tick, broken.cause);
    }
    return std::move(audit_);
  }

 private:
  void play() {
    Auditor auditor(simulation_, pace_);
    const auto on_command = [&](const Command& command) {
      check_advice(command.seat);
      auditor.submitted(command);
    };
    const auto on_frame = [&](const Frame& frame) {
      check_for_fault();
      auditor.saw(audit_.frames.emplace_back(frame));
    };
    play_through(scenario_, simulation_, on_command, on_frame);
    check_for_fault();
    if (!audit_.failure && !simulation_.result()) await_rest(auditor);
  }

  void check_advice(Seat seat) {
    const World& world = simulation_.world();
    const Rules& rules = simulation_.rules();
    if (!world.playing(seat)) return;
    const auto rejected = [&](const std::any& action) {
      return gate_is_open(world, pace_, seat) &&
             rules.judge_any(world, seat, action).kind == Verdict::Kind::reject;
    };
    std::string asked = "legal_actions";
    try {
      bool wrong = std::ranges::any_of(rules.legal_any(world, seat), rejected);
      if (!wrong) {
        asked = "best_action";
        const std::optional<std::any> best = rules.best_any(world, seat);
        wrong = best && rejected(*best);
      }
      if (wrong) fail(Kind::advice, world.now() + 1, asked + " offers what judge rejects");
    } catch (const std::exception& error) {
      fail(Kind::advice, world.now() + 1, "asking for " + asked + " threw: " + error.what());
    }
  }

  void await_rest(Auditor& auditor) {
    std::vector<int> restless(simulation_.snapshot().boards.size());
    for (int board = 0; int& each : restless) each = board++;

    for (int frames = 0; frames < most_frames_until_rest; ++frames) {
      std::erase_if(restless, [&](int board) { return simulation_.world().busy(board) == 0; });
      if (restless.empty()) return;
      const Frame* frame = simulation_.advance(simulation_.tick() + longest_silence);
      check_for_fault();
      if (simulation_.result() && simulation_.result()->reason != "too_long") return;
      if (!frame || simulation_.result()) break;
      if (frames < audited_frames_until_rest) auditor.saw(*frame);
      // A seat that still plays may keep its board busy for as long as it likes.
      if (std::ranges::any_of(frame->inputs, &InputStatus::repeat)) return;
    }
    fail(Kind::stuck, scenario_.last_tick,
         "the move counter of board " + std::to_string(restless.front()) +
             " doesn't return to zero");
  }

  void check_for_fault() {
    const std::optional<Result>& result = simulation_.result();
    if (result && result->reason == "fault")
      fail(Kind::fault, simulation_.tick(), simulation_.fault());
  }

  void fail(Kind kind, Tick tick, std::string message) {
    if (!audit_.failure) audit_.failure = {kind, tick, std::move(message)};
  }

  const Scenario& scenario_;
  Pace pace_;
  Simulation simulation_;
  Audit audit_;
};

// It differs from the first in all that must not matter: it gets every command at the start, runs
// the idle ticks too, and never asks the rules for advice or a check.
std::optional<Tick> first_difference(const Scenario& scenario, const std::vector<Frame>& frames) {
  Simulation simulation(scenario.header);
  for (const Command& command : scenario.commands) simulation.submit(command);
  auto expected = frames.begin();
  while (!simulation.result() && simulation.tick() < scenario.last_tick) {
    const Frame* frame = simulation.step();
    const bool due = expected != frames.end() && expected->tick == simulation.tick();
    if (due != (frame != nullptr) || (due && *frame != *expected++)) return simulation.tick();
  }
  if (expected != frames.end()) return expected->tick;
  return std::nullopt;
}

}  // namespace

Audit audit(const Scenario& scenario) {
  try {
    return FirstRun(scenario).run();
  } catch (const ConfigError&) {
    throw;
  } catch (const std::exception& error) {
    // The session's guard doesn't reach as far as the game's constructor.
    return {.failure = Failure{Kind::fault, 0, error.what()}};
  }
}

Audit examine(const Scenario& scenario) {
  Audit found = audit(scenario);
  if (found.failure) return found;
  if (const std::optional<Tick> tick = first_difference(scenario, found.frames)) {
    found.failure = {Kind::second_run, *tick, "the same commands gave another frame"};
  }
  return found;
}

}  // namespace gridstep
