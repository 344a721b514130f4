#include "dungeon/dungeon.hpp"

#include <gtest/gtest.h>

#include "actions.hpp"
#include "dungeon/level.hpp"
#include "support/table.hpp"

namespace gridstep::dungeon {
namespace {

using test::Lines;
using test::Table;

void play(Table& table, Action action, int times) {
  for (int n = 0; n < times; ++n) table.play(action);
}

Value prop(const Table& table, Cell cell, Name name) {
  return table.world().props(table.world().at({cell, actor_layer})->id).at(name);
}

TEST(DungeonRound, EnemiesStartTogetherAndInputWaitsForTheSlowest) {
  Table table(game(), Config{.map = {"e....@.....E"}});
  table.input(right);
  table.input(left);
  table.run_to(23);
  EXPECT_EQ(table.events(EventKind::move),
            (Lines{"1: move [5, 0] to [6, 0] for 8", "9: move [11, 0] to [10, 0] for 14",
                   "9: move [0, 0] to [1, 0] for 8", "23: move [6, 0] to [5, 0] for 8"}));
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 applied", "1: 0/2 held", "23: 0/2 applied"}));
}

TEST(DungeonRound, EndsWhenTheLastEnemyIsSlain) {
  Table table(game(), Config{.map = {"@e."}, .goblin = {.health = 1}});
  for (int n = 0; n < 3; ++n) table.input(right);
  table.settle();
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 applied", "1: 0/2 held", "1: 0/3 held",
                                     "13: 0/2 applied", "21: 0/3 applied"}));
  EXPECT_EQ(table.rows(), Lines{"..@"});
}

TEST(DungeonRound, WallsAndTheEdgeAreIllegalAndCostNoRound) {
  Table table(game(), Config{.map = {"@#.", "..e"}});
  table.play(right);
  table.play(up);
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 rejected illegal", "2: 0/2 rejected illegal"}));
  EXPECT_EQ(table.events(), Lines{});

  std::vector<Action> legal;
  for (const std::any& action : table.simulation().rules().legal_any(table.world(), 0)) {
    legal.push_back(std::any_cast<Action>(action));
  }
  EXPECT_EQ(legal, (std::vector{stay, down}));
}

TEST(DungeonRound, ARepeatWalksOnUntilItIsBlocked) {
  Table table(game(), Config{.map = {"@..#"}});
  table.repeat(right);
  table.run_to(60);
  EXPECT_EQ(table.statuses(),
            (Lines{"1: 0/1 applied", "9: 0/1 applied again", "17: 0/1 rejected illegal again"}));
}

TEST(DungeonRound, ARepeatStopsWhenItIsCancelled) {
  Table table(game(), Config{.map = {"@....."}});
  table.repeat(right);
  table.run_to(10);
  table.command(CommandKind::cancel);
  table.run_to(60);
  EXPECT_EQ(table.rows(), Lines{"..@..."});
}

TEST(DungeonRound, TheExitEndsTheGameBeforeEnemiesAnswer) {
  Table table(game(), Config{.map = {"@>e"}});
  table.play(right);
  EXPECT_EQ(table.tick(), 9);
  EXPECT_EQ(table.end_reason(), "escaped");
  EXPECT_EQ(table.simulation().result()->winners, std::vector{0});
  EXPECT_EQ(table.stat("health"), 20);
}

TEST(DungeonEnemies, TakeTheShortestPathAroundWalls) {
  Table table(game(), Config{.map = {"....", ".##.", "@#e.", "##.."}});
  play(table, stay, 4);
  EXPECT_EQ(table.rows(), (Lines{"..e.", ".##.", "@#..", "##.."}));
  EXPECT_EQ(prop(table, {2, 0}, "facing"), Value("left"));
}

TEST(DungeonEnemies, StayWhenLockedInOrOutOfSight) {
  Table table(game(), Config{.map = {"eD.@..e.e"}, .sight = 3});
  table.play(stay);
  EXPECT_EQ(table.rows(), Lines{"eD.@.e..e"});
}

