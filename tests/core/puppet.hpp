#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "gridstep/game.hpp"

// A game whose rules each test writes for itself, as the actions that it plays.
namespace gridstep::test {

struct Stage {
  /// Each letter is a piece of that name, with ids from 1, row by row.
  std::vector<std::string> rows{"ab..", "...."};
  bool board_per_seat = false;
  /// The end of the set-up.
  std::function<void(World&)> prepare;
  /// The turn of a seat whose time is up.
  std::function<void(World&, Seat)> on_timeout;

  void describe(Fields& /*fields*/) {}
};

struct Act {
  std::function<Script(World&)> script;
  Verdict verdict;
  Scope scope;
  /// Before this tick the verdict is to wait.
  Tick not_before = 0;
  /// If there are any, it destroys those that exist.
  std::vector<PieceId> doomed;

  void describe(Fields& fields) { fields.ids("doomed", doomed, 1, ""); }
};

class Puppet final : public Game<Stage, Act> {
 public:
  explicit Puppet(Stage stage) : stage_(std::move(stage)) {}

  void set_up(World& world) override {
    const Grid<char> letters = read_grid("rows", stage_.rows, "abcdefgh.");
    for (Seat seat = 0; seat < (stage_.board_per_seat ? world.seats() : 1); ++seat) {
      const int board = world.add_board(letters.size(), 2);
      world.set_board(seat, board);
      for (const Cell cell : letters.cells()) {
        if (letters[cell] != '.')
          world.create(Name(std::string(1, letters[cell])), {cell, 0, board});
      }
    }
    if (stage_.prepare) stage_.prepare(world);
  }
  Script turn_timed_out(World& world, Seat seat) override {
    if (stage_.on_timeout) stage_.on_timeout(world, seat);
    co_return;
  }
  Scope scope(const World& /*world*/, Seat /*seat*/, const Act& act) const override {
    return act.scope;
  }
  Verdict judge(const World& world, Seat /*seat*/, const Act& act) const override {
    return world.now() < act.not_before ? Verdict::wait() : act.verdict;
  }
  // This frame keeps the lambda alive for as long as its script runs.
  Script play(World& world, Seat /*seat*/, Act act) override {
    for (const PieceId id : act.doomed) {
      if (world.find(id)) world.destroy(id);
    }
    if (!act.script) co_return;
    Script script = act.script(world);
    co_await script;
  }
  std::vector<Act> legal_actions(const World& /*world*/, Seat /*seat*/) const override {
    return {};
  }

 private:
  Stage stage_;
};

inline GameType puppet(Pace pace = Pace::turns) {
  return define_game<Puppet>({.name = "puppet", .seats = {1, 4}, .pace = pace});
}

inline constexpr PieceId a{1};
inline constexpr PieceId b{2};

/// Starts events and returns.
inline Act doing(std::function<void(World&)> work, Scope scope = Scope::board()) {
  return {.script = [work = std::move(work)](World& world) -> Script {
            work(world);
            co_return;
          },
          .scope = std::move(scope)};
}

/// Keeps the first two cells, and so the board, busy.
inline Act taking(Tick ticks, int board = 0) {
  return doing([=](World& world) { world.swap({{0, 0}, 0, board}, {1, 0}, ticks); });
}

inline Act illegal() {
  return {.verdict = Verdict::reject()};
}

}  // namespace gridstep::test
