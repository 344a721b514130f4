#include "server/tools/fuzzer.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "proto/recording/verifier.hpp"

namespace gridstep::test {
namespace {

using Kind = Failure::Kind;

enum class Bug {
  none,
  walks_into_a_rock,
  trusts_the_cell,
  resigns_in_mid_hop,
  fails_at_the_limit,
  fails_to_construct,
  fails_on_a_layout,
  forgets_the_third_seat,
  changes_the_board_unseen,
  miscounts,
  offers_a_leap,
  advice_throws,
  waits_for_ever,
  spins_for_ever,
  remembers_other_sessions,
  learns_from_advice,
  hides_a_field,
};

struct Track {
  int length = 8;
  int hop_ticks = 5;
  std::vector<std::string> layout;

  void describe(Fields& fields) {
    fields.integer("length", length, {6, 40}, "");
    fields.integer("hop_ticks", hop_ticks, {0, 100}, "");
    fields.rows("layout", layout, "");
  }
};

struct Hop {
  Cell to;
  /// Not listed below, so it is lost in a recording.
  bool secret = false;

  void describe(Fields& fields) {
    fields.kind("hop");
    fields.cell("to", to, "");
  }
};

// A frog hops along a row, a cell at a time. It has one bug at most.
class Frog final : public Game<Track, Hop> {
 public:
  Frog(Track track, Bug bug) : track_(std::move(track)), bug_(bug) {
    trip(Bug::fails_to_construct, track_.length == 6);
  }

  void set_up(World& world) override {
    world_ = &world;
    world.add_board({track_.length, 1});
    frog_ = world.create("frog", {0, 0});
    if (bug_ == Bug::walks_into_a_rock) world.create("rock", {3, 0});
    trip(Bug::fails_on_a_layout, !track_.layout.empty() && track_.layout[0].ends_with('f'));
  }

  Verdict judge(const World& world, Seat /*seat*/, const Hop& hop) const override {
    if (bug_ == Bug::trusts_the_cell) world.at(hop.to);
    const Cell step = hop.to - world.piece(frog_).place.cell;
    return Verdict::play_if(world.size().contains(hop.to) && std::abs(step.x) == 1);
  }

  Script play(World& world, Seat seat, Hop hop) override {
    trip(Bug::fails_at_the_limit, track_.length == 40);
    trip(Bug::forgets_the_third_seat, seat == 2);
    world.move(frog_, hop.to, track_.hop_ticks);
    world.add_stat("score", points_for(hop));
    co_await world.settled();

    const bool far = hop.to.x == 2;
    if (far && bug_ == Bug::miscounts) miscounted_ = true;
    if (far && bug_ == Bug::waits_for_ever) co_await world.wait(never_raised_);
    while (far && bug_ == Bug::spins_for_ever) {
      world.move(frog_, {3 - world.piece(frog_).place.cell.x, 0}, 1);
      co_await world.settled();
    }
  }

  void resigned(World& world, Seat /*seat*/) override {
    trip(Bug::resigns_in_mid_hop, world.busy() > 0);
  }

  std::vector<Hop> legal_actions(const World& world, Seat /*seat*/) const override {
    ++times_asked_;
    const int x = world.piece(frog_).place.cell.x;
    if (bug_ == Bug::changes_the_board_unseen && x == 2) world_->rename(frog_, "toad");
    std::vector<Hop> hops;
    for (const int to : {x - 1, x + 1}) {
      if (world.size().contains({to, 0})) hops.push_back({{to, 0}, bug_ == Bug::hides_a_field});
    }
    if (bug_ == Bug::offers_a_leap && x == 2) hops.push_back({{4, 0}});
    return hops;
  }

  std::optional<Hop> best_action(const World& world, Seat /*seat*/) const override {
    trip(Bug::advice_throws, world.piece(frog_).place.cell.x == 2);
    return std::nullopt;
  }

  void check(const World& /*world*/) const override { trip(Bug::miscounts, miscounted_); }

 private:
  void trip(Bug bug, bool triggered) const {
    if (bug_ == bug && triggered) throw std::runtime_error("planted");
  }

  int points_for(const Hop& hop) const {
    static int hops_in_all_sessions = 0;
    if (bug_ == Bug::remembers_other_sessions) return ++hops_in_all_sessions;
    if (bug_ == Bug::learns_from_advice) return times_asked_;
    return hop.secret ? 2 : 1;
  }

  Track track_;
  Bug bug_;
  World* world_ = nullptr;
  PieceId frog_{};
  Signal never_raised_;
  bool miscounted_ = false;
  mutable int times_asked_ = 0;
};

class Hunt {
 public:
  explicit Hunt(Bug bug)
      : catalog_({define_game<Frog>({.name = "frog", .seats = {1, 3}, .letters = {{'f', "frog"}}},
                                    bug)}),
        fuzzer_(catalog_, {.game = &catalog_.latest("frog")}, {}) {}