TEST(DungeonEnemies, AnOgreActsEveryOtherRound) {
  Table table(game(), Config{.map = {"E.......@.......e"}});
  play(table, stay, 4);
  EXPECT_EQ(table.rows(), Lines{"..e.....@...e...."});
  EXPECT_EQ(prop(table, {2, 0}, "kind"), Value("ogre"));
  EXPECT_EQ(prop(table, {12, 0}, "kind"), Value("goblin"));
}

TEST(DungeonEnemies, OfTwoThatWantOneCellTheOlderGetsIt) {
  Table table(game(), Config{.map = {"e.e", "#.#", "#@#"}});
  table.play(stay);
  EXPECT_EQ(table.rows(), (Lines{".ee", "#.#", "#@#"}));
}

TEST(DungeonEnemies, ABlockedOneTakesAnotherPathOfTheSameLength) {
  Table table(game(), Config{.map = {"#e.", "..e", "@.."}});
  table.play(stay);
  EXPECT_EQ(table.rows(), (Lines{"#..", ".e.", "@.e"}));
}

TEST(DungeonEnemies, AGoblinBehindAnOgreKeepsItsPaceAndNeverPasses) {
  Table table(game(), Config{.map = {"eE...@"}});
  play(table, stay, 2);
  EXPECT_EQ(table.events(EventKind::move),
            (Lines{"1: move [1, 0] to [2, 0] for 14", "1: move [0, 0] to [1, 0] for 14"}));
}

TEST(DungeonCombat, BumpingAttacksAndTheEnemyStrikesBack) {
  Table table(game(), Config{.map = {"@e"}});
  table.play(right);
  EXPECT_EQ(table.events(EventKind::cue), (Lines{"1: cue hit 1 [1, 0]", "11: cue hurt 2 [0, 0]"}));
  EXPECT_EQ(table.tick(), 21);
  EXPECT_EQ(prop(table, {0, 0}, "facing"), Value("right"));
  EXPECT_EQ(prop(table, {1, 0}, "facing"), Value("left"));
  EXPECT_EQ(prop(table, {1, 0}, "health"), Value(1));

  table.play(right);
  EXPECT_EQ(table.events(EventKind::destroy), Lines{"22: destroy [1, 0] for 12"});
  EXPECT_EQ(table.rows(), Lines{"@."});
  EXPECT_EQ(table.stat("health"), 18);
}

TEST(DungeonCombat, APlayerDiesOnce) {
  Table table(game(), Config{.map = {"e@e"}, .health = 1});
  table.play(stay);
  EXPECT_EQ(table.events(EventKind::cue), Lines{"1: cue hurt 2 [1, 0]"});
  EXPECT_EQ(table.tick(), 13);
  EXPECT_EQ(table.stat("health"), 0);
  EXPECT_EQ(table.end_reason(), "died");
  EXPECT_EQ(table.simulation().result()->winners, std::vector<Seat>{});
}

TEST(DungeonItems, EachSlotHoldsTheLatestItemOfItsClass) {
  Table table(game(), Config{.map = {"@smdl"}});
  const auto gear = [&] {
    return table.world().stat("weapon").text() + " " + table.world().stat("armour").text();
  };
  for (const char* expected : {"none none", "sword none", "sword mail", "dagger mail"}) {
    EXPECT_EQ(gear(), expected);
    table.play(right);
  }
  EXPECT_EQ(gear(), "dagger leather");
  EXPECT_EQ(table.rows(), Lines{"....@"});
}

TEST(DungeonItems, GearChangesDamageButABlowAlwaysHurts) {
  Table table(game(), Config{.map = {"@smk.DE", "#####e#"}});
  play(table, right, 5);
  EXPECT_EQ(table.stat("health"), 20 - (4 - 2) - 1);
  table.play(right);
  EXPECT_EQ(prop(table, {6, 0}, "health"), Value(6 - 3));
}

