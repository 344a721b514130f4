#include "core/playtest/scenario.hpp"

#include <algorithm>
#include <utility>

namespace gridstep {

void play_through(const Scenario& scenario, Simulation& simulation, const OnCommand& on_command,
                  const OnFrame& on_frame) {
  const auto run_to = [&](Tick tick) {
    while (const Frame* frame = simulation.advance(tick)) on_frame(*frame);
  };
  for (const Command& command : scenario.commands) {
    run_to(command.tick - 1);
    if (simulation.result()) return;
    on_command(command);
    simulation.submit(command);
  }
  run_to(scenario.last_tick);
}

Improvisation::Improvisation(const Header& header)
    : scenario_{header}, simulation_(header), senders_(static_cast<std::size_t>(header.seats)) {}

void Improvisation::send(Command command, Seq skipped) {
  Sender& sender = senders_.at(static_cast<std::size_t>(command.seat));
  if (sender.resigned) return;
  sender.resigned = command.kind == CommandKind::resign;
  command.tick = simulation_.tick() + 1;
  if (command.kind == CommandKind::input) command.seq = sender.last_seq += 1 + skipped;
  scenario_.last_tick = command.tick;
  simulation_.submit(command);
  scenario_.commands.push_back(std::move(command));
}

Scenario Improvisation::scenario() && {
  scenario_.last_tick = std::max(scenario_.last_tick, simulation_.tick());
  return std::move(scenario_);
}

bool gate_is_open(const World& world, Pace pace, Seat seat) {
  return world.playing(seat) && world.held_inputs(seat) == 0 &&
         world.busy(world.board_of(seat)) == 0 && (pace == Pace::realtime || world.turn() == seat);
}

}  // namespace gridstep
