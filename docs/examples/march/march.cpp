#include <gridstep/program.hpp>

namespace {

using namespace gridstep;

constexpr int length = 10;
constexpr Tick pause_ticks = 6;

Script march(World& world, PieceId block) {
  for (int x = 1;; x = (x + 1) % length) {
    co_await world.wait(pause_ticks);
    world.move(block, {x, 0});
  }
}

struct March : PassiveGame<> {
  void set_up(World& world) override {
    world.add_board({length, 1});
    const PieceId block = world.create("block", {0, 0});
    world.start(march(world, block));
  }
};

}  // namespace

int main(int argc, char** argv) {
  return run_program(argc, argv, {define_game<March>({.name = "march", .pace = Pace::realtime})});
}
