// Joint phases, input out of turn, and timeouts.
#include <gtest/gtest.h>

#include "core/puppet.hpp"
#include "support/table.hpp"

namespace gridstep::test {
namespace {

Stage joint_stage() {
  return {.board_per_seat = true, .prepare = [](World& world) { world.act_together(); }};
}

TEST(JointPhase, EachSeatWaitsForItsOwnBoardAndTurnsWaitForAll) {
  Table table(puppet(), joint_stage(), 2);
  EXPECT_EQ(table.world().stat("turn"), Value("all"));
  table.input(taking(10, 0), 0);
  table.input(taking(3, 1), 1);
  table.input(doing([](World& world) {
                world.take_turns();
                world.give_turn(1);
              }),
              1);
  table.input(Act{}, 1);
  table.settle();
  EXPECT_EQ(table.statuses(), (Lines{"1: 1/1 applied", "1: 1/2 held", "1: 1/3 held",
                                     "1: 0/1 applied", "4: 1/2 applied", "11: 1/3 applied"}));
  EXPECT_EQ(table.stat("turn"), 0);
}

TEST(JointPhase, BeginsWhenTheRunningTurnIsOver) {
  Table table(puppet(), Stage{.board_per_seat = true}, 3);
  table.input(doing([](World& world) {
    world.act_together();
    world.move(a, {0, 1}, 5);
  }));
  table.input(Act{}, 2);
  table.settle();
  EXPECT_EQ(table.statuses().back(), "6: 2/1 applied");
  EXPECT_TRUE(table.world().has_turn(1));
}

TEST(JointPhase, ItsTimeoutComesEvenToABusySeatAndCostsNobodyTheNextTurn) {
  Stage stage = joint_stage();
  stage.on_timeout = [](World& world, Seat seat) {
    if (world.add_stat(seat, "late", 1) == 2) world.take_turns();
  };
  Table table(puppet(), stage, 2);
  table.input(taking(5, 1), 1);
  table.run(1);
  table.command(CommandKind::timeout, 1);
  table.run(9);
  // In an odd tick, seat 1 comes first.
  for (const Seat seat : {0, 1}) table.command(CommandKind::timeout, seat);
  table.run(1);
  EXPECT_EQ(table.simulation().snapshot().stats, (Values{{"late.1", 2}, {"turn", 0}}));
}

TEST(Timeout, TheHookIsPlayedAsTheTurn) {
  Table table(puppet(), Stage{.on_timeout = [](World& world, Seat) { world.move(a, {0, 1}, 5); }},
              2);
  table.command(CommandKind::timeout, 1);
  table.command(CommandKind::timeout, 0);
  table.input(Act{}, 1);
  table.settle();
  EXPECT_EQ(table.events(), Lines{"1: move [0, 0] to [0, 1] for 5"});
  EXPECT_EQ(table.statuses(), (Lines{"1: 1/1 held", "6: 1/1 applied"}));
}

TEST(OutOfTurn, AGameMayHaveItRejectedWhileARepeatStillWaits) {
  GameType game = puppet();
  game.about.out_of_turn = OutOfTurn::reject;
  Table table(game, {}, 2);
  table.input(Act{}, 1);
  table.run(1);
  table.input(taking(3));
  table.input(Act{});
  table.settle();
  EXPECT_EQ(table.statuses(), (Lines{"1: 1/1 rejected not_your_turn", "2: 0/1 applied",
                                     "2: 0/2 held", "5: 0/2 rejected not_your_turn"}));

  table.repeat(taking(1), 1);
  table.run(5);
  table.play(Act{});
  EXPECT_TRUE(table.statuses().back().starts_with("11: 1/2 applied"));
}

}  // namespace
}  // namespace gridstep::test