  std::optional<Finding> first_failure(int sessions) const {
    for (int seed = 0; seed < sessions; ++seed) {
      if (auto found = fuzzer_.play(std::to_string(seed)).finding) return fuzzer_.shrink(*found);
    }
    return std::nullopt;
  }

  proto::Verification verify_recording_of(const Finding& finding) const {
    std::stringstream text;
    tools::write_recording(finding, text);
    return proto::verify(text, catalog_);
  }

 private:
  proto::Catalog catalog_;
  tools::Fuzzer fuzzer_;
};

struct Planted {
  const char* name;
  Bug bug;
  Kind kind;
  /// The fewest that show it.
  std::size_t commands;
  const char* message;
  int seats = 1;
  int length = 8;
  /// Whether the recording holds all that it takes to make the same frames again.
  bool verifies = true;
};

const auto planted = std::to_array<Planted>({
    {"a_move_onto_a_piece", Bug::walks_into_a_rock, Kind::fault, 3, "a piece was sent to [3, 0]"},
    {"an_illegal_input", Bug::trusts_the_cell, Kind::fault, 1, "is off the 8 × 1 board"},
    {"a_badly_timed_command", Bug::resigns_in_mid_hop, Kind::fault, 2, "planted"},
    {"a_config_at_its_limit", Bug::fails_at_the_limit, Kind::fault, 1, "planted", 1, 40},
    {"a_layout", Bug::fails_on_a_layout, Kind::fault, 0, "planted"},
    {"a_third_seat", Bug::forgets_the_third_seat, Kind::fault, 3, "planted", 3},
    {"a_change_with_no_event", Bug::changes_the_board_unseen, Kind::invariant, 3, "not the sum"},
    {"the_games_own_check", Bug::miscounts, Kind::own_check, 2, "planted"},
    {"illegal_advice", Bug::offers_a_leap, Kind::advice, 3, "legal_actions offers"},
    {"advice_that_throws", Bug::advice_throws, Kind::advice, 3, "best_action threw"},
    {"an_endless_wait", Bug::waits_for_ever, Kind::stuck, 2, "doesn't return to zero"},
    {"an_endless_turn", Bug::spins_for_ever, Kind::stuck, 2, "doesn't return to zero"},
    {"a_static", Bug::remembers_other_sessions, Kind::second_run, 1, "another frame", 1, 8, false},
    {"a_mutable", Bug::learns_from_advice, Kind::second_run, 1, "another frame"},
    {"an_unlisted_field", Bug::hides_a_field, Kind::replay, 1, "`describe`", 1, 8, false},
});

class FuzzerFinds : public testing::TestWithParam<Planted> {};

TEST_P(FuzzerFinds, AndShrinksItToTheFewestCommands) {
  const Planted& bug = GetParam();
  const Hunt hunt(bug.bug);
  const std::optional<Finding> found = hunt.first_failure(300);
  ASSERT_TRUE(found);
  SCOPED_TRACE(tools::explain(*found));
  EXPECT_EQ(found->failure.kind, bug.kind);
  EXPECT_NE(found->failure.message.find(bug.message), std::string::npos);
  EXPECT_EQ(found->scenario.commands.size(), bug.commands);
  EXPECT_EQ(found->scenario.header.seats, bug.seats);
  EXPECT_EQ(std::any_cast<Track>(found->scenario.header.config).length, bug.length);
  EXPECT_LE(found->failure.tick, 20);

  const proto::Verification saved = hunt.verify_recording_of(*found);
  EXPECT_FALSE(saved.cut);
  EXPECT_EQ(!saved.difference, bug.verifies);
}

INSTANTIATE_TEST_SUITE_P(Planted, FuzzerFinds, testing::ValuesIn(planted),
                         [](const auto& test) { return std::string(test.param.name); });

TEST(Fuzzer, FindsAConstructorThatThrowsAndSavesItsHeader) {
  const Hunt hunt(Bug::fails_to_construct);
  const std::optional<Finding> found = hunt.first_failure(300);
  ASSERT_TRUE(found);
  EXPECT_TRUE(tools::explain(*found).starts_with("tick 0: the rules faulted: \"planted\"\n"));
  EXPECT_TRUE(tools::explain(*found).ends_with("seats 1, config {\"length\":6}\n"));

  std::ostringstream text;
  tools::write_recording(*found, text);
  EXPECT_NE(text.str().find("\"length\":6"), std::string::npos);
}

TEST(Fuzzer, FindsNothingInASoundGame) {
  const std::optional<Finding> found = Hunt(Bug::none).first_failure(40);
  EXPECT_FALSE(found) << tools::explain(*found);
}

}  // namespace
}  // namespace gridstep::test
