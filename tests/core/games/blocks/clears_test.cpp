#include <gtest/gtest.h>

#include "blocks/scoring.hpp"
#include "well_table.hpp"

namespace gridstep::blocks {
namespace {

using Seats = std::vector<Seat>;

TEST(BlocksClear, RowsVanishWhileInputIsHeldAndThenTheRestFalls) {
  WellTable table(
      {.layout = {"#.........", "#########.", "##.######.", "#########."}, .queue = "IO"});
  table.send(i_into_shaft);
  table.send("<");
  table.run(24);
  EXPECT_EQ(table.world().busy(), 20);
  EXPECT_EQ(table.statuses().back(), "1: 0/7 held");
  EXPECT_EQ(table.events(EventKind::destroy).back(), "1: destroy [9, 39] for 24");
  EXPECT_TRUE(table.simulation().rules().legal_any(table.world(), 0).empty());

  table.run(1);
  EXPECT_EQ(table.statuses().back(), "25: 0/7 applied");
  EXPECT_EQ(table.stack(3), (Lines{"..........", "#........I", "##.######I"}));
  EXPECT_EQ(table.rows_from(20, 1), Lines{"...OO....."});
  EXPECT_EQ(table.stat("lines"), 2);
  EXPECT_EQ(table.stat("score"), 2 * 17 + 300);
  EXPECT_EQ(table.cues(), Lines{"clear 2"});
}

TEST(BlocksClear, MayTakeNoTime) {
  WellTable table({.layout = shaft(2), .queue = "IO", .ticks = {.clear = 0}});
  table.press(std::string(i_into_shaft) + "!");
  EXPECT_EQ(table.lock_ticks(), (std::vector<Tick>{1, 1}));
  EXPECT_EQ(table.stack(3), (Lines{"....OO...I", "....OO...I", "#.#.#.#.##"}));
}

TEST(BlocksClear, FoursInARowAreBackToBackAndAComboAndRaiseTheLevel) {
  WellTable table({.level = 2, .layout = shaft(12), .queue = "IIIT"});
  for (int n = 0; n < 3; ++n) table.press(i_into_shaft);
  EXPECT_EQ(table.cues(), (Lines{"clear 4", "clear 4", "back_to_back", "combo 1", "clear 4",
                                 "back_to_back", "combo 2", "level_up 3"}));
  // Each I drops 16 rows. The third clear is still paid at level 2.
  EXPECT_EQ(table.stat("score"), 3 * 32 + 2 * (800 + 1250 + 1300));
  EXPECT_EQ(table.stat("level"), 3);
  EXPECT_EQ(table.simulation().next_due(), table.tick() + 38);  // 65536 / 1769 = 37.05
}

TEST(BlocksClear, AnEmptyWellIsAPerfectClear) {
  WellTable table({.layout = {"###....###"}, .queue = "I"});
  table.press("!");
  EXPECT_EQ(table.cues(), (Lines{"clear 1", "perfect_clear"}));
  EXPECT_EQ(table.stat("score"), 2 * 19 + 100 + 800);
}

TEST(BlocksClear, TheGoalWinsOnceItsRowsHaveGone) {
  WellTable table({.goal = 3, .layout = shaft(4), .queue = "I"});
  table.press(i_into_shaft);
  EXPECT_EQ(table.end_reason(), "goal");
  EXPECT_EQ(table.tick(), 25);
  EXPECT_EQ(table.winners(), Seats{0});
}

std::string down(std::size_t rows) {
  std::string keys(rows, 'v');
  return keys;
}

TEST(BlocksSpin, ADouble) {
  WellTable table({.layout = {"####......", "###...####", "####.#####"}, .queue = "T"});
  table.press("c" + down(18) + "c!");
  EXPECT_EQ(table.cues(), (Lines{"clear 2", "t_spin 2"}));
  EXPECT_EQ(table.stat("score"), 18 + 1200);
}

TEST(BlocksSpin, ATripleByTheFifthKick) {
  WellTable table({.layout = {"##........", "#.........", "#.########", "#..#######", "#.########"},
                   .queue = "T"});
  table.press(down(16) + "<<c!");
  EXPECT_EQ(table.cues(), (Lines{"clear 3", "t_spin 3"}));
  EXPECT_EQ(table.stat("score"), 16 + 1600);
}

TEST(BlocksSpin, TheFifthKickMakesAMiniAFullOne) {
  WellTable table({.layout = {"##........", "#.........", "#.########", "#..#######", "#..#######"},
                   .queue = "T"});
  table.press(down(16) + "<<c!");
  EXPECT_EQ(table.cues(), (Lines{"clear 2", "t_spin 2"}));
}

TEST(BlocksSpin, AMiniAgainstTheWallAlsoWhenTheDelayLocksIt) {
  WellTable table({.layout = {".#########"}, .queue = "T"});
  table.press("<<<" + down(18) + "c");
  table.run(30);
  EXPECT_EQ(table.cues(), (Lines{"clear 1", "t_spin_mini 1"}));
  EXPECT_EQ(table.stat("score"), 18 + 200);
}

TEST(BlocksSpin, ScoresWithNoLine) {
  WellTable table({.layout = {"####......", "###...###.", "####.####."}, .queue = "T"});
  table.press("c" + down(18) + "c!");
  EXPECT_EQ(table.cues(), Lines{"t_spin 0"});
  EXPECT_EQ(table.stat("score"), 18 + 400);
}

TEST(BlocksSpin, AFallAfterTheTurnIsNone) {
  WellTable table({.layout = {".#########"}, .queue = "T"});
  table.press("c<<<<!");  // Ends on the very cells of the mini.
  EXPECT_EQ(table.cues(), Lines{"clear 1"});
}

using Worth = std::pair<std::int64_t, int>;

Worth worth(Scoring& scoring, const Clear& clear) {
  const Award award = scoring.award(clear);
  return {award.points, award.attack};
}

TEST(BlocksScoring, EachClearAloneAndAfterADifficultOne) {
  const std::vector<std::tuple<Clear, Worth, Worth>> cases{
      {{1}, {100, 0}, {100, 0}},
      {{2}, {300, 1}, {300, 1}},
      {{3}, {500, 2}, {500, 2}},
      {{4}, {800, 4}, {1200, 5}},
      {{0, Spin::mini}, {100, 0}, {100, 0}},
      {{1, Spin::mini}, {200, 0}, {300, 1}},
      {{2, Spin::mini}, {400, 1}, {600, 2}},
      {{0, Spin::full}, {400, 0}, {400, 0}},
      {{1, Spin::full}, {800, 2}, {1200, 3}},
      {{2, Spin::full}, {1200, 4}, {1800, 5}},
      {{3, Spin::full}, {1600, 6}, {2400, 7}},
      {{2, Spin::none, true}, {1500, 10}, {1500, 10}},
      {{3, Spin::none, true}, {2300, 10}, {2300, 10}},
      {{4, Spin::none, true}, {2800, 10}, {4400, 10}}};
  for (const auto& [clear, alone, following] : cases) {
    Scoring first;
    EXPECT_EQ(worth(first, clear), alone);
    Scoring second;
    second.award({4});
    second.award({0});
    EXPECT_EQ(worth(second, clear), following);
  }
}

TEST(BlocksScoring, OnlyAnEasyClearBreaksBackToBack) {
  Scoring scoring;
  scoring.award({0, Spin::full});
  EXPECT_FALSE(scoring.award({4}).back_to_back);
  scoring.award({0, Spin::full});
  EXPECT_TRUE(scoring.award({1, Spin::mini}).back_to_back);
  scoring.award({3});
  EXPECT_FALSE(scoring.award({4}).back_to_back);
}

TEST(BlocksScoring, AComboGrowsUntilAShapeClearsNothing) {
  Scoring scoring;
  for (int count = 0; const int attack : {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5}) {
    EXPECT_EQ(worth(scoring, {1}), Worth(100 + 50 * count++, attack));
  }
  scoring.award({0});
  EXPECT_EQ(worth(scoring, {1}), Worth(100, 0));
}

// Each test runs with the seats both ways round, so that either one's input is played first.
class BlocksVersus : public testing::TestWithParam<Seat> {
 protected:
  static std::int64_t stat(const WellTable& table, Seat seat, Name name) {
    return table.world().stat(seat, name).integer();
  }

