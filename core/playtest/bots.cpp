#include "core/playtest/bots.hpp"

#include <utility>

namespace gridstep {
namespace {

// In real time, the random bot acts about twice a second. A greedy one sets its own pace.
constexpr Range random_pause{10, 50};

class BotPlayer {
 public:
  BotPlayer(const Header& header, Bot bot)
      : play_(header),
        simulation_(play_.simulation()),
        pace_(header.game->about.pace),
        bot_(bot),
        random_("bot " + header.seed),
        wakes_(static_cast<std::size_t>(header.seats)) {}

  BotSession play() && {
    while (!simulation_.result()) {
      bool anyone_ready = false;
      for (Seat seat = 0; seat < simulation_.world().seats(); ++seat) {
        if (!ready(seat)) continue;
        anyone_ready = true;
        if (std::optional<std::any> action = choose(seat)) {
          play_.send({.seat = seat, .action = std::move(*action)});
        }
      }
      simulation_.advance(anyone_ready ? simulation_.tick() + 1 : simulation_.next_due());
    }
    return {std::move(play_).scenario(), *simulation_.result(), simulation_.fault()};
  }

 private:
  bool ready(Seat seat) const {
    const World& world = simulation_.world();
    if (pace_ == Pace::turns) return gate_is_open(world, pace_, seat);
    return world.playing(seat) && world.held_inputs(seat) == 0;
  }

  std::optional<std::any> choose(Seat seat) {
    const World& world = simulation_.world();
    if (bot_ == Bot::greedy) return simulation_.rules().best_any(world, seat);

    if (pace_ == Pace::realtime) {
      Tick& wakes = wakes_.at(static_cast<std::size_t>(seat));
      if (world.now() < wakes) return std::nullopt;
      wakes = world.now() + random_.between(random_pause.min, random_pause.max);
    }
    const std::vector<std::any> legal = simulation_.rules().legal_any(world, seat);
    if (legal.empty()) return std::nullopt;
    return random_.pick(legal);
  }

  Improvisation play_;
  Simulation& simulation_;
  Pace pace_;
  Bot bot_;
  Random random_;
  std::vector<Tick> wakes_;
};

}  // namespace

BotSession play_with_bot(const Header& header, Bot bot) {
  return BotPlayer(header, bot).play();
}

}  // namespace gridstep
