#include "support/faulty_games.hpp"

#include <functional>
#include <random>
#include <stdexcept>

namespace gridstep::test {
namespace {

struct Poke {
  static void describe(Fields& fields) { fields.kind("poke"); }
};

using Effect = void (*)(World&);

class Pokable final : public Game<Nothing, Poke> {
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

}  // namespace

std::vector<GameType> faulty_games() {
  const Effect throws = [](World&) { throw std::runtime_error("poked too hard"); };
  const Effect wavers = [](World& world) { world.add_stat("score", std::random_device()()); };
  return {define_game<Pokable>({.name = "throwing"}, throws),
          define_game<Pokable>({.name = "fickle"}, wavers)};
}

}  // namespace gridstep::test
