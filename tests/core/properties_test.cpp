#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <map>

#include "core/puppet.hpp"
#include "match3/match3.hpp"
#include "support/table.hpp"

// RapidCheck draws lists of numbers, each of which stands for a command, and shrinks a list that
// fails. CTest fixes its seed through RC_PARAMS.
namespace gridstep::test {
namespace {

using Rolls = std::vector<std::uint32_t>;

struct Scenario {
  GameType game;
  std::any config;
  int seats = 1;
  std::vector<Command> commands;

  Simulation start() const {
    Simulation simulation({&game, "property", seats, config});
    for (const Command& command : commands) simulation.submit(command);
    return simulation;
  }
  Tick last_tick() const { return commands.back().tick; }
};

// Pauses, commands from any seat, and in the end every seat's resignation.
Scenario scenario_of(GameType game, std::any config, const Rolls& rolls,
                     std::any (*action_of)(Random&)) {
  Scenario scenario{std::move(game), std::move(config), 1 + static_cast<int>(rolls.size() % 3)};
  Tick tick = 1;
  Seq seq = 0;
  for (const std::uint32_t roll : rolls) {
    Random random(std::to_string(roll));
    tick += random.pick(std::vector{0, 0, 0, 0, 1, 2, 7, 40});
    Command command{.tick = tick, .seat = random.below(scenario.seats)};
    if (const int kind = random.below(20); kind < 2) {
      command.kind = kind == 0 ? CommandKind::cancel : CommandKind::disconnect;
    } else {
      command.seq = ++seq;
      command.action = action_of(random);
      command.repeat = kind == 2;
    }
    scenario.commands.push_back(std::move(command));
  }
  for (Seat seat = 0; seat < scenario.seats; ++seat) {
    scenario.commands.push_back({CommandKind::resign, tick += 25, seat});
  }
  return scenario;
}

Scenario match3_scenario(const Rolls& rolls) {
  const match3::Config config{.width = 4, .height = 4, .kinds = 3, .ticks = {3, 2, 0, 4}};
  return scenario_of(match3::game(), config, rolls, [](Random& random) -> std::any {
    Cell from;
    from.x = random.below(4);
    from.y = random.below(4);
    return match3::Swap{from, from + offset(random.pick(directions))};
  });
}

// Sometimes longer than the swap, sometimes shorter.
Tick pause_beside(Tick swap) {
  return swap * 2 % 7;
}

// Notes the counter as its turn finds it, less the one that the turn itself counts.
Scenario puppet_scenario(const Rolls& rolls, Pace pace) {
  return scenario_of(puppet(pace), {}, rolls, [](Random& random) -> std::any {
    if (random.below(5) == 0) return illegal();
    const Tick ticks = random.below(6);
    Act act{[ticks](World& world) -> Script {
      world.cue({"counter", world.busy() - 1});
      world.swap({0, 0}, {1, 0}, ticks);
      co_await world.wait(pause_beside(ticks));
      world.add_stat("plays", 1);
    }};
    if (random.below(3) == 0) act.scope = Scope::of({{random.below(4), 0}});
    act.not_before = random.below(100);
    return act;
  });
}

void for_any_scenario(const std::string& name, void (*property)(const Scenario&)) {
  EXPECT_TRUE(rc::check(name, [&](const Rolls& rolls) {
    property(match3_scenario(rolls));
    property(puppet_scenario(rolls, Pace::turns));
    property(puppet_scenario(rolls, Pace::realtime));
  }));
}

std::vector<Frame> frames_of(const Scenario& scenario) {
  Simulation simulation = scenario.start();
  std::vector<Frame> frames;
  while (const Frame* frame = simulation.advance(scenario.last_tick())) frames.push_back(*frame);
  return frames;
}

TEST(Properties, JumpingOverIdleTicksEqualsSteppingThroughThem) {
  for_any_scenario("jumping", [](const Scenario& scenario) {
    Simulation simulation = scenario.start();
    std::vector<Frame> stepped;
    while (!simulation.result()) {
      if (const Frame* frame = simulation.step()) stepped.push_back(*frame);
    }
    const bool same = stepped == frames_of(scenario);
    RC_ASSERT(same);
  });
}

TEST(Properties, SessionsThatShareABufferMakeTheFramesThatEachMakesAlone) {
  for_any_scenario("sharing", [](const Scenario& scenario) {
    Simulation one = scenario.start();
    Simulation other = scenario.start();
    Frame buffer;
    std::vector<Frame> frames;
    while (const Frame* frame = one.advance(scenario.last_tick(), buffer)) {
      frames.push_back(*frame);
      other.prefetch();
      other.advance(frames.back().tick / 2, buffer);
    }
    const bool same = frames == frames_of(scenario);
    RC_ASSERT(same);
  });
}

TEST(Properties, TheEventsSummedEqualTheSnapshot) {
  for_any_scenario("summing", [](const Scenario& scenario) {
    Simulation simulation = scenario.start();
    Auditor auditor(simulation, scenario.game.about.pace);  // It throws where they don't.
    for (const Command& command : scenario.commands) auditor.submitted(command);
    while (const Frame* frame = simulation.advance(scenario.last_tick())) auditor.saw(*frame);
    RC_ASSERT(simulation.fault().empty());
  });
}

TEST(Properties, NoTurnBasedInputIsAppliedWhileTheCounterIsAboveZero) {
  EXPECT_TRUE(rc::check("fairness", [](const Rolls& rolls) {
    Tick free_from = 0;
    for (const Frame& frame : frames_of(puppet_scenario(rolls, Pace::turns))) {
      for (const Event& event : frame.events) {
        if (event.kind == EventKind::cue) RC_ASSERT(*event.value == 0);
        if (event.kind != EventKind::swap) continue;
        RC_ASSERT(frame.tick >= free_from);
        free_from = frame.tick + std::max(event.ticks, pause_beside(event.ticks));
      }
    }
  }));
}

TEST(Properties, EveryInputGetsOneOutcome) {
  for_any_scenario("outcomes", [](const Scenario& scenario) {
    Simulation simulation = scenario.start();
    std::map<Seq, int> outcomes;
    while (const Frame* frame = simulation.advance(scenario.last_tick())) {
      for (const InputStatus& input : frame->inputs) {
        if (input.status != Status::held && !input.repeat) ++outcomes[input.seq];
      }
    }
    for (const Command& command : scenario.commands) {
      if (command.kind != CommandKind::input) continue;
      RC_ASSERT(outcomes[command.seq] == (command.tick <= simulation.tick() ? 1 : 0));
    }
  });
}

// Without the inputs that were rejected at once, the session is the same to the last piece and
// stat.
TEST(Properties, ARejectedInputChangesNoPieceOrStat) {
  for_any_scenario("rejecting", [](const Scenario& any) {
    Scenario scenario = any;
    for (Command& command : scenario.commands) command.repeat = false;  // Any input ends a repeat.
    const auto changes = [&] {
      std::vector<Frame> frames = frames_of(scenario);
      std::erase_if(frames, [](const Frame& f) { return f.events.empty() && f.stats.empty(); });
      for (Frame& frame : frames) frame = {frame.tick, frame.events, {}, frame.stats};
      return frames;
    };
    const std::vector<Frame> with_them = changes();
    for (const Frame& frame : frames_of(scenario)) {
      for (const InputStatus& input : frame.inputs) {
        if (input.status != Status::rejected) continue;
        std::erase_if(scenario.commands,
                      [&](const Command& c) { return c.seq == input.seq && c.tick == frame.tick; });
      }
    }
    const bool same = changes() == with_them;
    RC_ASSERT(same);
  });
}

}  // namespace
}  // namespace gridstep::test
