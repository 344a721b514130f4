#include <gtest/gtest.h>

#include <climits>

#include "layouts.hpp"
#include "stack/tables.hpp"

namespace gridstep::stack {
namespace {

TEST(StackSwap, ExchangesTwoBlocksOrMovesOneIntoAir) {
  Table table(game(), still({"rgb..y"}));
  table.play(Action::swap({0, 11}));
  table.play(Action::swap({2, 11}));
  table.play(Action::swap({4, 11}));
  EXPECT_EQ(table.events(),
            (Lines{"1: swap [0, 11] to [1, 11] for 4", "6: move [2, 11] to [3, 11] for 4",
                   "11: move [5, 11] to [4, 11] for 4"}));
  EXPECT_EQ(bottom_rows(table, 1), Lines{"gr.by."});
}

TEST(StackSwap, IsIllegalOffTheBoardWithGarbageOrWithNothing) {
  Table table(game(), still({"r##..y"}));
  for (const Cell left : {Cell{5, 11}, Cell{-1, 11}, Cell{0, 12}, Cell{INT_MAX, INT_MIN},
                          Cell{0, 11}, Cell{2, 11}, Cell{3, 11}}) {
    table.play(Action::swap(left));
    EXPECT_EQ(table.frames().back().inputs.at(0).reason, "illegal") << to_string(left);
  }
  EXPECT_EQ(table.events(), Lines{});
}

TEST(StackSwap, GoesOnDuringAClearAndWaitsOnlyForItsOwnCells) {
  Table table(game(), still({"rrgrby"}));
  swap_in(table, 1, {2, 11});
  swap_in(table, 10, {2, 11});
  swap_in(table, 11, {4, 11});
  table.run_to(100);
  EXPECT_EQ(table.statuses(),
            (Lines{"1: 0/1 applied", "10: 0/2 held", "11: 0/3 applied", "93: 0/2 applied"}));
  EXPECT_EQ(bottom_rows(table, 1), Lines{"..g.yb"});
}

TEST(StackSwap, WaitsForAHoveringBlock) {
  Table table(game(), still({"gb....", ".r...."}));
  swap_in(table, 2, {0, 10});
  table.run_to(20);
  EXPECT_EQ(table.statuses(), (Lines{"2: 0/1 held", "14: 0/1 applied"}));
  EXPECT_EQ(bottom_rows(table, 2), (Lines{"b.....", "gr...."}));
}

TEST(StackFall, ABlockHoversAndThenFallsARowATick) {
  Table table(game(), still({"g.....", "b.....", "r....."}));
  swap_in(table, 1, {0, 9});
  table.run_to(60);
  EXPECT_EQ(table.events(),
            (Lines{"1: move [0, 9] to [1, 9] for 4", "17: move [1, 9] to [1, 10] for 1",
                   "18: move [1, 10] to [1, 11] for 1"}));
}

TEST(StackFall, ABlockOverAGapFallsBeforeItCanMatch) {
  Table table(game(), still({"g.gg..", "b.ry.."}));
  swap_in(table, 1, {0, 10});
  table.run_to(60);
  EXPECT_EQ(bottom_rows(table, 2), (Lines{"..gg..", "bgry.."}));
}

TEST(StackClear, ThreeScoreThirtyAndStopTheStackForThirtyTicks) {
  Table table(game(), still(three));
  table.play(Action::swap({2, 11}));
  EXPECT_EQ(table.events(), (Lines{"1: swap [2, 11] to [3, 11] for 4", "5: destroy [0, 11] for 88",
                                   "5: destroy [1, 11] for 88", "5: destroy [2, 11] for 88",
                                   "5: cue stop 30 [0, 11]"}));
  EXPECT_EQ(table.stat("score"), 30);
  EXPECT_EQ(table.stat("stop_until"), 35);
}

TEST(StackClear, FourAreACombo) {
  Table table(game(), still(combo_of_four));
  table.play(Action::swap({0, 10}));
  EXPECT_EQ(table.events(EventKind::cue),
            (Lines{"5: cue combo 4 [0, 8]", "5: cue stop 160 [0, 8]"}));
  EXPECT_EQ(table.stat("score"), 40 + 20);
  EXPECT_EQ(table.tick(), 5 + 61 + 4 * 9);
}

TEST(StackClear, AComboCountsEachBlockOnceInAnyColour) {
  Table table(game(), still({"r....g", "r....g", "rrr..g"}));
  table.run(1);
  EXPECT_EQ(events_with(table, "combo"), Lines{"1: cue combo 8 [0, 9]"});
  EXPECT_EQ(table.stat("score"), 80 + 70);
  EXPECT_EQ(table.stat("cleared"), 8);
}

TEST(StackChain, AClearCausedByAFallIsALink) {
  Table table(game(), still(chain_of_three));
  swap_in(table, 1, {2, 11});
  table.run_to(294);
  EXPECT_EQ(
      table.events(EventKind::cue),
      (Lines{"5: cue stop 30 [0, 11]", "106: cue chain 2 [2, 11]", "106: cue stop 210 [2, 11]",
             "207: cue chain 3 [3, 11]", "207: cue stop 210 [3, 11]"}));
  EXPECT_EQ(table.stat("score"), 30 + (30 + 50) + (30 + 80));
  EXPECT_EQ(table.stat("stop_until"), 106 + 210 + 210);
  EXPECT_EQ(table.stat("chain"), 3);
  table.run(1);
  EXPECT_EQ(table.stat("chain"), 0);
  EXPECT_EQ(table.stat("best_chain"), 3);
}

TEST(StackChain, ABlockSlidUnderFallingOnesMakesALink) {
  Table table(game(), still({"g.....", "g.....", "r.....", "r.....", "gr...."}));
  swap_in(table, 1, {0, 11});
  swap_in(table, 100, {0, 11});
  table.run_to(200);
  EXPECT_EQ(events_with(table, "chain"), Lines{"107: cue chain 2 [0, 9]"});
}

TEST(StackChain, ASwapThatEndsATickAfterTheLandingIsTooLate) {
  for (const auto& [tick, score] : {std::pair(102, 110), std::pair(103, 60)}) {
    Table table(game(), still({"..g...", "rrgrbg"}));
    swap_in(table, 1, {2, 11});
    swap_in(table, tick, {4, 11});
    table.run_to(200);
    EXPECT_EQ(table.stat("score"), score) << tick;
  }
}

TEST(StackChain, ABlockThatLandsOnASwapStaysInTheChainUntilItEnds) {
  Table table(game(), still({"g.....", "g.....", "r.....", "r.....", "gr...."}));
  swap_in(table, 1, {0, 11});
  swap_in(table, 105, {0, 11});
  table.run_to(200);
  EXPECT_EQ(events_with(table, "chain"), Lines{"109: cue chain 2 [0, 9]"});
}

TEST(StackChain, AFallIntoASwapsGapIsNoLink) {
  Table table(game(), still({"..g...", "ggb..."}));
  swap_in(table, 1, {2, 11});
  table.run_to(200);
  EXPECT_EQ(table.events(EventKind::cue), Lines{"18: cue stop 30 [0, 11]"});
}

TEST(StackChain, ABlockStillInMidSwapWhenTheClearEndsIsNoLink) {
  for (const auto& [tick, score] : {std::pair(88, 110), std::pair(89, 60)}) {
    Table table(game(), still({"...g..", "rrgrg."}));
    swap_in(table, 1, {2, 11});
    swap_in(table, tick, {2, 10});
    table.run_to(200);
    EXPECT_EQ(table.stat("score"), score) << tick;
  }
}

TEST(StackChain, AnUnrelatedClearDuringAChainIsNoLink) {
  Config config = still({"..g......", "rrgrgyy.y"});
  config.width = 9;
  Table table(game(), config);
  swap_in(table, 1, {2, 11});
  swap_in(table, 110, {7, 11});
  table.run_to(300);
  EXPECT_EQ(events_with(table, "chain"), Lines{"106: cue chain 2 [2, 11]"});
  EXPECT_EQ(table.stat("score"), 110 + 30);
}

TEST(StackGarbage, AMatchBesideItTurnsItIntoBlocks) {
  Table table(game(), still({"###...", "rrgr.."}));
  swap_in(table, 1, {2, 11});
  table.run_to(161);
  EXPECT_EQ(table.events(EventKind::destroy).back(), "5: destroy [2, 10] for 115");
  ASSERT_EQ(table.events(EventKind::create).size(), 3U);
  EXPECT_TRUE(table.events(EventKind::create).front().starts_with("120: "));
  EXPECT_EQ(table.events(EventKind::move).at(0), "161: move [0, 10] to [0, 11] for 1");
  EXPECT_EQ(table.stat("score"), 30);
}

TEST(StackGarbage, ATallSlabLosesOnlyItsBottomRow) {
  Table table(game(), still({"###...", "###...", "rrgr.."}));
  swap_in(table, 1, {2, 11});
  table.run_to(189);  // 5 + 88 + 6 * 9, a hover of 41 and a fall.
  EXPECT_EQ(table.events(EventKind::destroy).size(), 6U);
  EXPECT_EQ(table.rows().at(10), "###...");
  EXPECT_EQ(table.rows().at(11).find('#'), std::string::npos);
}

TEST(StackGarbage, ClearingSpreadsToTouchingSlabsButNotAroundCorners) {
  Table table(game(), still({"##....", "###.##", "rrgrby"}));
  swap_in(table, 1, {2, 11});
  table.run_to(5);
  EXPECT_EQ(bottom_rows(table, 3), (Lines{"......", "....##", "...gby"}));
}

TEST(StackGarbage, ASlabRestsOnAnyCellAndFallsWithoutHoveringWithWhatRidesOnIt) {
  Table table(game(), still({"b.....", "###...", "..r..."}));
  swap_in(table, 10, {2, 11});
  table.run_to(60);
  EXPECT_EQ(table.events(),
            (Lines{"10: move [2, 11] to [3, 11] for 4", "14: move [0, 10] to [0, 11] for 1",
                   "14: move [1, 10] to [1, 11] for 1", "14: move [2, 10] to [2, 11] for 1",
                   "14: move [0, 9] to [0, 10] for 1", "15: cue thud 3 [0, 11]"}));
}

TEST(StackGarbage, AChainPassesThroughAFallingSlab) {
  Table table(game(), still({"..g...", "###gg.", "y..bp.", "rrbry."}));
  swap_in(table, 1, {2, 11});
  table.run_to(200);
  EXPECT_EQ(events_with(table, "chain"), Lines{"106: cue chain 2 [2, 9]"});
}

TEST(StackTables, GiveTheBonusesAndTheGarbage) {
  EXPECT_EQ(combo_points(3), 0);
  EXPECT_EQ(combo_points(12), 170);
  EXPECT_EQ(combo_points(30), 1330);
  EXPECT_EQ(combo_points(31), 1330);
  EXPECT_EQ(chain_points(5), 300);
  EXPECT_EQ(chain_points(13), 1800);
  EXPECT_EQ(chain_points(14), 0);
  EXPECT_EQ(combo_garbage(8, 6), (std::vector<Size>{{3, 1}, {4, 1}}));
  EXPECT_EQ(combo_garbage(11, 8), (std::vector<Size>{{5, 1}, {8, 1}}));
  EXPECT_EQ(combo_garbage(6, 4), (std::vector<Size>{{4, 1}}));
  EXPECT_EQ(combo_garbage(19, 6).size(), 4U);
  EXPECT_EQ(combo_garbage(20, 6).size(), 6U);
  EXPECT_EQ(combo_garbage(27, 6).size(), 8U);
  EXPECT_EQ(chain_garbage(20, 6), (Size{6, 12}));
  for (int speed = 1; speed <= top_speed; ++speed)
    EXPECT_GT(rise_rate(speed), rise_rate(speed - 1));
}

}  // namespace
}  // namespace gridstep::stack
