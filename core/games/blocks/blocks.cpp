#include "blocks/blocks.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "blocks/bot.hpp"
#include "blocks/player.hpp"

namespace gridstep::blocks {
namespace {

constexpr std::array keys{Key::left,      Key::right,     Key::rotate_cw, Key::rotate_ccw,
                          Key::soft_drop, Key::hard_drop, Key::hold};

class FallingBlocks final : public Game<Config, Press> {
 public:
  explicit FallingBlocks(Config config) : config_(std::move(config)) {}

  void set_up(World& world) override {
    const Random shared = world.random().fork();
    for (Seat seat = 0; seat < world.seats(); ++seat) {
      players_.emplace_back(world, seat, config_, shared);
    }
    // Scripts run in the order of their start, so the verdict comes before a well's next step.
    world.start(referee(world));
    for (Seat seat = 0; seat < world.seats(); ++seat) world.start(run(world, seat));
  }

  Verdict judge(const World& /*world*/, Seat seat, const Press& press) const override {
    if (!player(seat).falling()) return Verdict::wait();
    return Verdict::play_if(player(seat).allows(press.key));
  }

  Script play(World& world, Seat seat, Press press) override {
    player(seat).press(world, press.key);
    co_return;
  }

  void resigned(World& world, Seat seat) override {
    if (!versus()) return;
    const Seat other = 1 - seat;
    const bool wins = player(other).standing() != Standing::topped_out;
    world.end("resigned", wins ? std::vector{other} : std::vector<Seat>{});
  }

  std::vector<Press> legal_actions(const World& /*world*/, Seat seat) const override {
    std::vector<Press> legal;
    for (const Key key : keys) {
      if (player(seat).allows(key)) legal.push_back({key});
    }
    return legal;
  }

  std::optional<Press> best_action(const World& world, Seat seat) const override {
    const std::optional<Key> key = best_key(player(seat), world.now());
    if (!key) return std::nullopt;
    return Press{*key};
  }

  void check(const World& world) const override {
    for (const Player& each : players_) each.check(world);
  }

 private:
  bool versus() const { return players_.size() == 2; }
  Player& player(Seat seat) { return players_.at(static_cast<std::size_t>(seat)); }
  const Player& player(Seat seat) const { return players_.at(static_cast<std::size_t>(seat)); }

  Script run(World& world, Seat seat) {
    Script shapes = player(seat).run(world, versus() ? &player(1 - seat) : nullptr);
    co_await shapes;
    finished_.raise();
  }

  Script referee(World& world) {
    co_await world.wait(finished_);
    // The other seat may yet finish in this tick, by an input that is played later.
    if (versus()) co_await world.wait(1);

    const bool topped_out = std::ranges::any_of(
        players_, [](const Player& each) { return each.standing() == Standing::topped_out; });
    std::vector<Seat> winners;
    for (Seat seat = 0; seat < world.seats(); ++seat) {
      const Standing to_beat = versus() ? player(1 - seat).standing() : Standing::playing;
      if (player(seat).standing() > to_beat) winners.push_back(seat);
    }
    world.end(topped_out ? "top_out" : "goal", winners);
  }

  Config config_;
  std::deque<Player> players_;
  Signal finished_;
};

}  // namespace

GameType game() {
  return define_game<FallingBlocks>({
      .name = "blocks",
      .rules = 1,
      .title = "Falling blocks",
      .summary = "Turn and drop shapes to fill rows. Against a rival, big clears send garbage.",
      .seats = {1, 2},
      .pace = Pace::realtime,
      .letters = letters(),
      .look = look(),
      .on_device = true,
  });
}

}  // namespace gridstep::blocks
