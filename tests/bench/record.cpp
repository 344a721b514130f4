// Prints a lean recording of the game's bot, playing for as many ticks as it is told.
#include <iostream>
#include <nlohmann/json.hpp>

#include "games.hpp"
#include "proto/fields_json.hpp"
#include "proto/recording_lines.hpp"

namespace gridstep {
namespace {

void record(const Header& header, Tick last_tick, Tick think) {
  Simulation simulation(header);
  proto::CheckSpacing spacing;
  const auto run_until = [&](Tick limit) {
    while (const Frame* frame = simulation.advance(limit)) {
      if (spacing.keeps(frame->tick)) {
        std::cout << proto::check_line({frame->tick, frame->hash}) << '\n';
      }
    }
  };

  std::cout << proto::header_line(header) << '\n';
  for (Seq seq = 1; simulation.tick() < last_tick;) {
    if (simulation.result()) {
      throw std::runtime_error("the bot's game ended in tick " + std::to_string(simulation.tick()));
    }
    if (std::optional<std::any> action = simulation.rules().best_any(simulation.world(), 0)) {
      const Command input{.tick = simulation.tick() + 1, .seq = seq++, .action = *action};
      std::cout << proto::command_line(*header.game, input) << '\n';
      simulation.submit(input);
    }
    run_until(std::min(last_tick, simulation.tick() + think));
  }
  std::cout << proto::end_line(proto::end_of(simulation)) << '\n';
}

}  // namespace
}  // namespace gridstep

int main(int argc, char** argv) {
  using namespace gridstep;
  try {
    if (argc != 5) throw std::invalid_argument("usage: bench_record GAME CONFIG TICKS THINK_TICKS");
    const proto::Catalog catalog(builtin_games());
    const GameType& game = catalog.latest(argv[1]);
    const proto::Json config = proto::parse_json(argv[2]);
    record({.game = &game,
            .seed = "bench",
            .config = proto::read_config(game, proto::Field(config, "config")),
            .limits = proto::highest_limits},
           std::stoll(argv[3]), std::stoll(argv[4]));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
