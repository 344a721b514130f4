#pragma once

#include <functional>
#include <vector>

#include "gridstep/simulation.hpp"

namespace gridstep {

/// A session's causes without its effects: enough to play it again.
struct Scenario {
  Header header;
  /// In tick order.
  std::vector<Command> commands;
  Tick last_tick = 0;
};

using OnCommand = std::function<void(const Command&)>;
using OnFrame = std::function<void(const Frame&)>;

/// Runs a simulation from tick 0 to the scenario's last tick, or to its end if that comes first.
/// Each command is announced and submitted just before its tick; those after the end are neither.
void play_through(const Scenario& scenario, Simulation& simulation, const OnCommand& on_command,
                  const OnFrame& on_frame);

/// Builds a scenario by playing it.
class Improvisation {
 public:
  explicit Improvisation(const Header& header);

  /// For the next tick. An input gets its seat's next `seq`, after skipping `skipped` numbers.
  /// Nothing is taken from a seat that has resigned, as on a server.
  void send(Command command, Seq skipped = 0);

  Simulation& simulation() { return simulation_; }
  Scenario scenario() &&;

 private:
  struct Sender {
    Seq last_seq = 0;
    bool resigned = false;
  };

  Scenario scenario_;
  Simulation simulation_;
  std::vector<Sender> senders_;
};

/// Whether an input that the seat sent now would be judged at once, whatever its scope.
bool gate_is_open(const World& world, Pace pace, Seat seat);

}  // namespace gridstep
