#include <gtest/gtest.h>

#include "gridstep/conformance.hpp"
#include "gridstep/program.hpp"

namespace gridstep::test {
namespace {

struct Settings {
  int depth = 3;
  bool timed = false;
  std::string spell;

  void describe(Fields& fields) {
    fields.integer("mine.depth", depth, {1, 9}, "");
    fields.flag("timed", timed, "");
    fields.text("spell", spell, "");
  }
};

struct Deed {
  enum class Kind { walk, dig } kind = Kind::walk;
  Direction dir = Direction::left;
  int force = 1;
  Cell at;
  std::vector<PieceId> ids;

  void describe(Fields& fields) {
    fields.kind(kind, {"walk", "dig"});
    if (kind == Kind::walk) return fields.direction("dir", dir, "");
    fields.integer("force", force, {1, 3}, "");
    fields.cell("at", at, "");
    fields.ids("ids", ids, 1, "");
  }
};

// Each of its stats but `steps` is set only in some sessions.
class Mine final : public Game<Settings, Deed> {
 public:
  explicit Mine(Settings settings) : settings_(std::move(settings)) {}

  void set_up(World& world) override {
    world.add_board({1, 1});
    for (Seat seat = 0; seat < world.seats(); ++seat) world.set_stat(seat, "steps", 0);
    if (world.seats() == 2) world.set_stat("lead", 0);
    if (settings_.timed) world.set_stat("deadline", 600);
    if (settings_.spell == "sesame") world.set_stat("treasure", 1);
  }
  Verdict judge(const World& /*world*/, Seat /*seat*/, const Deed& /*deed*/) const override {
    return Verdict::play();
  }
  Script play(World& world, Seat seat, Deed /*deed*/) override {
    world.add_stat(seat, "steps", 1);
    // Later than any of the suite's own sessions ends.
    if (world.now() > 6000) world.set_stat(seat, "veteran", true);
    co_await world.wait(60);
  }
  std::vector<Deed> legal_actions(const World& /*world*/, Seat /*seat*/) const override {
    return {Deed{}};
  }

 private:
  Settings settings_;
};

GameType mine(Look look, int rules = 1) {
  return define_game<Mine>(
      {.name = "mine", .rules = rules, .seats = {1, 3}, .look = std::move(look)});
}

std::string mistake_in(Look look) {
  const std::string prefix = "the look of mine: ";
  const std::string failure = conformance_failure(mine(std::move(look)));
  return failure.starts_with(prefix) ? failure.substr(prefix.size()) : failure;
}

std::string mistake_in_control(Values action, Name ids = {}) {
  return mistake_in({.controls = {{.action = std::move(action), .ids = ids}}});
}

TEST(Controls, MustMakeAnActionOfTheGame) {
  EXPECT_EQ(mistake_in_control({{"kind", "walk"}}), "");
  EXPECT_EQ(mistake_in_control({{"kind", "dig"}, {"force", 3}}, "ids"), "");

  EXPECT_EQ(mistake_in_control({{"dir", "up"}}), R"(control 1: its action has no "kind")");
  EXPECT_EQ(mistake_in_control({{"kind", "jump"}}),
            R"(control 1: the game has no action "jump"; it has walk, dig)");
  EXPECT_EQ(mistake_in_control({{"kind", "walk"}, {"dir", "north"}}),
            R"(control 1: "dir" has no option "north"; it has left, right, up, down)");
  EXPECT_EQ(mistake_in_control({{"kind", "walk"}, {"dir", 2}}),
            R"(control 1: "dir" takes one of left, right, up, down)");
  EXPECT_EQ(mistake_in_control({{"kind", "walk"}, {"force", 1}}),
            R"(control 1: its action has no field "force"; it has kind, dir)");
  EXPECT_EQ(mistake_in_control({{"kind", "dig"}, {"force", 4}}),
            R"(control 1: "force" takes an integer from 1 to 3)");
  EXPECT_EQ(mistake_in_control({{"kind", "dig"}, {"at", "1,1"}}),
            R"(control 1: "at" comes from the player; leave it out)");
  EXPECT_EQ(mistake_in_control({{"kind", "dig"}}, "at"),
            R"(control 1: its action has no ids field "at"; it has ids)");
}

TEST(Controls, AMistakeInTheLatestRulesStopsTheProgram) {
  const auto run = [](std::vector<GameType> games) {
    std::string name = "mine";
    std::string flag = "--version";
    std::array arguments{name.data(), flag.data()};
    return run_program(2, arguments.data(), std::move(games));
  };
  const Look wrong{.controls = {{.label = "Jump", .action = {{"kind", "jump"}}}}};
  testing::internal::CaptureStderr();
  EXPECT_EQ(run({mine({}, 1), mine(wrong, 2)}), 2);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            R"(error: the look of mine: control 1 ("Jump"): the game has no action "jump"; )"
            "it has walk, dig\n");
  EXPECT_EQ(run({mine(wrong, 1), mine({}, 2)}), 0);
}

TEST(Sources, MustBeStatsOrConfigFields) {
  const std::string unset = ", which no session set; they set deadline, lead, steps, turn, veteran";
  EXPECT_EQ(mistake_in({.meters = {{.stat = "steps"}, {.stat = "score"}}}),
            R"(meter 2 names the stat "score")" + unset);
  EXPECT_EQ(mistake_in({.meters = {{.stat = "steps", .max = "most"}}}),
            R"(the max of meter 1 names the stat "most")" + unset);
  EXPECT_EQ(mistake_in({.rise = Look::Rise{.offset = "steps", .rate = "rate"}}),
            R"(rise.rate names the stat "rate")" + unset);
  EXPECT_EQ(mistake_in({.hidden_rows = "config.depth"}),
            R"(hidden_rows names the config field "depth", which the game lacks; )"
            "it has mine.depth, spell, timed");
}

TEST(Sources, MayBeSetLateOrOnlyInSomeSessions) {
  EXPECT_EQ(mistake_in({.meters = {{.stat = "steps", .max = "config.mine.depth"},
                                   {.stat = "steps.2"},
                                   {.stat = "lead"},
                                   {.stat = "deadline"},
                                   {.stat = "veteran"}}}),
            "");
}

TEST(Sources, OutOfTheSuitesReachNeedACaseOrAQuietMeter) {
  const GameType game = mine({.meters = {{.stat = "treasure"}}});
  EXPECT_EQ(run_conformance(game), 1);
  EXPECT_EQ(run_conformance(game, {{.config = R"({"spell":"sesame"})"}}), 0);
  EXPECT_EQ(mistake_in({.meters = {{.stat = "treasure", .quiet = true}}}), "");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, R"(meter 1 names the stat "stesp")",
                      mistake_in({.meters = {{.stat = "stesp", .quiet = true}}}));
}

}  // namespace
}  // namespace gridstep::test
