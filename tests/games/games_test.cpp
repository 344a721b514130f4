#include <gtest/gtest.h>

#include "games/bombs.hpp"
#include "games/twenty48.hpp"
#include "gridstep/conformance.hpp"
#include "support/table.hpp"

// Games of other kinds than the built-in ones, written as a user would, to keep the interface
// honest.
namespace gridstep::test {
namespace {

using enum Direction;
using twenty48::Slide;

// The board after a slide, without the new tile.
Lines slid(Lines layout, Direction direction) {
  Table table(twenty48::game(), twenty48::Config{.layout = std::move(layout)});
  table.play(Slide{direction});
  Lines rows = table.rows();
  const Cell added = table.world().pieces().back().place.cell;
  rows.at(static_cast<std::size_t>(added.y)).at(static_cast<std::size_t>(added.x)) = '.';
  return rows;
}

TEST(Twenty48, ATileMergesOnceAndThePairNearestTheEdgeGoesFirst) {
  const Lines layout{"1111", "112.", "1.11", "1213"};
  EXPECT_EQ(slid(layout, left), (Lines{"22..", "22..", "21..", "1213"}));
  EXPECT_EQ(slid(layout, right), (Lines{"..22", "..22", "..12", "1213"}));
  EXPECT_EQ(slid(layout, up), (Lines{"2212", "2223", "..2.", "...."}));
  EXPECT_EQ(slid(layout, down), (Lines{"....", "..1.", "2222", "2223"}));
}

TEST(Twenty48, AMergeSlidesOneTileIntoTheOtherAndScoresTheirSum) {
  Table table(twenty48::game(), twenty48::Config{.target = 8, .layout = {".2.2"}});
  table.play(Slide{left});
  EXPECT_EQ(table.events(), (Lines{"1: move [1, 0] to [0, 0] for 6",
                                   "1: destroy [3, 0] to [0, 0] for 6", "7: update 8"}));
  EXPECT_EQ(table.stat("score"), 8);
  EXPECT_EQ(table.end_reason(), "won");
}

TEST(Twenty48, ASlideThatMovesNothingIsIllegalAndAFullBoardEndsTheGame) {
  Table table(twenty48::game(), twenty48::Config{.layout = {"34."}});
  table.play(Slide{left});
  EXPECT_EQ(table.statuses(), Lines{"1: 0/1 rejected illegal"});
  table.play(Slide{right});
  EXPECT_EQ(table.end_reason(), "stuck");
}

TEST(Twenty48, Conforms) {
  EXPECT_EQ(run_conformance(twenty48::game(), {{.config = R"({"side":2,"target":16})"}}), 0);
}

constexpr bombs::Action bomb{bombs::Action::Kind::bomb};

bombs::Action step(Direction direction) {
  return {.dir = direction};
}

std::vector<Seat> winners(const Table& table) {
  return table.simulation().result().value().winners;
}

TEST(Bombs, FourSeatsStepAtOnceAndEachWaitsOnlyForItself) {
  Table table(bombs::game(), bombs::Config{.map = {"0..", "1..", "2..", "3.."}}, 4);
  for (Seat seat = 0; seat < 3; ++seat) table.input(step(right), seat);
  table.input(step(right), 0);
  table.run(4);
  table.play(step(right), 3);
  EXPECT_EQ(table.statuses(), (Lines{"1: 1/1 applied", "1: 2/1 applied", "1: 0/1 applied",
                                     "1: 0/2 held", "5: 3/1 applied", "11: 0/2 applied"}));
  EXPECT_EQ(table.rows(), (Lines{"..@", ".@.", ".@.", ".@."}));
}

TEST(Bombs, OfTwoWhoWantOneCellTheTickDecides) {
  for (const Tick tick : {1, 2}) {
    Table table(bombs::game(), bombs::Config{.map = {"0.1"}}, 2);
    table.run_to(tick - 1);
    table.input(step(right), 0);
    table.play(step(left), 1);
    EXPECT_EQ(table.rows(), Lines{tick == 1 ? "@@." : ".@@"});
  }
}

TEST(Bombs, AStepWaitsForACellThatIsBeingLeft) {
  Table table(bombs::game(), bombs::Config{.map = {"01."}}, 2);
  table.input(step(right), 1);
  table.play(step(right), 0);
  EXPECT_EQ(table.statuses(), (Lines{"1: 1/1 applied", "1: 0/1 held", "11: 0/1 applied"}));
}

TEST(Bombs, ABlastInterruptsAStepAndTheRestPlayOn) {
  Table table(bombs::game(), bombs::Config{.map = {"0.#1#2"}, .step = 40, .fuse = 5}, 3);
  table.input(bomb);
  table.input(step(right));
  table.play(step(left));
  EXPECT_EQ(table.events(),
            (Lines{"1: create bomb [0, 0] for 0", "1: move [0, 0] to [1, 0] for 40",
                   "6: destroy [0, 0] for 0", "6: cue blast [0, 0]", "6: destroy [1, 0] for 12"}));
  EXPECT_EQ(table.statuses().back(), "6: 0/3 rejected not_playing");
  EXPECT_EQ(table.tick(), 18) << "the step's 40 ticks no longer count";
  EXPECT_EQ(table.world().playing_seats(), (std::vector<Seat>{1, 2}));
  EXPECT_EQ(table.end_reason(), "");
}

TEST(Bombs, ABlastStopsAtAWallOrACrateAndSetsOffOtherBombs) {
  Table table(bombs::game(), bombs::Config{.map = {"xx0.1.x", "###.###", "2#x...."}}, 3);
  table.input(bomb, 0);
  table.run(30);
  table.play(bomb, 1);
  table.run_to(200);
  EXPECT_EQ(table.events(EventKind::cue), (Lines{"91: cue blast [2, 0]", "91: cue blast [4, 0]"}));
  EXPECT_EQ(table.rows(), (Lines{"x......", "###.###", "@#x...."}));
  EXPECT_EQ(table.end_reason(), "last_standing");
  EXPECT_EQ(winners(table), std::vector<Seat>{2});
}

TEST(Bombs, TwoBlastsInOneTickCanLeaveNoWinner) {
  Table table(bombs::game(), bombs::Config{.map = {"0#1"}}, 2);
  table.input(bomb, 0);
  table.input(bomb, 1);
  table.run_to(200);
  EXPECT_EQ(table.end_reason(), "draw");
  EXPECT_TRUE(winners(table).empty());
}

TEST(Bombs, ResigningLeavesTheWinToTheOther) {
  Table table(bombs::game(), {}, 2);
  table.command(CommandKind::resign, 0);
  table.settle();
  EXPECT_EQ(winners(table), std::vector<Seat>{1});
  EXPECT_EQ(config_error(bombs::game(), bombs::Config{.map = {"0.1"}}, 3),
            "map has no start for seat 2");
}

TEST(Bombs, Conforms) {
  EXPECT_EQ(run_conformance(bombs::game(), {{4, R"({"step":30,"fuse":200,"reach":1})"}}), 0);
}

// The suite must fail what deserves to.

enum class Flaw { none, remembers_other_sessions, breaks_its_invariant, offers_an_invalid_action };

struct Add {
  int amount = 1;

