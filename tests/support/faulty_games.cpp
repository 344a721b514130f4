#include "support/faulty_games.hpp"

#include <chrono>
#include <functional>
#include <iostream>
#include <random>
#include <stdexcept>
#include <thread>

namespace gridstep::test {
namespace {

struct Poke {
  static void describe(Fields& fields) { fields.kind("poke"); }
};

using Effect = void (*)(World&);

class Pokable : public Game<Nothing, Poke> {
 public:
  Pokable(Nothing /*config*/, Effect effect) : effect_(effect) {}

  void set_up(World& world) override {
    world.add_board({2, 1});
    world.set_stat("score", 0);
  }
  Verdict judge(const World& /*world*/, Seat /*seat*/, const Poke& /*poke*/) const override {
    return Verdict::play();
  }
  Script play(World& world, Seat /*seat*/, Poke /*poke*/) override {
    co_await world.wait(2);
    effect_(world);
  }
  std::vector<Poke> legal_actions(const World& /*world*/, Seat /*seat*/) const override {
    return {Poke{}};
  }

 private:
  Effect effect_;
};

class Brooding final : public Pokable {
 public:
  explicit Brooding(Nothing config) : Pokable(config, [](World&) {}) {}

  std::optional<Poke> best_action(const World& /*world*/, Seat /*seat*/) const override {
    std::cerr << "the bot broods\n";
    std::this_thread::sleep_for(std::chrono::hours(1));
    return Poke{};
  }
};

struct Riddle {
  int answer = 0;

  void describe(Fields& fields) {
    fields.integer("answer", answer, {0, 9999}, "");
    fields.secret("answer");
  }
};

class Guessing final : public PassiveGame<Riddle> {
 public:
  explicit Guessing(Riddle riddle) : riddle_(riddle) {}

  void set_up(World& world) override {
    world.keep_secrets();
    world.add_board({1, 1});
    world.set_stat("score", 0);
    world.set_stat("answer", riddle_.answer);
    world.conceal_stat("answer", {});
  }

 private:
  Riddle riddle_;
};

}  // namespace

GameType guessing_game() {
  return define_game<Guessing>({.name = "guessing"});
}

GameType brooding_game() {
  return define_game<Brooding>({.name = "brooding", .seats = {2, 2}});
}

std::vector<GameType> faulty_games() {
  const Effect throws = [](World&) { throw std::runtime_error("poked too hard"); };
  const Effect wavers = [](World& world) { world.add_stat("score", std::random_device()()); };
  return {define_game<Pokable>({.name = "throwing"}, throws),
          define_game<Pokable>({.name = "fickle"}, wavers)};
}

}  // namespace gridstep::test
