#include <gtest/gtest.h>

#include <algorithm>

#include "actions.hpp"
#include "core/playtest/bots.hpp"
#include "dungeon/dungeon.hpp"
#include "dungeon/field_of_view.hpp"
#include "support/table.hpp"

namespace gridstep::dungeon {
namespace {

using test::Lines;
using test::Table;

Lines seen_by(const Table& table, Viewer viewer) {
  return board_rows(table.simulation().snapshot_for(viewer), game().about);
}

TEST(DungeonFog, ASeatSeesSoFarAndNotThroughWallsOrDoors) {
  const Table table(game(), Config{.map = {"$$$$$$$", "$$$#$$$", "$$D@$$$", "$$$$$$$"}, .fog = 2});
  EXPECT_EQ(seen_by(table, 0), (Lines{".$$.$$.", ".$$#$$.", "..D@$$.", ".$$$$$."}));
}

TEST(DungeonFog, OpenCellsSeeEachOtherAlike) {
  Random random("fog");
  Map map({9, 9});
  for (const Cell cell : map.cells()) map[cell] = random.below(4) == 0 ? Tile::wall : Tile::floor;
  const auto sees = [&](Cell from, Cell to) {
    return std::ranges::count(field_of_view(map, from, 5), to) > 0;
  };
  const std::vector<Cell> open = cells_with(map, std::not_fn(is_barrier));
  for (const Cell one : open) {
    for (const Cell other : open) EXPECT_EQ(sees(one, other), sees(other, one));
  }
}

TEST(DungeonFog, WallsStayOnceSeenAndNothingElseDoes) {
  Table table(game(), Config{.map = {"#@....", "#~...#"}, .fog = 1});
  for (int step = 0; step < 2; ++step) table.play(right);
  EXPECT_EQ(seen_by(table, 0), (Lines{"#..@..", "#....."}));
  table.play(left);
  EXPECT_EQ(seen_by(table, 0), (Lines{"#.@...", "#~...."}));
}

TEST(DungeonFog, EachSeatHasItsOwnSightAndSpectatorsWhatAllShare) {
  const Table table(game(), Config{.map = {"k@$@!"}, .fog = 1}, 2);
  EXPECT_EQ(seen_by(table, 0), Lines{"k@$.."});
  EXPECT_EQ(seen_by(table, 1), Lines{"..$@!"});
  EXPECT_EQ(seen_by(table, public_view), Lines{"..$.."});
}

TEST(DungeonFog, AnEnemyTakesNoTimeUntilItStepsIntoSight) {
  Table table(game(), Config{.map = {"@....e"}, .fog = 2});
  for (int round = 0; round < 3; ++round) table.play(Action::wait());
  EXPECT_EQ(table.tick(), 11);
  EXPECT_EQ(table.seen(0), Lines{"3: create enemy [2, 0] for 8 #2"});
}

TEST(DungeonFog, WhatLiesBeyondAWallChangesNeitherFramesNorTheBot) {
  const auto frames_with = [](const std::string& beyond) {
    Table table(game(), Config{.map = {"@...$.#" + beyond, "......#....."}, .fog = 2});
    for (int round = 0; round < 12; ++round)
      table.play(*table.simulation().rules().best_any(table.world(), 0));
    EXPECT_EQ(table.stat("coins"), 1);
    return table.frames_for(0);
  };
  EXPECT_EQ(frames_with("....>"), frames_with("E$ke#"));
}

TEST(DungeonFog, TheBotExploresUntilItFindsTheWayOut) {
  const GameType type = game();
  for (int seed = 0; seed < 12; ++seed) {
    const Header header{&type,
                        std::to_string(seed),
                        1 + seed % 2,
                        Config{.enemies = 0, .fog = 1 + seed % 4},
                        {.ticks = 40'000}};
    EXPECT_EQ(play_with_bot(header, Bot::greedy).result.reason, "escaped") << seed;
  }
}

}  // namespace
}  // namespace gridstep::dungeon
