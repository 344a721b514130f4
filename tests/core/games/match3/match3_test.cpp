#include "match3/match3.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "match3/colours.hpp"
#include "support/table.hpp"

namespace gridstep::match3 {
namespace {

using test::Lines;
using test::Table;

// Swapping [2, 2] down makes the bottom row's first three red, and nothing else.
Config small() {
  return {.layout = {"gbyp", "ypgb", "bgry", "rrbg"}};
}
const Swap matching{{2, 2}, {2, 3}};
const Swap missing{{0, 0}, {1, 0}};

void play_best(Table& table, Seat seat = 0) {
  table.play(*table.simulation().rules().best_any(table.world(), seat), seat);
}

Colours colours_of(const Lines& rows) {
  const Grid<char> letters = read_grid("rows", rows, "rgbypo");
  Colours colours(letters.size());
  for (const Cell cell : colours.cells()) colours[cell] = static_cast<unsigned char>(letters[cell]);
  return colours;
}

TEST(Match3, ATurnSwapsDestroysDropsAndRefills) {
  Table table(game(), small());
  table.input(matching);
  table.run_to(60);

  EXPECT_EQ(table.events(EventKind::swap), Lines{"1: swap [2, 2] to [2, 3] for 18"});
  EXPECT_EQ(table.events(EventKind::destroy),
            (Lines{"19: destroy [0, 3] for 18", "19: destroy [1, 3] for 18",
                   "19: destroy [2, 3] for 18"}));
  const Lines falls = table.events(EventKind::move);
  ASSERT_EQ(falls.size(), 9U);
  EXPECT_EQ(falls.front(), "37: move [0, 2] to [0, 3] for 6");
  EXPECT_EQ(falls.back(), "37: move [2, 0] to [2, 1] for 6");
  EXPECT_EQ(table.frames().back().tick, 43);
  EXPECT_EQ(table.frames().back().busy, 4);  // Three new pieces and the turn.

  const Lines rows = table.rows();
  EXPECT_EQ(Lines(rows.begin() + 1, rows.end()), (Lines{"gbyb", "ypgy", "bgbg"}));
  EXPECT_EQ(table.stat("score"), 30);
  EXPECT_EQ(table.stat("moves_left"), 29);
}

TEST(Match3, ASwapWithNoRunGoesBackAndCostsNoMove) {
  Table table(game(), small());
  table.play(missing);
  EXPECT_EQ(table.events(),
            (Lines{"1: swap [0, 0] to [1, 0] for 18", "19: swap [0, 0] to [1, 0] for 18"}));
  EXPECT_EQ(table.tick(), 37);
  EXPECT_EQ(table.rows(), small().layout);
  EXPECT_EQ(table.stat("moves_left"), 30);
}

TEST(Match3, OneByOneFallsLeftToRightLowestFirst) {
  Config config = small();
  config.drop = Drop::one_by_one;
  Table table(game(), config);
  table.input(matching);
  table.run_to(56);
  EXPECT_EQ(table.events(EventKind::move),
            (Lines{"37: move [0, 2] to [0, 3] for 6", "43: move [0, 1] to [0, 2] for 6",
                   "49: move [0, 0] to [0, 1] for 6", "55: move [1, 2] to [1, 3] for 6"}));
  table.run_to(91);
  EXPECT_EQ(table.frames().back().events.size(), 3U);
  EXPECT_EQ(table.frames().back().tick, 37 + 9 * 6);
}

TEST(Match3, ARunInTheTopRowSkipsTheFall) {
  Table table(game(), Config{.layout = {"rrbg", "bgry", "ypgb"}});
  table.input(Swap{{2, 1}, {2, 0}});
  table.run_to(37);
  EXPECT_EQ(table.events(EventKind::move), Lines{});
  EXPECT_EQ(table.events(EventKind::create).size(), 3U);
}

TEST(Match3, CrossingRunsCountEachPieceOnce) {
  Table table(game(), Config{.layout = {"grbp", "brgy", "rgry", "prbg"}});
  table.input(Swap{{1, 3}, {1, 2}});
  table.run_to(19);
  EXPECT_EQ(table.stat("score"), 50);
}

TEST(Match3, TheSecondStepOfACascadeScoresDouble) {
  // The reds go, and the green above them lands beside two more.
  Table table(game(), Config{.layout = {"bypob", "ypoby", "pobyp", "ybypo", "orgpb", "rbrgg"}});
  table.input(Swap{{1, 4}, {1, 5}});
  table.run_to(61);
  EXPECT_EQ(table.events(EventKind::destroy).back(), "61: destroy [4, 5] for 18");
  EXPECT_EQ(table.stat("score"), 30 + 60);
}

TEST(Match3, FromDepth20NewPiecesAvoidRuns) {
  const Durations quick{.create = 0, .destroy = 1, .move = 0, .swap = 0};
  Table table(game(), Config{.width = 32, .height = 32, .kinds = 3, .ticks = quick});
  play_best(table);
  // Each step of the cascade takes one tick, and on this board it wouldn't end by chance.
  EXPECT_GT(table.tick(), 20);
  EXPECT_LT(table.tick(), 200);
}

TEST(Match3, ACalmDrawTakesTheOnlyColourThatMakesNoRun) {
  Colours colours({3, 3}, 2);
  colours[{0, 0}] = gap;
  colours[{1, 0}] = colours[{2, 0}] = 0;
  colours[{0, 1}] = colours[{0, 2}] = 1;
  Random random("calm");
  for (int draw = 0; draw < 20; ++draw) EXPECT_EQ(draw_without_run(colours, {0, 0}, 3, random), 2);
}

TEST(Match3, ADeadBoardIsRenewedForNoScore) {
  // Whatever fills the top row, no swap can join it to the colours below, which are not drawn.
  Table table(game(), Config{.kinds = 3, .layout = {"yyp", "opy", "yoy"}}, 1, "dead");
  table.play(Swap{{2, 0}, {2, 1}});
  const Lines destroyed = table.events(EventKind::destroy);
  ASSERT_EQ(destroyed.size(), 3U + 9U);
  EXPECT_EQ(destroyed.back(), "55: destroy [2, 2] for 18");
  EXPECT_EQ(table.events(EventKind::create).size(), 3U + 9U);
  EXPECT_EQ(table.tick(), 91);
  EXPECT_EQ(table.stat("score"), 30);
}

TEST(Match3, AGeneratedBoardHasNoRunAndAMatchingSwap) {
  for (int seed = 0; seed < 200; ++seed) {
    const Table table(game(), Config{.width = 3, .height = 3 + seed % 3, .kinds = 3 + seed % 4}, 1,
                      std::to_string(seed));
    const Colours colours = colours_of(table.rows());
    EXPECT_TRUE(runs_in(colours).empty());
    const auto makes_run = [&](const Swap& swap) {
      Colours tried = colours;
      std::swap(tried[swap.from], tried[swap.to]);
      return !runs_in(tried).empty();
    };
    EXPECT_TRUE(std::ranges::any_of(swaps_in(colours.size()), makes_run));
  }
}

TEST(Match3, OnlyNeighboursOnTheBoardSwap) {
  Table table(game(), small());
  for (const Swap& swap : {Swap{{0, 0}, {1, 1}}, Swap{{0, 0}, {0, 0}}, Swap{{3, 0}, {4, 0}}}) {
    table.play(swap);
  }
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 rejected illegal", "2: 0/2 rejected illegal",
                                     "3: 0/3 rejected illegal"}));
}

