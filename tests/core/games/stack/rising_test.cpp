#include <gtest/gtest.h>

#include <any>

#include "layouts.hpp"

namespace gridstep::stack {
namespace {

// 65536 / 47 ticks, rounded up, is 1395 a tick.
Config fast(Lines layout) {
  return {.layout = std::move(layout), .speed = top_speed};
}

// Twelve rows high in its first column. Swap [3, 11] for a match that leaves it so.
Config tower() {
  Lines layout;
  for (int pair = 0; pair < 5; ++pair) layout.insert(layout.end(), {"b.....", "y....."});
  layout.insert(layout.end(), {"b.....", "yrrgr."});
  return fast(layout);
}

std::vector<Seat> winners(const Table& table) {
  return table.simulation().result().value().winners;
}

void let_bot_play(Table& table, Tick until) {
  while (table.tick() < until && table.end_reason().empty()) {
    if (auto action = table.simulation().rules().best_any(table.world(), 0)) table.input(*action);
    table.run(4);
  }
}

TEST(StackRise, ARowComesFromBelowWithNoFrameInBetween) {
  Table table(game(), Config{.layout = {"r....."}, .speed_up_ticks = 0});
  const std::string next_row = table.world().stat("next_row").text();
  EXPECT_EQ(table.stat("rise_rate"), 70);
  table.run(1);
  EXPECT_EQ(table.simulation().next_due(), 937);  // 65536 / 70, rounded up.
  table.run_to(1000);
  ASSERT_EQ(table.frames().size(), 1U);
  EXPECT_EQ(table.events().front(), "937: move [0, 11] to [0, 10] for 0");
  EXPECT_EQ(bottom_rows(table, 2), (Lines{"r.....", next_row}));
  EXPECT_EQ(table.stat("rise"), 0);
  EXPECT_EQ(table.stat("rise_tick"), 937);
  EXPECT_EQ(table.stat("rows"), 1);
}

TEST(StackRise, TheSpeedGoesUpInSteps) {
  Table table(game(), Config{.layout = {"r....."}});
  table.run_to(900);
  EXPECT_EQ(table.frames().back().stats,
            (Values{{"speed", 2}, {"rise", 900 * 70}, {"rise_tick", 900}, {"rise_rate", 74}}));
  table.run_to(1000);
  EXPECT_EQ(events_with(table, "shift"), Lines{"935: cue shift"});  // 2536 / 74 more.
}

TEST(StackRise, HaltsForAClearThatOutlastsTheStopClock) {
  Table table(game(), fast(three));
  swap_in(table, 1, {2, 11});
  table.run_to(92);
  EXPECT_EQ(table.stat("rise"), 5 * 1395);
  EXPECT_EQ(table.stat("rise_rate"), 0);
  table.run_to(140);
  EXPECT_EQ(events_with(table, "shift"), Lines{"135: cue shift"});  // 47 + 88.
}

TEST(StackRise, HaltsForAStopClockThatOutlastsTheClear) {
  Config config = fast(three);
  config.stop_ticks_per_block = 100;
  Table table(game(), config);
  swap_in(table, 1, {2, 11});
  table.run_to(350);
  EXPECT_EQ(events_with(table, "shift"), Lines{"347: cue shift"});  // 47 + 300.
}

TEST(StackRise, ShiftsOnlyWhenNoEventRunsAndNothingIsHeld) {
  Table table(game(), fast({"rg...."}));
  swap_in(table, 45, {0, 11});
  swap_in(table, 46, {0, 11});
  table.run_to(60);
  EXPECT_EQ(table.statuses().back(), "49: 0/2 applied");
  EXPECT_EQ(events_with(table, "shift"), Lines{"53: cue shift"});
}

TEST(StackRise, ARepeatingSwapDoesNotHoldItUp) {
  Table table(game(), fast({"rg...."}));
  table.repeat(Action::swap({0, 11}));
  table.run_to(60);
  EXPECT_EQ(events_with(table, "shift"), Lines{"49: cue shift"});
}

TEST(StackRaise, BringsARowInSixteenTicksForAPoint) {
  Table table(game(), still({"r....."}));
  table.input(Action::raise());
  table.run_to(100);
  EXPECT_EQ(events_with(table, "shift"), Lines{"17: cue shift"});
  EXPECT_EQ(table.stat("score"), 1);
  EXPECT_EQ(table.stat("rise_rate"), 0);
}

TEST(StackRaise, StartsAfterTheClearAndEmptiesTheStopClock) {
  Table table(game(), still(combo_of_four));
  swap_in(table, 1, {0, 10});
  table.run_to(9);
  table.input(Action::raise());
  table.run_to(101);
  EXPECT_EQ(table.stat("stop_until"), 165);
  table.run_to(120);
  EXPECT_EQ(table.stat("stop_until"), 102);
  EXPECT_EQ(events_with(table, "shift"), Lines{"118: cue shift"});
}

TEST(StackRaise, IsEndedByAMatch) {
  Table table(game(), still(three));
  table.input(Action::raise());
  swap_in(table, 1, {2, 11});
  table.run_to(300);
  EXPECT_EQ(table.stat("rise"), 4 * 4096);
  EXPECT_EQ(table.stat("rows"), 0);
}

TEST(StackTopOut, ComesAfterTheGrace) {
  Table table(game(), tower());
  EXPECT_EQ(table.stat("grace_until"), 120);
  EXPECT_TRUE(table.world().stat("danger").flag());
  table.input(Action::raise());
  table.run_to(500);
  EXPECT_EQ(table.statuses(), Lines{"1: 0/1 rejected illegal"});
  EXPECT_EQ(table.events(), Lines{"120: cue top_out"});
  EXPECT_EQ(table.end_reason(), "topped_out");
}

TEST(StackTopOut, AClearPausesTheGrace) {
  Table table(game(), tower());
  swap_in(table, 1, {3, 11});
  table.run_to(50);
  EXPECT_EQ(table.stat("grace_until"), 0);
  table.run_to(500);
  EXPECT_EQ(events_with(table, "top_out"), Lines{"208: cue top_out"});
}

TEST(StackTopOut, LeavingTheTopRowRefillsTheGrace) {
  Config config = tower();
  config.layout.back() = "y.....";
  Table table(game(), config);
  swap_in(table, 100, {0, 0});
  table.run_to(164);  // It starts to fall in tick 116, and the next row takes 47.
  EXPECT_EQ(table.stat("grace_until"), 116 + 47 + 120);
}

TEST(StackVersus, BothSeatsGetTheSameRowsWhoeverIsAhead) {
  Table table(game(), Config{.speed = 0}, 2);
  EXPECT_EQ(table.rows(0), table.rows(1));
  for (const Seat seat : {0, 0, 1, 1}) {
    table.input(Action::raise(), seat);
    table.run(400);
  }
  EXPECT_EQ(table.stat("rows.1"), 2);
  EXPECT_EQ(table.rows(0), table.rows(1));
  EXPECT_EQ(table.world().stat("next_row.0"), table.world().stat("next_row.1"));
}

TEST(StackVersus, AComboSendsGarbageEquallyFastFromEitherSeat) {
  for (const Seat seat : {0, 1}) {
    const Seat rival = 1 - seat;
    Table table(game(), still(combo_of_four), 2);
    swap_in(table, 1, {0, 10}, seat);
    table.run_to(154);
    EXPECT_EQ(table.world().stat(rival, "garbage"), 3);
    table.run_to(162);
    EXPECT_EQ(table.world().stat(rival, "garbage"), 0);
    EXPECT_TRUE(table.events().back().starts_with("162: cue thud 3 [0, 7]"));
    EXPECT_EQ(table.rows(rival).at(7), "###...");
  }
}

TEST(StackVersus, AChainSendsOneTallSlabWhenItEnds) {
  Table table(game(), still(chain_of_three), 2);
  swap_in(table, 1, {2, 11});
  table.run_to(500);
  EXPECT_EQ(events_with(table, "cue garbage"), Lines{"295: cue garbage 12 on board 1"});
  EXPECT_EQ(events_with(table, "thud"), Lines{"454: cue thud 12 [0, 9] on board 1"});
  EXPECT_EQ(bottom_rows(table, 5, 1), (Lines{"......", "######", "######", "..gbb.", "rrgrgb"}));
}

TEST(StackVersus, WhatDoesNotFitWaitsAboveTheBoard) {
  Config config = still({".....y", "..gbbp", "rrgrgb"});
  config.height = 4;
  Table table(game(), config, 2);
  swap_in(table, 1, {2, 3});
  table.run_to(1000);
  EXPECT_EQ(table.rows(1).front(), "######");
  EXPECT_EQ(table.stat("garbage.1"), 6);
  EXPECT_EQ(table.tick(), 308 + 150 + 120);  // The last chained block lands in tick 308.
  EXPECT_EQ(winners(table), std::vector<Seat>{0});
}

TEST(StackVersus, TheRestOfASlabFollowsOnceThereIsRoom) {
  Config config = still({"....p.", "..gbb.", "rrgrgb"});
  config.height = 4;
  Table table(game(), config, 2);
  swap_in(table, 1, {2, 3});
  table.run_to(470);
  EXPECT_EQ(table.stat("garbage.1"), 6);
  swap_in(table, 471, {4, 1}, 1);  // The purple block falls away from under the slab in tick 487.
  table.run_to(488);
  EXPECT_EQ(table.stat("garbage.1"), 0);
  EXPECT_EQ(table.rows(1), (Lines{"######", "######", "..gbbp", "rrgrgb"}));
  const auto slab_at = [&](Cell cell) {
    return table.world().props(table.world().at({cell, 0, 1})->id);
  };
  EXPECT_EQ(slab_at({0, 0}), slab_at({5, 1}));
}

TEST(StackVersus, SlabsOfOneWidthTakeTurnsOverTheBoard) {
  Table table(game(), still({"rb..yg", "ry..bg", "gr..gb", "rp..pg"}), 2);
  swap_in(table, 1, {0, 10});
  swap_in(table, 2, {4, 10});
  table.run_to(200);
  EXPECT_EQ(events_with(table, "thud"),
            (Lines{"162: cue thud 3 [0, 7] on board 1", "170: cue thud 3 [3, 7] on board 1"}));
}

TEST(StackVersus, ACombosGarbageGoesBehindThatOfItsChain) {
  Table table(game(), still({".gg...", "rrgrg."}), 2);
  swap_in(table, 1, {2, 11});
  table.run_to(300);
  EXPECT_EQ(table.stat("score.0"), 30 + 40 + 20 + 50);
  EXPECT_EQ(events_with(table, "stop").back(), "106: cue stop 340 [1, 11]");
  EXPECT_EQ(events_with(table, "cue garbage"),
            (Lines{"203: cue garbage 6 on board 1", "203: cue garbage 3 on board 1"}));
}

TEST(StackVersus, FlatGarbageWaitsForAClear) {
  Table table(game(), still(combo_of_four), 2);
  swap_in(table, 1, {0, 10});
  swap_in(table, 100, {0, 10}, 1);
  table.run_to(210);
  EXPECT_EQ(events_with(table, "create").at(0), "202: create garbage [0, 0] for 0 on board 1");
}

TEST(StackVersus, ToppingOutTogetherIsADraw) {
  Table table(game(), Config{.speed = top_speed}, 2);
  table.run_to(10'000);
  EXPECT_EQ(table.end_reason(), "topped_out");
  EXPECT_EQ(events_with(table, "top_out").size(), 2U);
  EXPECT_EQ(winners(table), std::vector<Seat>{});
}

TEST(StackVersus, ResigningLoses) {
  Table table(game(), {}, 2);
  table.command(CommandKind::resign, 0);
  table.run(1);
  EXPECT_EQ(table.end_reason(), "resigned");
  EXPECT_EQ(winners(table), std::vector<Seat>{1});
}

TEST(StackConfig, TheFirstBoardHasThirtyBlocksAndNoRun) {
  for (int seed = 0; seed < 20; ++seed) {
    Table table(game(), Config{.kinds = 3}, 1, std::to_string(seed));
    table.run(100);
    EXPECT_EQ(table.simulation().snapshot().pieces.size(), 30U);
    EXPECT_EQ(table.events(), Lines{});
  }
}

TEST(StackConfig, ABadLayoutIsNamed) {
  EXPECT_EQ(test::config_error(game(), still({"......", "rgx..."})),
            "layout, row 2, column 3: 'x' is not one of \"rgbypo#.\"");
  EXPECT_EQ(test::config_error(game(), still({"rg"})), "layout has 2 columns, but width is 6");
  EXPECT_EQ(test::config_error(game(), still(Lines(13, "......"))),
            "layout has 13 rows, but height is 12");
}

TEST(StackBot, BeatsASeatThatDoesNothing) {
  Table table(game(), Config{.speed = 30}, 2);
  let_bot_play(table, 10'000);
  EXPECT_EQ(winners(table), std::vector<Seat>{0});
  EXPECT_GT(table.stat("score.0"), table.stat("score.1"));
}

}  // namespace
}  // namespace gridstep::stack
