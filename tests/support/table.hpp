#pragma once

#include <any>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "core/playtest/auditor.hpp"
#include "gridstep/simulation.hpp"

namespace gridstep::test {

using Lines = std::vector<std::string>;

/// Plays one session by hand, and audits every frame of it.
class Table {
 public:
  explicit Table(GameType game, std::any config = {}, int seats = 1, std::string seed = "test",
                 SessionLimits limits = {});
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  /// Each of these belongs to the next tick.
  void input(std::any action, Seat seat = 0);
  void repeat(std::any action, Seat seat = 0);
  void command(CommandKind kind, Seat seat = 0);

  void run(Tick ticks) { run_to(tick() + ticks); }
  void run_to(Tick last);
  /// At least one tick, and on until nothing runs or is held.
  void settle();
  /// `input`, then `settle`.
  void play(std::any action, Seat seat = 0);

  /// Lets a test go on after the rules have faulted, which otherwise fails it.
  void expect_fault() { fault_expected_ = true; }

  Tick tick() const { return simulation_.tick(); }
  const Simulation& simulation() const { return simulation_; }
  const World& world() const { return simulation_.world(); }
  const std::vector<Frame>& frames() const { return frames_; }
  std::int64_t stat(Name name) const { return world().stat(name).integer(); }
  /// Empty while the session runs.
  std::string end_reason() const;
  Lines rows(int board = 0) const;

  /// What has happened, a line each: `19: move [2, 0] to [2, 1] for 6`, `40: cue chain 2`.
  Lines events() const;
  Lines events(EventKind kind) const;
  /// `1: 0/2 held`, `37: 0/2 rejected illegal`: tick, seat and seq, and the status.
  Lines statuses() const;
  /// The events that a viewer was sent, each with its piece's id: `3: move [0, 0] to [1, 0] for 6
  /// #2`.
  Lines seen(Viewer viewer) const;
  const std::vector<Frame>& frames_for(Viewer viewer) const { return views_.at(viewer); }

 private:
  void submit(Command command);

  GameType game_;
  Simulation simulation_;
  Auditor auditor_;
  std::vector<Seq> last_seq_;
  std::vector<Frame> frames_;
  std::map<Viewer, std::vector<Frame>> views_;
  bool fault_expected_ = false;
};

/// The message with which the game refuses the config, or "accepted".
std::string config_error(const GameType& game, std::any config, int seats = 1);

}  // namespace gridstep::test

namespace gridstep {

void PrintTo(Cell cell, std::ostream* out);
void PrintTo(const Name& name, std::ostream* out);
void PrintTo(const Value& value, std::ostream* out);

}  // namespace gridstep