  void describe(Fields& fields) { fields.integer("amount", amount, {1, 3}, "How much to add"); }
};

class Sum final : public Game<Nothing, Add> {
 public:
  explicit Sum(Flaw flaw) : flaw_(flaw) {}

  void set_up(World& world) override {
    world.add_board({1, 1});
    world.set_stat("sum", 0);
  }
  Verdict judge(const World& /*world*/, Seat /*seat*/, const Add& /*add*/) const override {
    return Verdict::play();
  }
  Script play(World& world, Seat /*seat*/, Add add) override {
    static int plays = 0;
    world.add_stat("sum", flaw_ == Flaw::remembers_other_sessions ? ++plays : add.amount);
    co_return;
  }
  std::vector<Add> legal_actions(const World& /*world*/, Seat /*seat*/) const override {
    return {{flaw_ == Flaw::offers_an_invalid_action ? 4 : 3}};
  }
  void check(const World& world) const override {
    if (flaw_ == Flaw::breaks_its_invariant && world.stat("sum").integer() > 9) {
      throw RulesFault("the sum is above 9");
    }
  }

 private:
  Flaw flaw_;
};

TEST(Suite, NamesWhatIsWrongWithAGame) {
  const auto failure = [](Flaw flaw, const ConformanceCase& start = {}) {
    return conformance_failure(define_game<Sum>({.name = "sum"}, flaw), start);
  };
  using enum Flaw;
  using testing::IsSubstring;
  EXPECT_EQ(failure(none), "");
  EXPECT_PRED_FORMAT2(IsSubstring, "seed 0: running every tick gives other frames",
                      failure(remembers_other_sessions));
  EXPECT_PRED_FORMAT2(IsSubstring, "the sum is above 9", failure(breaks_its_invariant));
  EXPECT_PRED_FORMAT2(IsSubstring, "bad_action", failure(offers_an_invalid_action));
  EXPECT_PRED_FORMAT2(IsSubstring, "no field \"typo\"", failure(none, {1, R"({"typo":1})"}));
  EXPECT_EQ(run_conformance(define_game<Sum>({.name = "sum"}, breaks_its_invariant)), 1);
}

}  // namespace
}  // namespace gridstep::test
