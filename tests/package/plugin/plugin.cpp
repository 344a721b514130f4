#include <gridstep/simulation.hpp>

namespace {

class Empty final : public gridstep::PassiveGame<> {
  void set_up(gridstep::World& world) override { world.add_board({3, 2}); }
};

}  // namespace

extern "C" int cells_in_play() {
  const gridstep::GameType game = gridstep::define_game<Empty>({.name = "empty"});
  return static_cast<int>(gridstep::Simulation({.game = &game}).cells());
}