TEST(Match3, ASwapOfPiecesThatHaveLeftIsStale) {
  Table table(game(), small());
  const Swap named{{2, 2}, {2, 3}, {PieceId{11}, PieceId{15}}};
  table.input(named);
  table.play(named);
  EXPECT_EQ(table.statuses().front(), "1: 0/1 applied");
  EXPECT_TRUE(table.statuses().back().ends_with("0/2 rejected stale"));
}

TEST(Match3, TheLastMoveEndsTheSessionOnceTheBoardRests) {
  Table table(game(), Config{.moves = 2});
  play_best(table);
  EXPECT_EQ(table.end_reason(), "");
  play_best(table);
  EXPECT_EQ(table.end_reason(), "out_of_moves");
  EXPECT_EQ(table.frames().back().busy, 0);
  EXPECT_EQ(table.simulation().result()->stats.at("moves_left"), Value(0));
}

TEST(Match3, AMissPassesTheTurnAndTheHigherScoreWins) {
  Config config = small();
  config.moves = 1;
  Table table(game(), config, 2);
  table.play(missing, 0);
  EXPECT_EQ(table.stat("turn"), 1);
  table.play(matching, 1);
  EXPECT_EQ(table.stat("score.0"), 0);
  EXPECT_GE(table.stat("score.1"), 30);
  EXPECT_EQ(table.simulation().result()->winners, std::vector<Seat>{1});
}

TEST(Match3, ABadLayoutIsNamed) {
  const auto error = [](Lines layout) {
    return test::config_error(game(), Config{.layout = std::move(layout)});
  };
  EXPECT_EQ(error({"rgb", "g.r", "rgb"}), "layout, row 2, column 2: '.' is not one of \"rgbypo\"");
  EXPECT_EQ(error({"rgb", "gb", "rgb"}), "layout, row 2 has 2 columns, but row 1 has 3");
  EXPECT_EQ(error({"rgb", "ggg", "rgb"}), "layout, row 1, column 2 starts a run of three");
  EXPECT_EQ(error({"rgb", "ypo", "rgb"}), "layout has no swap that makes a run");
  EXPECT_EQ(error({"rg", "gr"}), "layout must have 3 to 32 rows and columns");
  EXPECT_EQ(test::config_error(game(), Config{}, 5), "seats must be 1 to 4 for match3");
}

TEST(Match3, ABoardHasAMatchingSwapExactlyIfTryingEachFindsOne) {
  Random random("boards");
  int dead = 0;
  for (int round = 0; round < 3000; ++round) {
    Colours colours({round % 10 == 0 ? side.max : 3 + round % 3, 3 + round % 2}, gap);
    for (const Cell cell : colours.cells()) {
      colours[cell] = draw_without_run(colours, cell, 6, random);
    }
    const auto matches = [&](const Swap& swap) { return pieces_matched(colours, swap) > 0; };
    const bool found = std::ranges::any_of(swaps_in(colours.size()), matches);
    ASSERT_EQ(has_matching_swap(colours), found) << round;
    dead += found ? 0 : 1;
  }
  EXPECT_GT(dead, 500);
  EXPECT_LT(dead, 2500);
}

}  // namespace
}  // namespace gridstep::match3