TEST(DungeonItems, AHeartRaisesTheMaximumAndAPotionHealsUpToIt) {
  Table table(game(), Config{.map = {"@~h!!"}, .breath = 0});
  table.play(right);
  play(table, stay, 11);
  EXPECT_EQ(table.stat("health"), 8);
  for (const int health : {13, 23, 25}) {
    table.play(right);
    EXPECT_EQ(table.stat("health"), health);
    EXPECT_EQ(table.stat("max_health"), 25);
  }
}

TEST(DungeonItems, AKeyOpensOneDoor) {
  Table table(game(), Config{.map = {"@$k$DD"}});
  play(table, right, 3);
  EXPECT_EQ(table.stat("coins"), 2);
  EXPECT_EQ(table.stat("keys"), 1);
  play(table, right, 2);
  EXPECT_EQ(table.stat("keys"), 0);
  EXPECT_EQ(table.rows(), Lines{"....@D"});
  EXPECT_EQ(table.statuses().back(), "37: 0/5 rejected illegal");
}

TEST(DungeonWater, DrainsBreathThenHealthAndLandRestoresBreath) {
  Table table(game(), Config{.map = {"@~~~."}, .breath = 2});
  for (const auto& [breath, health] : {std::pair(1, 20), {0, 20}, {0, 19}, {2, 19}}) {
    table.play(right);
    EXPECT_EQ(table.stat("breath"), breath);
    EXPECT_EQ(table.stat("health"), health);
  }
}

TEST(DungeonWater, Drowns) {
  Table table(game(), Config{.map = {"@~..e"}, .health = 1, .breath = 0});
  table.play(right);
  EXPECT_EQ(table.end_reason(), "died");
  EXPECT_EQ(table.rows(), Lines{".~..e"});
}

TEST(DungeonSeats, PlayInTurnAndWinTogether) {
  Table table(game(), Config{.map = {"@$.", "@.>"}}, 2);
  for (int n = 0; n < 2; ++n) {
    table.input(right, 1);
    table.input(right, 0);
  }
  table.settle();
  EXPECT_EQ(table.events(EventKind::move),
            (Lines{"1: move [0, 0] to [1, 0] for 8", "9: move [0, 1] to [1, 1] for 8",
                   "17: move [1, 0] to [2, 0] for 8", "25: move [1, 1] to [2, 1] for 8"}));
  EXPECT_EQ(table.stat("coins.0"), 1);
  EXPECT_EQ(table.stat("coins.1"), 0);
  EXPECT_EQ(table.simulation().result()->winners, (std::vector{0, 1}));
}

TEST(DungeonSeats, FriendsChangePlaces) {
  Table table(game(), Config{.map = {"@@"}}, 2);
  table.play(right, 0);
  EXPECT_EQ(prop(table, {0, 0}, "seat"), Value(1));
  EXPECT_EQ(prop(table, {1, 0}, "seat"), Value(0));
}

TEST(DungeonSeats, AnEnemyStrikesAPlayerOnlyAfterThatPlayersAction) {
  Table table(game(), Config{.map = {"@..@e"}}, 2);
  table.play(stay, 0);
  EXPECT_EQ(table.stat("health.1"), 20);
  table.play(stay, 1);
  EXPECT_EQ(table.stat("health.1"), 18);
}

TEST(DungeonSeats, TheLivingInheritKeysAndPlayOn) {
  Table table(game(), Config{.map = {"@ke", "###", "@D>"}, .health = 2}, 2);
  table.play(right, 0);
  EXPECT_EQ(table.stat("keys.0"), 0);
  EXPECT_EQ(table.stat("keys.1"), 1);
  table.play(right, 1);
  table.play(right, 1);
  EXPECT_EQ(table.end_reason(), "escaped");
  EXPECT_EQ(table.simulation().result()->winners, std::vector{1});
}

TEST(DungeonSeats, ResigningInMidStepLeavesTheGameToTheOthers) {
  Table table(game(), Config{.map = {"@>..@"}}, 2);
  table.input(right, 0);
  table.run(3);
  table.command(CommandKind::resign, 0);
  table.play(left, 1);
  EXPECT_EQ(table.end_reason(), "");
  EXPECT_EQ(table.rows(), Lines{".>.@."});
}

}  // namespace
}  // namespace gridstep::dungeon
