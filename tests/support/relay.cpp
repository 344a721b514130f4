#include "support/relay.hpp"

namespace gridstep::test {
namespace {

struct Step {
  static void describe(Fields& fields) { fields.kind("step"); }
};

struct OldConfig {
  static constexpr int points = 1;

  int length = 13;
  bool cheers = false;

  void describe(Fields& fields) {
    fields.integer("length", length, {2, 100}, "Cells");
    fields.flag("cheers", cheers, "Has no effect");
  }
};

struct NewConfig {
  int length = 13;
  int points = 10;

  void describe(Fields& fields) {
    fields.integer("length", length, {2, 100}, "Cells");
    fields.integer("points", points, {0, 100}, "For a step");
  }
};

template <class Config>
class Relay final : public Game<Config, Step> {
 public:
  Relay(Config config, int rules) : config_(config), rules_(rules) {}

  void set_up(World& world) override {
    world.add_board({config_.length, 1});
    runner_ = world.create("runner", {0, 0});
    world.set_stat("score", 0);
  }
  Verdict judge(const World& /*world*/, Seat /*seat*/, const Step& /*step*/) const override {
    return Verdict::play_if(rules_ < 3 || x_ != 2);
  }
  Script play(World& world, Seat seat, Step /*step*/) override {
    world.move(runner_, {++x_, 0}, rules_ == 2 ? 50 : 4);
    world.add_stat("score", config_.points);
    co_await world.settled();
    if (x_ == config_.length - 1) world.end("home", {seat});
  }
  std::vector<Step> legal_actions(const World& world, Seat seat) const override {
    return std::vector<Step>(judge(world, seat, {}).kind == Verdict::Kind::play ? 1 : 0);
  }

 private:
  Config config_;
  int rules_;
  PieceId runner_{};
  int x_ = 0;
};

template <class Config>
GameType relay(int rules) {
  return define_game<Relay<Config>>({.name = "relay", .rules = rules, .seats = {1, 2}}, rules);
}

}  // namespace

std::vector<GameType> relay_versions() {
  return {relay<OldConfig>(1), relay<OldConfig>(2), relay<NewConfig>(3)};
}

}  // namespace gridstep::test
