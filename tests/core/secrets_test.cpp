#include <gtest/gtest.h>

#include <set>

#include "core/puppet.hpp"
#include "support/table.hpp"

namespace gridstep::test {
namespace {

Stage secretive(const std::function<void(World&)>& prepare) {
  return {.prepare = [prepare](World& world) {
    world.keep_secrets();
    prepare(world);
  }};
}

class Concealing : public testing::Test {
 protected:
  void start(const std::function<void(World&)>& prepare) {
    table.emplace(puppet(Pace::realtime), secretive(prepare), 2);
  }
  void now(std::function<void(World&)> work, Tick then_run = 1) {
    table->input(doing(std::move(work), Scope::nothing()));
    table->run(then_run);
  }
  Snapshot snapshot(Viewer viewer) const { return table->simulation().snapshot_for(viewer); }

  std::optional<Table> table;
};

TEST_F(Concealing, OthersSeeADisguiseWithNoPropsOrNothing) {
  start([](World& world) {
    world.conceal(a, {0});
    world.update(b, {{"rank", 7}});
    world.conceal(b, {0}, "back");
  });
  EXPECT_EQ(snapshot(0).pieces, table->simulation().snapshot().pieces);
  for (const Viewer other : {Viewer(1), public_view}) {
    EXPECT_EQ(snapshot(other).pieces,
              (std::vector<Snapshot::Standing>{{{PieceId{1}, "back", {1, 0}}}}));
    EXPECT_EQ(table->world().seen_pieces(other), (std::vector<Piece>{{b, "back", {1, 0}}}));
    EXPECT_FALSE(table->world().sees(other, b));
  }
  now([](World& world) { world.reveal(b); });
  EXPECT_EQ(table->seen(1), Lines{"1: update b #1"});
  EXPECT_EQ(snapshot(1).pieces[0].props, (Values{{"rank", 7}}));
  EXPECT_EQ(table->seen(0), Lines{});
}

TEST_F(Concealing, WhatIsHiddenMakesNoFrameAndNoCount) {
  start([](World& world) { world.conceal(a, {0}); });
  now([](World& world) {
    world.move(a, {0, 1}, 9);
    world.conceal(world.create("c", {3, 1}), {});
    world.conceal_stat("hand", {0});
    world.set_stat("hand", 5);
    world.cue({.name = "psst", .seats = {0}});
  });
  EXPECT_EQ(snapshot(0).busy, 1);
  EXPECT_EQ(snapshot(1).busy, 0);
  table->run(20);
  EXPECT_EQ(table->seen(0), (Lines{"1: move [0, 0] to [0, 1] for 9 #1", "1: cue psst #0"}));
  EXPECT_EQ(table->frames_for(1), std::vector<Frame>{});

  now([](World& world) { world.reveal_stat("hand"); });
  EXPECT_EQ(snapshot(1).stats, (Values{{"hand", 5}}));
}

TEST_F(Concealing, APieceMayLeaveAndComeBackInMidMove) {
  start([](World&) {});
  now([](World& world) { world.move(a, {0, 1}, 10); }, 3);
  now([](World& world) { world.conceal(a, {0}); }, 3);
  EXPECT_EQ(snapshot(1).running.size(), 0);
  now([](World& world) { world.reveal(a); }, 10);
  EXPECT_EQ(table->seen(1), (Lines{"1: move [0, 0] to [0, 1] for 10 #1",
                                   "4: destroy [0, 1] for 0 #1", "7: create a [0, 1] for 4 #3"}));
  EXPECT_EQ(table->frames_for(1).back().tick, 11);
}

TEST_F(Concealing, ASwapWithWhatIsNotThereIsAMove) {
  start([](World& world) { world.conceal(a, {0}); });
  now([](World& world) { world.swap({0, 0}, {1, 0}, 5); });
  EXPECT_EQ(table->seen(0), Lines{"1: swap [0, 0] to [1, 0] for 5 #1"});
  EXPECT_EQ(table->seen(1), Lines{"1: move [1, 0] to [0, 0] for 5 #1"});
}

TEST_F(Concealing, AViewComesToRestBeforeTheTruthDoes) {
  start([](World& world) { world.conceal(a, {0}); });
  now(
      [](World& world) {
        world.move(a, {0, 1}, 20);
        world.move(b, {1, 1}, 5);
      },
      30);
  EXPECT_EQ(table->frames_for(1).back().tick, 6);
  EXPECT_EQ(table->frames_for(0).back().tick, 21);
}

TEST_F(Concealing, AnActionsIdsAreThoseOfItsSeatsView) {
  start([](World& world) { world.conceal(a, {0}); });
  const std::any for_b = table->simulation().action_for(1, Act{.doomed = {b}});
  EXPECT_EQ(std::any_cast<Act>(for_b).doomed, std::vector{PieceId{1}});
  table->play(Act{.doomed = {PieceId{2}}}, 1);
  EXPECT_EQ(table->rows()[0], "ab..");
  table->play(for_b, 1);
  EXPECT_EQ(table->rows()[0], "a...");
}

TEST_F(Concealing, WhoSeesWhatIsInTheTrueHash) {
  std::set<Hash> hashes;
  for (const SeatSet seats : {SeatSet{}, SeatSet{0}, SeatSet{0, 1}, SeatSet::everyone()}) {
    start([=](World& world) { world.conceal(a, seats); });
    hashes.insert(table->simulation().hash());
    start([](World&) {});
    now([=](World& world) { world.cue({.name = "psst", .seats = seats}); });
    hashes.insert(table->simulation().hash());
  }
  EXPECT_EQ(hashes.size(), 8);
}

TEST_F(Concealing, AFaultShowsNothingOfItsTick) {
  start([](World&) {});
  table->expect_fault();
  now([](World& world) { world.conceal(world.create("ace", {3, 1}), {2}); });
  EXPECT_EQ(table->simulation().fault(), "there is no seat 2");
  EXPECT_EQ(table->seen(1), Lines{});
}

TEST_F(Concealing, TheyMustBeAnnounced) {
  for (const Act& act : {doing([](World& world) { world.conceal(a, {0}); }),
                         doing([](World& world) { world.conceal_stat("hand", {0}); }),
                         doing([](World& world) { world.cue({.name = "psst", .seats = {0}}); }),
                         doing([](World& world) { world.keep_secrets(); })}) {
    table.emplace(puppet());
    table->expect_fault();
    table->play(act);
    EXPECT_NE(table->simulation().fault().find("keep_secrets"), std::string::npos);
  }
}

}  // namespace
}  // namespace gridstep::test
