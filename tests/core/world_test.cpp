#include <gtest/gtest.h>

#include "core/puppet.hpp"
#include "support/table.hpp"

namespace gridstep::test {
namespace {

std::string fault_of(const Act& act) {
  Table table(puppet());
  table.expect_fault();
  table.input(act);
  table.run(20);
  EXPECT_EQ(table.end_reason(), table.simulation().fault().empty() ? "" : "fault");
  return table.simulation().fault();
}

std::string fault_of(const std::function<void(World&)>& work) {
  return fault_of(doing(work));
}

TEST(Events, PiecesThatMoveTogetherMayStartInAnyOrder) {
  Table table(puppet());
  table.play(doing([](World& world) {
    world.move(a, {1, 0}, 6);
    world.move(b, {2, 0}, 6);
  }));
  EXPECT_EQ(table.rows(), (Lines{".ab.", "...."}));
}

TEST(Events, ACellStaysTakenUntilItsPieceHasLeft) {
  Table table(puppet());
  table.input(doing([](World& world) {
    world.destroy(a, 3, Cell{3, 1});
    world.move(b, {2, 0}, 5);
  }));
  table.run(3);
  const World& world = table.world();
  EXPECT_FALSE(world.at({0, 0}));
  EXPECT_EQ(world.leaving({0, 0})->id, a);
  EXPECT_EQ(world.at({2, 0})->id, b);
  EXPECT_TRUE(world.vacant({3, 1}));
  EXPECT_EQ(world.busy(), 3);
  table.run(1);
  EXPECT_TRUE(world.vacant({0, 0}));
  EXPECT_FALSE(world.vacant({1, 0}));
}

TEST(Events, PiecesKeepTheirNamesHoweverManyThereAre) {
  Table table(puppet());
  table.play(doing([](World& world) {
    for (int n = 0; n < 80; ++n)
      world.rename(n % 2 == 0 ? a : b, Name("n" + std::to_string(n % 39)));
    world.create("n37", {2, 0});
  }));
  EXPECT_EQ(table.world().piece(a).name, "n0");
  EXPECT_EQ(table.world().piece(b).name, "n1");
  EXPECT_TRUE(table.world().holds({2, 0}, "n37"));
}

TEST(Events, ARunningCreateShowsThePropsThatItBeganWith) {
  Table table(puppet());
  table.input(doing([](World& world) {
    world.update(world.create("c", {3, 1}, 5, {{"size", 1}}), {{"size", 2}});
  }));
  table.run(2);
  const Snapshot snapshot = table.simulation().snapshot();
  EXPECT_EQ(snapshot.running.at(0).event.props, (Values{{"size", 1}}));
  EXPECT_EQ(snapshot.pieces.back().props, (Values{{"size", 2}}));
}

TEST(Queries, ListsShowWhereRunningEventsLead) {
  Table table(puppet(Pace::realtime), Stage{.rows = {"ab.", "a.."}}, 3);
  table.input(doing([](World& world) {
    world.move(a, {2, 1}, 5);
    world.destroy(b, 5);
    world.update(a, {{"power", 3}});
    world.retire(1);
  }));
  table.run(1);
  const World& world = table.world();
  EXPECT_EQ(world.pieces("a"), (std::vector<Piece>{{a, "a", {2, 1}}, {PieceId{3}, "a", {0, 1}}}));
  EXPECT_EQ(world.pieces(), world.pieces("a"));
  EXPECT_TRUE(world.pieces("b").empty());
  EXPECT_TRUE(world.holds({2, 1}, "a"));
  EXPECT_FALSE(world.holds({2, 1}, "b"));
  EXPECT_FALSE(world.holds({0, 0}, "a"));
  EXPECT_EQ(world.vacant_cells(), (std::vector<Cell>{{2, 0}, {1, 1}}));
  EXPECT_EQ(world.vacant_cells(1).size(), 6U);
  EXPECT_EQ(world.prop(a, "power"), Value(3));
  EXPECT_EQ(world.playing_seats(), (std::vector<Seat>{0, 2}));
}

TEST(Queries, ALetterMayDependOnAProp) {
  GameType game = puppet();
  game.about.letters = {{'*', "a", "lit"}, {'$', "a"}};
  game.about.blank = '-';
  Table table(game, Stage{.rows = {"aaab."}});
  table.play(doing([](World& world) {
    world.update(PieceId{1}, {{"lit", true}});
    world.update(PieceId{2}, {{"lit", false}});
  }));
  EXPECT_EQ(table.rows(), Lines{"*$$b-"});
}

TEST(Events, ALaterEventEndsTheEarlierAtOnce) {
  Table table(puppet(Pace::realtime));
  table.input(taking(50));
  table.run(1);
  table.play(doing([](World& world) { world.destroy(b, 2); }, Scope::nothing()));
  EXPECT_EQ(table.tick(), 4);
  EXPECT_EQ(table.rows(), (Lines{".a..", "...."}));
}

TEST(Events, LayersHoldAPieceEach) {
  Table table(puppet());
  table.play(doing([](World& world) { world.create("c", {{0, 0}, 1}); }));
  EXPECT_EQ(table.world().at({{0, 0}, 1})->id, PieceId{3});
  EXPECT_EQ(table.world().at({0, 0})->id, a);
}

TEST(Events, AnUpdateSendsOnlyWhatChanges) {
  Table table(puppet());
  table.play(doing([](World& world) {
    world.update(a, {{"facing", "left"}, {"power", 2}});
    world.update(a, {{"power", 2}});
    world.rename(a, "c", {{"facing", "left"}, {"power", 3}});
  }));
  const std::vector<Event>& events = table.frames().front().events;
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[1].name, Name("c"));
  EXPECT_TRUE(events[1].props == (Values{{"power", 3}}));
  EXPECT_TRUE(table.world().props(a) == (Values{{"facing", "left"}, {"power", 3}}));
}

TEST(Faults, AreNamed) {
  EXPECT_EQ(fault_of([](World& w) { w.move(a, {4, 0}); }), "[4, 0] is off the 4 × 2 board");
  EXPECT_EQ(fault_of([](World& w) { w.at({{0, 0}, 2}); }), "board 0 has no layer 2");
  EXPECT_EQ(fault_of([](World& w) { w.size(1); }), "there is no board 1");
  EXPECT_EQ(fault_of([](World& w) { w.move(a, {1, 1}, -1); }), "a duration of -1 ticks");
  EXPECT_EQ(fault_of([](World& w) { w.destroy(PieceId{9}); }), "piece 9 is gone");
  EXPECT_EQ(fault_of([](World& w) { w.add_board({1, 1}); }), "add_board is for set-up only");
  EXPECT_EQ(fault_of([](World& w) { w.swap({1, 0}, {2, 0}); }),
            "a swap of [1, 0] and [2, 0] needs two pieces");
  EXPECT_EQ(fault_of([](World&) { throw 7; }), "an exception of unknown type");
}

TEST(Faults, IncludeEveryWayOfPuttingTwoPiecesOnACell) {
  EXPECT_EQ(fault_of([](World& w) { w.move(a, {1, 0}, 3); }),
            "a piece was sent to [1, 0], where piece 2 (b) stays");
  EXPECT_EQ(fault_of([](World& w) { w.create("c", {0, 0}); }),
            "a piece was sent to [0, 0], where piece 1 (a) stays");
  EXPECT_EQ(fault_of([](World& w) {
              w.move(a, {0, 1}, 3);
              w.move(b, {0, 1}, 9);
            }),
            "a piece was sent to [0, 1], where piece 1 (a) stays");
  EXPECT_EQ(fault_of([](World& w) {
              w.move(a, {1, 0}, 3);
              w.destroy(b, 4);
            }),
            "a piece reaches [1, 0] in tick 4, before piece 2 (b) has left it");
}

TEST(Faults, IncludeEndlessLoops) {
  const Act spins{[](World& world) -> Script {
    for (;;) co_await world.settled();
  }};
  EXPECT_EQ(fault_of(spins), "more than 100000 resumes in one tick");
  EXPECT_EQ(fault_of([](World& w) {
              for (;;) w.cue({"again"});
            }),
            "more than 250000 events in one tick");
}

Script step_down(World& world, int depth) {
  if (depth == 0) throw std::runtime_error("from below");
  co_await world.wait(1);
  Script inner = step_down(world, depth - 1);
  co_await inner;
}

TEST(Scripts, AnExceptionPassesUpThroughEveryScript) {
  EXPECT_EQ(fault_of(Act{[](World& world) { return step_down(world, 3); }}), "from below");
}

Script do_nothing() {
  co_return;
}

TEST(Scripts, ManySubScriptsInARowDoNotGrowTheStack) {
  Table table(puppet());
  table.play(Act{[](World& world) -> Script {
    for (int i = 0; i < 200'000; ++i) {
      Script nothing = do_nothing();
      co_await nothing;
    }
    world.set_stat("done", 1);
  }});
  EXPECT_EQ(table.stat("done"), 1);
}

Script note_waits(World& world, const Signal& signal) {
  world.move(b, {2, 0}, 3);
  co_await world.settled();
  world.cue({"settled"});
  co_await world.still();
  world.cue({"still"});
  co_await world.wait(signal, 5);
  world.cue({"timed_out"});
  co_await world.wait(signal);
  world.cue({"raised"});
}

TEST(Scripts, EachKindOfWaitEndsWhenItShould) {
  Signal signal;
  Table table(puppet(Pace::realtime));
  table.input(doing([&](World& world) {
    world.move(a, {0, 1}, 10);
    world.start(note_waits(world, signal));
  }));
  table.run(100);
  EXPECT_EQ(table.simulation().next_due(), SessionLimits{}.ticks);
  table.play(doing([&](World&) { signal.raise(); }));
  EXPECT_EQ(table.events(EventKind::cue),
            (Lines{"4: cue settled", "11: cue still", "16: cue timed_out", "101: cue raised"}));
}

TEST(Frames, CarryOnlyTheStatsThatChanged) {
  Table table(puppet(), {}, 2);
  table.play(doing([](World& world) {
    world.set_stat(1, "score", 5);
    world.set_stat("level", 1);
  }));
  table.play(doing([](World& world) {
               world.add_stat("level", 1);
               world.add_stat("level", -1);
             }),
             1);
  EXPECT_TRUE(table.frames()[0].stats == (Values{{"level", 1}, {"score.1", 5}, {"turn", 1}}));
  EXPECT_TRUE(table.frames()[1].stats == (Values{{"turn", 0}}));
}

Hash hash_after(const std::function<void(World&)>& work) {
  Table table(puppet());
  table.play(doing(work));
  return table.simulation().hash();
}

TEST(Frames, TheHashCoversEventsStatsAndDrawsButNotCues) {
  const Hash plain = hash_after([](World&) {});
  EXPECT_EQ(hash_after([](World& w) { w.cue({"ding", 3}); }), plain);
  EXPECT_NE(hash_after([](World& w) { w.random().word(); }), plain);
  EXPECT_NE(hash_after([](World& w) { w.move(a, {0, 1}); }), plain);
  EXPECT_NE(hash_after([](World& w) { w.set_stat("x", 1); }),
            hash_after([](World& w) { w.set_stat("x", true); }));
}

TEST(Limits, EitherOneEndsTheSession) {
  Table by_ticks(puppet(), {}, 1, "test", {.ticks = 500});
  by_ticks.run(9000);
  EXPECT_EQ(by_ticks.end_reason(), "too_long");
  EXPECT_EQ(by_ticks.tick(), 500);

  Table by_events(puppet(), {}, 1, "test", {.events = 3});
  by_events.repeat(taking(10));
  by_events.run(9000);
  EXPECT_EQ(by_events.end_reason(), "too_long");
  EXPECT_EQ(by_events.tick(), 21);
}

TEST(Random, IsTheChaCha20KeyStream) {
  Random random(Random::Key{});
  // RFC 8439, appendix A.1, vectors 1 and 2, read as little-endian words.
  for (const std::uint32_t word : {0xade0b876U, 0x903df1a0U, 0xe56a5d40U, 0x28bd8653U}) {
    EXPECT_EQ(random.word(), word);
  }
  while (random.words_drawn() < 16) random.word();
  EXPECT_EQ(random.word(), 0xbee7079fU);
}

TEST(Random, SkipsTheWordsThatWouldBiasADraw) {
  // 2^32 mod 0x60000000 is 0x40000000, and the fourth word is below that.
  Random random(Random::Key{});
  for (const int drawn : {0x4de0b876, 0x303df1a0, 0x256a5d40})
    EXPECT_EQ(random.below(0x60000000), drawn);
  EXPECT_EQ(random.below(0x60000000), 0xb819d2bd - 0x60000000);
  EXPECT_EQ(random.words_drawn(), 5U);
}

TEST(WorldCalls, APropMayHaveADefaultAndAGoalMayBeAPlace) {
  Table table(puppet());
  table.play(doing([](World& world) {
    world.update(a, {{"size", 3}});
    world.move(a, Place(0, 1));
    world.swap({0, 1}, world.piece(b).place);
    world.move(a, {{3, 1}, 0, 0});
  }));
  EXPECT_EQ(table.rows(), (Lines{"....", "b..a"}));
  EXPECT_EQ(table.world().prop(a, "size", 1), Value(3));
  EXPECT_EQ(table.world().prop(b, "size", 1), Value(1));

  table.expect_fault();
  table.play(doing([](World& world) { world.move(a, Place({0, 0}, 1)); }));
  EXPECT_NE(table.simulation().fault().find("to another layer"), std::string::npos);
}

}  // namespace
}  // namespace gridstep::test
