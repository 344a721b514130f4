#include "game.hpp"

// Recordings replay only if the rules are deterministic: use integers, world.random() and
// world.now(), and keep all state in the world or in the game's members.
namespace {

using namespace gridstep;

struct Settings {
  int width = 7;
  int height = 7;
  int coins = 5;
  int moves = 30;

  void describe(Fields& fields) {
    fields.integer("width", width, {2, 32}, "Columns");
    fields.integer("height", height, {2, 32}, "Rows");
    fields.integer("coins", coins, {1, 1000}, "How many coins win");
    fields.integer("moves", moves, {1, 10'000}, "How many steps there are to get them");
  }
};

struct Move {
  Direction dir = Direction::left;

  void describe(Fields& fields) {
    fields.kind("move");
    fields.direction("dir", dir, "Where to step");
  }
};

constexpr Tick step_ticks = 8;

class Coins final : public Game<Settings, Move> {
 public:
  explicit Coins(const Settings& settings) : settings_(settings) {}

  void set_up(World& world) override {
    world.add_board({settings_.width, settings_.height});
    player_ = world.create("player", {0, 0});
    drop_coin(world, 0);
    world.set_stat("score", 0);
    world.set_stat("moves_left", settings_.moves);
  }

  Verdict judge(const World& world, Seat /*seat*/, const Move& move) const override {
    return Verdict::play_if(world.size().contains(target(world, move)));
  }

  // The next input is held until this script and its events have ended.
  Script play(World& world, Seat seat, Move move) override {
    const Cell to = target(world, move);
    const bool picks_up = world.holds(to, "coin");
    if (picks_up) world.destroy(coin_, step_ticks);
    world.move(player_, to, step_ticks);
    const bool last_move = world.add_stat("moves_left", -1) == 0;
    co_await world.settled();

    if (picks_up && world.add_stat("score", 1) == settings_.coins) {
      world.end("won", {seat});
    } else if (last_move) {
      world.end("out_of_moves");
    } else if (picks_up) {
      drop_coin(world, step_ticks);
    }
  }

  std::vector<Move> legal_actions(const World& world, Seat seat) const override {
    return legal_among(world, seat, directions);
  }

  // The greedy bot of `simulate`.
  std::optional<Move> best_action(const World& world, Seat /*seat*/) const override {
    const std::optional<Piece> coin = world.find(coin_);
    if (!coin) return std::nullopt;
    const Cell way = coin->place.cell - world.piece(player_).place.cell;
    if (way.x != 0) return Move{way.x < 0 ? Direction::left : Direction::right};
    return Move{way.y < 0 ? Direction::up : Direction::down};
  }

 private:
  Cell target(const World& world, Move move) const {
    return world.piece(player_).place.cell + offset(move.dir);
  }

  void drop_coin(World& world, Tick ticks) {
    coin_ = world.create("coin", world.random().pick(world.vacant_cells()), ticks);
  }

  Settings settings_;
  PieceId player_{};
  PieceId coin_{};
};

}  // namespace

GameType game() {
  using enum Look::Shape;
  return define_game<Coins>({
      .name = "mygame",
      .summary = "Pick up the coins before the moves run out.",
      .letters = {{'@', "player"}, {'$', "coin"}},
      .look = {.skins = {{.piece = "player", .colour = 0x3d9bff, .shape = circle},
                         {.piece = "coin", .colour = 0xffd23f, .shape = star}},
               .meters = {{.stat = "score", .label = "Coins"},
                          {.stat = "moves_left", .label = "Moves"}}},
  });
}
