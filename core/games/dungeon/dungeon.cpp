#include "dungeon/dungeon.hpp"

#include <utility>

#include "dungeon/bot.hpp"
#include "dungeon/enemies.hpp"
#include "dungeon/fog.hpp"
#include "dungeon/level.hpp"
#include "dungeon/players.hpp"

namespace gridstep::dungeon {
namespace {

class Dungeon final : public Game<Config, Action> {
 public:
  explicit Dungeon(Config config) : config_(std::move(config)) {}

  void set_up(World& world) override {
    if (config_.fog > 0) world.keep_secrets();
    level_ = build_level(world, config_);
    look_around(world, config_, level_);
  }

  Verdict judge(const World& /*world*/, Seat seat, const Action& action) const override {
    const Player& player = level_.player(seat);
    return Verdict::play_if(action.kind == Action::Kind::wait ||
                            level_.can_enter(player, player.cell + offset(action.dir)));
  }

  Script play(World& world, Seat seat, Action action) override {
    Player& player = level_.player(seat);

    // 1. The player acts.
    if (action.kind == Action::Kind::move) {
      const bool struck = act(world, config_, level_, player, action.dir);
      look_around(world, config_, level_);
      if (struck) co_await world.wait(config_.ticks.attack);
      co_await world.settled();
    }
    if (!player.present) co_return;  // It resigned on the way.

    // 2. The ground has its say.
    if (level_.ground[player.cell] == Tile::exit) {
      world.end("escaped", survivors());
      co_return;
    }
    breathe(world, config_, level_, player);
    co_await world.settled();

    // 3. All enemies act at once.
    const bool struck_back = answer(world, config_, level_, player);
    if (struck_back) co_await world.wait(config_.ticks.attack);
    co_await world.settled();

    if (player.health > 0) co_return;
    world.retire(seat);
    if (survivors().empty()) world.end("died");
  }

  // At once, so that no enemy of a running round can reach the cell before it is empty.
  void resigned(World& world, Seat seat) override {
    Player& player = level_.player(seat);
    if (player.present) remove_player(world, level_, player, 0);
  }

  std::vector<Action> legal_actions(const World& world, Seat seat) const override {
    if (!level_.player(seat).present) return {};
    std::vector<Action> actions{Action::wait()};
    for (const Direction direction : directions) {
      const Action move = Action::move(direction);
      if (judge(world, seat, move).kind == Verdict::Kind::play) actions.push_back(move);
    }
    return actions;
  }

  std::optional<Action> best_action(const World& world, Seat seat) const override {
    if (world.busy() > 0 || world.turn() != seat || !world.playing(seat)) return std::nullopt;
    const Level known = known_to(world, level_, seat);
    return choose_action(config_, known, known.player(seat), world.now());
  }

  void check(const World& world) const override { check_level(world, level_); }

 private:
  std::vector<Seat> survivors() const {
    std::vector<Seat> seats;
    for (const Player& player : level_.players) {
      if (player.present) seats.push_back(player.seat);
    }
    return seats;
  }

  Config config_;
  Level level_;
};

// Actors come first, since they hide what they stand on.
std::vector<Letter> letters() {
  std::vector<Letter> all{{'@', "player"}, {'e', "enemy"}};
  for (const auto& [tile, name] : legend) {
    if (!is_actor(tile) && tile != Tile::floor) all.push_back({static_cast<char>(tile), name});
  }
  return all;
}

}  // namespace

GameType game() {
  return define_game<Dungeon>({
      .name = "dungeon",
      .rules = 1,
      .title = "Dungeon",
      .summary = "Find the keys and fight your way to the exit. Enemies move only when you do.",
      .seats = {1, 4},
      .pace = Pace::turns,
      .letters = letters(),
      .look = look(),
      .on_device = true,
  });
}

}  // namespace gridstep::dungeon