  Seat me = GetParam();
  Seat rival = 1 - GetParam();
};
INSTANTIATE_TEST_SUITE_P(Seat, BlocksVersus, testing::Values(0, 1));

TEST_P(BlocksVersus, GarbageWaitsAndEntersWhenAShapeClearsNothing) {
  WellTable table({.layout = shaft(4), .queue = "IT", .hole_change = 0}, 2);
  table.send(i_into_shaft, me);
  table.run(1);
  EXPECT_EQ(stat(table, rival, "incoming"), 4);
  EXPECT_EQ(stat(table, me, "sent"), 4);
  EXPECT_EQ(table.cues(me), (Lines{"clear 4", "attack 4"}));

  table.send("!", rival);  // Not held by the other well's clear.
  table.run(1);
  EXPECT_EQ(table.cues(rival), Lines{"garbage 4"});
  EXPECT_EQ(stat(table, rival, "incoming"), 0);
  const Lines rows = table.stack(10, rival);
  EXPECT_EQ(rows.front(), "...IIII...");
  EXPECT_EQ(Lines(rows.begin() + 1, rows.begin() + 6), shaft(4));
  EXPECT_EQ(std::ranges::count(rows.back(), '#'), 9);
  EXPECT_EQ(table.stack(4, rival), Lines(4, rows.back()));
}

TEST_P(BlocksVersus, AnAttackCancelsWaitingRowsFirst) {
  WellTable table({.layout = shaft(8), .queue = "III"}, 2);
  table.press(i_into_shaft, me);
  table.press(i_into_shaft, me);
  EXPECT_EQ(stat(table, rival, "incoming"), 4 + 5);
  table.press(i_into_shaft, rival);
  EXPECT_EQ(stat(table, rival, "incoming"), 5);
  EXPECT_EQ(stat(table, me, "incoming"), 0);
  EXPECT_EQ(table.cues(rival), Lines{"clear 4"});
}

TEST_P(BlocksVersus, TenRowsEnterAtMostAndTheirHolesMove) {
  WellTable table({.layout = shaft(4, {}), .queue = "IOOOOO", .hole_change = 100}, 2);
  table.press(i_into_shaft, me);
  for (const char* keys : {"<<<<!", "<<!", "!", ">>!", ">>>>!"}) table.press(keys, me);
  EXPECT_EQ(stat(table, rival, "incoming"), 20);  // Two perfect clears.
  table.press("!", rival);
  EXPECT_EQ(stat(table, rival, "incoming"), 10);
  EXPECT_NE(table.stack(10, rival), Lines(10, table.stack(1, rival).front()));
}

TEST_P(BlocksVersus, GarbageThatPushesABlockOffTheBoardLoses) {
  WellTable table({.height = 8, .hidden_rows = 2, .layout = shaft(4, {}), .queue = "I"}, 2);
  table.press(i_into_shaft, me);
  table.press("!", rival);
  table.run(1);
  EXPECT_EQ(table.cues(rival), (Lines{"garbage 10", "top_out"}));
  EXPECT_EQ(table.end_reason(), "top_out");
  EXPECT_EQ(table.winners(), Seats{me});
}

TEST_P(BlocksVersus, GarbageOfThisTickDoesNotEnterYet) {
  WellTable table({.layout = shaft(4), .queue = "I"}, 2);
  table.send(i_into_shaft, me);
  table.send("!", rival);
  table.run(1);
  EXPECT_EQ(stat(table, rival, "incoming"), 4);
}

TEST_P(BlocksVersus, AttacksOfOneTickCross) {
  WellTable table({.layout = shaft(4), .queue = "I"}, 2);
  table.run(me);
  table.send(i_into_shaft, me);
  table.press(i_into_shaft, rival);
  EXPECT_EQ(stat(table, me, "incoming"), 4);
  EXPECT_EQ(stat(table, rival, "incoming"), 4);
}

Config tower() {
  return {.layout = Lines(20, "....##...."), .queue = "O"};
}

TEST_P(BlocksVersus, ToppingOutInOneTickIsADraw) {
  WellTable table(tower(), 2);
  table.send("c", me);
  table.run_to(29);
  table.send("!", me);  // Played after the delay has locked the rival's shape.
  table.run(5);
  EXPECT_EQ(table.end_reason(), "top_out");
  EXPECT_EQ(table.winners(), Seats{});
}

TEST_P(BlocksVersus, ToppingOutATickLaterWins) {
  WellTable table(tower(), 2);
  table.run_to(28);
  table.send("!", rival);
  table.run(5);
  EXPECT_EQ(table.tick(), 30);
  EXPECT_EQ(table.winners(), Seats{me});
  EXPECT_EQ(table.cues(me), Lines{});
}

TEST_P(BlocksVersus, TheFirstAtTheGoalWins) {
  WellTable table({.goal = 4, .layout = shaft(4), .queue = "I"}, 2);
  table.send(i_into_shaft, me);
  table.run(1);
  table.send(i_into_shaft, rival);
  table.run(30);
  EXPECT_EQ(table.end_reason(), "goal");
  EXPECT_EQ(table.winners(), Seats{me});
}

TEST_P(BlocksVersus, ResigningLoses) {
  WellTable table({}, 2);
  table.command(CommandKind::resign, rival);
  table.run(1);
  EXPECT_EQ(table.end_reason(), "resigned");
  EXPECT_EQ(table.winners(), Seats{me});
}

TEST(BlocksBot, TwoOfThemKeepTheirWellsAlike) {
  WellTable table({.layout = shaft(8), .queue = "II"}, 2);
  table.watch_bots(900);
  EXPECT_GE(table.stat("sent.0"), 4);
  EXPECT_EQ(table.rows(0), table.rows(1));
  EXPECT_EQ(table.cues(0), table.cues(1));
  EXPECT_EQ(table.text("next.0"), table.text("next.1"));
}

TEST(BlocksBot, FinishesASprintAtSlowAndFastGravity) {
  for (const int level : {1, 15}) {
    WellTable table({.level = level, .goal = 40});
    table.watch_bots(120 * ticks_per_second);
    EXPECT_EQ(table.end_reason(), "goal") << "level " << level;
  }
}

TEST(BlocksBot, SlidesUnderAnOverhang) {
  WellTable table({.layout = {"##........", ".........."}, .queue = "I", .hold = false});
  while (table.lock_ticks().empty()) table.watch_bots(1);
  EXPECT_EQ(table.stack(2), (Lines{"##........", "IIII......"}));
}

}  // namespace
}  // namespace gridstep::blocks
