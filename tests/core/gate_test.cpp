#include <gtest/gtest.h>

#include "core/puppet.hpp"
#include "support/table.hpp"

namespace gridstep::test {
namespace {

TEST(Gate, HeldInputIsAppliedInTheTickThatTheCounterReturnsToZero) {
  Table table(puppet());
  table.input(taking(10));
  table.run(3);
  table.play(taking(5));
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 applied", "4: 0/2 held", "11: 0/2 applied"}));
  EXPECT_EQ(table.frames().back().tick, 16);
  EXPECT_EQ(table.frames().back().busy, 0);
}

TEST(Gate, RejectedAndInstantInputsLetTheNextThroughInTheSameTick) {
  Table table(puppet());
  for (const Act& act : {taking(2), illegal(), taking(0), taking(1), taking(0)}) table.input(act);
  table.settle();
  const Lines statuses = table.statuses();
  EXPECT_EQ(
      Lines(statuses.begin() + 5, statuses.end()),
      (Lines{"3: 0/2 rejected illegal", "3: 0/3 applied", "3: 0/4 applied", "4: 0/5 applied"}));
}

TEST(Gate, ATurnCountsOneEvenWhileNoEventRuns) {
  Table table(puppet());
  table.input(Act{[](World& world) -> Script { co_await world.wait(7); }});
  table.play(Act{});
  EXPECT_EQ(table.frames().front().busy, 1);
  EXPECT_EQ(table.statuses().back(), "8: 0/2 applied");
}

TEST(Gate, TheNinthHeldInputIsRejected) {
  Table table(puppet());
  for (int i = 0; i < 10; ++i) table.input(taking(5));
  table.run(1);
  EXPECT_EQ(table.statuses().at(8), "1: 0/9 held");
  EXPECT_EQ(table.statuses().at(9), "1: 0/10 rejected hold_full");
}

TEST(Gate, CancelComesBeforeTheReleaseOfTheSameTick) {
  Table table(puppet());
  table.input(taking(5));
  table.input(taking(5));
  table.run(5);
  table.input(taking(1));
  table.command(CommandKind::cancel);
  table.settle();
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 applied", "1: 0/2 held", "6: 0/2 rejected cancelled",
                                     "6: 0/3 applied"}));
}

TEST(Gate, ARepeatPlaysOncePerTurnAndAtMostOncePerTick) {
  Table slow(puppet());
  slow.repeat(taking(4));
  slow.run(9);
  EXPECT_EQ(slow.statuses(),
            (Lines{"1: 0/1 applied", "5: 0/1 applied again", "9: 0/1 applied again"}));

  Table instant(puppet());
  instant.repeat(taking(0));
  instant.run(3);
  EXPECT_EQ(instant.statuses(),
            (Lines{"1: 0/1 applied", "2: 0/1 applied again", "3: 0/1 applied again"}));
}

TEST(Gate, CancelDisconnectAndNewInputEachEndARepeat) {
  for (const Tick pause : {0, 4}) {
    for (const CommandKind kind :
         {CommandKind::cancel, CommandKind::disconnect, CommandKind::input}) {
      Table table(puppet());
      table.repeat(taking(4));
      table.run(pause);
      kind == CommandKind::input ? table.input(illegal()) : table.command(kind);
      table.run(20);
      EXPECT_EQ(table.events(), Lines{"1: swap [0, 0] to [1, 0] for 4"}) << name_of(kind) << pause;
    }
  }
}

TEST(Gate, InputOutOfTurnIsHeldAndResignedSeatsAreSkipped) {
  Table table(puppet(), {}, 3);
  table.input(taking(2), 2);
  table.run(1);
  table.command(CommandKind::resign, 1);
  table.run(1);
  table.play(taking(2), 0);
  table.play(taking(2), 1);
  EXPECT_EQ(table.statuses(), (Lines{"1: 2/1 held", "3: 0/1 applied", "5: 2/1 applied",
                                     "8: 1/1 rejected not_playing"}));
  EXPECT_EQ(table.stat("turn"), 0);
}

TEST(Gate, StopAndAbandonEndTheSessionAndRejectWhatIsHeld) {
  for (const auto& [kind, reason] :
       {std::pair{CommandKind::stop, "stopped"}, {CommandKind::abandon, "abandoned"}}) {
    Table table(puppet(), {}, 2);
    table.input(taking(5), 0);
    table.input(taking(5), 1);
    table.run(2);
    table.command(kind);
    table.run(1);
    EXPECT_EQ(table.end_reason(), reason);
    EXPECT_EQ(table.statuses().back(), "3: 1/1 rejected ended");
  }
}

TEST(Gate, TheRulesMayGiveTheTurnToAnySeat) {
  Table table(puppet(), {}, 3);
  table.play(doing([](World& world) { world.give_turn(0); }));
  EXPECT_EQ(table.stat("turn"), 0);
  table.play(Act{});
  EXPECT_EQ(table.stat("turn"), 1);
}

TEST(Gate, CommandsAreTakenFromSeatTickModSeats) {
  Table table(puppet(Pace::realtime), {}, 3);
  table.run(1);
  for (const Seat seat : {0, 1, 2, 0}) table.input(Act{}, seat);
  table.run(1);
  EXPECT_EQ(table.statuses(),
            (Lines{"2: 2/1 applied", "2: 0/1 applied", "2: 0/2 applied", "2: 1/1 applied"}));
}

TEST(Gate, ASeatWaitsOnItsOwnBoardOnly) {
  Table table(puppet(Pace::realtime), Stage{.board_per_seat = true}, 2);
  table.input(taking(9, 0), 0);
  table.run(1);
  table.input(taking(2, 1), 1);
  table.run(3);
  EXPECT_EQ(table.statuses().back(), "2: 1/1 applied");
  EXPECT_EQ(table.frames().back().tick, 4);  // One board's counter is back at zero.
  EXPECT_EQ(table.frames().back().busy, 1);
}

TEST(Gate, ANarrowedInputWaitsForItsCellsAndBlocksOnlyThoseWhoShareOne) {
  Table table(puppet(Pace::realtime));
  table.input(taking(6));
  table.run(1);
  table.input(Act{.scope = Scope::of({{1, 0}, {2, 0}})});
  table.input(Act{.scope = Scope::of({{2, 0}, {3, 0}})});
  table.input(Act{.scope = Scope::of({{0, 1}, {99, 99}})});
  table.input(Act{.scope = Scope::nothing()});
  table.settle();
  EXPECT_EQ(table.statuses(),
            (Lines{"1: 0/1 applied", "2: 0/2 held", "2: 0/3 held", "2: 0/4 applied",
                   "2: 0/5 applied", "7: 0/2 applied", "7: 0/3 applied"}));
}

TEST(Gate, AVerdictToWaitIsAskedAgainEachTick) {
  Table table(puppet());
  table.input(Act{.not_before = 30});
  table.run(100);
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 held", "30: 0/1 applied"}));
}

TEST(Gate, TheEndRejectsWhatIsHeldAndWhatCameForItsTick) {
  Table table(puppet());
  table.input(taking(9));
  table.input(taking(9));
  table.run(2);
  table.command(CommandKind::resign);
  table.input(taking(9));
  table.run(5);
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 applied", "1: 0/2 held", "3: 0/2 rejected ended",
                                     "3: 0/3 rejected ended"}));
  EXPECT_EQ(table.end_reason(), "resigned");
  EXPECT_EQ(table.tick(), 3);
}

}  // namespace
}  // namespace gridstep::test
