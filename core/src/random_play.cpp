#include "random_play.hpp"

#include "auditor.hpp"

namespace gridstep {
namespace {

class Player {
 public:
  explicit Player(const Header& header)
      : simulation_(header),
        auditor_(simulation_, header.game->about.pace),
        random_("player " + header.seed),
        last_seq_(static_cast<std::size_t>(header.seats)) {}

  Play play(Tick ticks) && {
    const int seats = simulation_.world().seats();
    while (!simulation_.result() && simulation_.tick() < ticks) {
      act(random_.below(seats));
      const int longest_pause = random_.pick(std::vector{1, 4, 4, 20, 90});
      run(random_.below(longest_pause + 1));
    }
    for (Seat seat = 0; seat < seats && !simulation_.result(); ++seat) {
      submit({.kind = CommandKind::resign, .seat = seat});
      run(random_.between(1, 30));
    }
    if (!simulation_.fault().empty()) throw RulesFault(simulation_.fault());
    play_.last_tick = simulation_.tick();
    return std::move(play_);
  }

 private:
  void act(Seat seat) {
    const int roll = random_.below(100);
    if (roll < 5) {
      submit({.kind = CommandKind::cancel, .seat = seat});
      return;
    }
    for (int burst = roll < 8 ? 12 : 1; burst > 0; --burst) {
      if (std::optional<std::any> action = choose(seat)) {
        const Seq seq = last_seq_[static_cast<std::size_t>(seat)] += random_.between(1, 2);
        submit({.seat = seat, .seq = seq, .action = std::move(*action), .repeat = roll >= 95});
      }
    }
  }

  std::optional<std::any> choose(Seat seat) {
    const World& world = simulation_.world();
    const int roll = random_.below(10);
    if (roll < 2 || !world.playing(seat)) {
      if (seen_.empty()) return std::nullopt;
      return random_.pick(seen_);
    }
    if (roll < 8) {
      if (auto best = simulation_.rules().best_any(world, seat)) return best;
    }
    const std::vector<std::any> legal = simulation_.rules().legal_any(world, seat);
    if (legal.empty()) return std::nullopt;
    return seen_.emplace_back(random_.pick(legal));
  }

  void submit(Command command) {
    command.tick = simulation_.tick() + 1;
    auditor_.submitted(command);
    simulation_.submit(command);
    play_.commands.push_back(std::move(command));
  }

  void run(Tick ticks) {
    const Tick last = simulation_.tick() + ticks;
    while (const Frame* frame = simulation_.advance(last)) {
      auditor_.saw(*frame);
      play_.frames.push_back(*frame);
    }
  }

  Simulation simulation_;
  Auditor auditor_;
  Random random_;
  std::vector<Seq> last_seq_;
  std::vector<std::any> seen_;
  Play play_;
};

}  // namespace

Play play_randomly(const Header& header, Tick ticks) {
  return Player(header).play(ticks);
}

}  // namespace gridstep
