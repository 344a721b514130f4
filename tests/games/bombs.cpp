#include "games/bombs.hpp"

#include <utility>

namespace gridstep::bombs {
namespace {

constexpr int bomb_layer = 1;
constexpr Tick burn_ticks = 12;
constexpr std::string_view starts = "0123";

class Bombs final : public Game<Config, Action> {
 public:
  explicit Bombs(Config config) : config_(std::move(config)) {}

  void set_up(World& world) override {
    const Grid<char> map = read_grid("map", config_.map, ".#x0123");
    if (map.size().width == 0) throw ConfigError("map is empty");
    world.add_board(map.size(), 2);
    for (Seat seat = 0; seat < world.seats(); ++seat) {
      players_.push_back(world.create("player", start_of(map, seat), 0, {{"seat", seat}}));
    }
    for (const Cell cell : map.cells()) {
      if (map[cell] == '#') world.create("wall", cell);
      if (map[cell] == 'x') world.create("crate", cell);
    }
  }

  // A seat waits for its own step alone, so all can move at once.
  Scope scope(const World& world, Seat seat, const Action& /*action*/) const override {
    return Scope::of({cell_of(world, seat)});
  }

  Verdict judge(const World& world, Seat seat, const Action& action) const override {
    const Cell from = cell_of(world, seat);
    if (action.kind == Action::Kind::bomb) return Verdict::play_if(!world.at({from, bomb_layer}));
    const Cell to = from + offset(action.dir);
    if (!world.size().contains(to) || world.at(to) || world.at({to, bomb_layer})) {
      return Verdict::reject();
    }
    return world.leaving(to) ? Verdict::wait() : Verdict::play();
  }

  Script play(World& world, Seat seat, Action action) override {
    const Cell cell = cell_of(world, seat);
    if (action.kind == Action::Kind::move) {
      world.move(player(seat), cell + offset(action.dir), config_.step);
      co_return;
    }
    const PieceId bomb = world.create("bomb", {cell, bomb_layer});
    co_await world.wait(config_.fuse);
    if (!world.find(bomb)) co_return;  // Another blast has set it off.
    blast(world, world.piece(bomb));
    // Another fuse may end in this tick too, and take whoever is left.
    co_await world.wait(0);
    decide(world);
  }

  std::vector<Action> legal_actions(const World& world, Seat seat) const override {
    if (!world.playing(seat)) return {};
    using enum Action::Kind;
    using enum Direction;
    return legal_among(world, seat,
                       {{bomb}, {move, left}, {move, right}, {move, up}, {move, down}});
  }

  void resigned(World& world, Seat seat) override {
    world.destroy(player(seat), burn_ticks);
    decide(world);
  }

  void check(const World& world) const override {
    if (world.pieces("player").size() != world.playing_seats().size()) {
      throw RulesFault("the players on the board are not the seats in play");
    }
  }

 private:
  static Cell start_of(const Grid<char>& map, Seat seat) {
    const char letter = starts.at(static_cast<std::size_t>(seat));
    for (const Cell cell : map.cells()) {
      if (map[cell] == letter) return cell;
    }
    throw ConfigError("map has no start for seat " + std::to_string(seat));
  }

  PieceId player(Seat seat) const { return players_.at(static_cast<std::size_t>(seat)); }
  Cell cell_of(const World& world, Seat seat) const { return world.piece(player(seat)).place.cell; }

  void blast(World& world, const Piece& bomb) {
    const Cell centre = bomb.place.cell;
    world.destroy(bomb.id);
    world.cue({.name = "blast", .at = centre});
    burn(world, centre);
    for (const Direction direction : directions) {
      Cell cell = centre;
      for (int left = config_.reach; left > 0; --left) {
        cell = cell + offset(direction);
        if (!world.size().contains(cell) || !burn(world, cell)) break;
      }
    }
  }

  /// Returns whether the blast goes on past the cell.
  bool burn(World& world, Cell cell) {
    if (world.holds(cell, "wall")) return false;
    if (const std::optional<Piece> bomb = world.at({cell, bomb_layer})) blast(world, *bomb);
    // A player in mid-step is on both cells. Destroying it ends the step there and then.
    bool passes = true;
    for (const std::optional<Piece>& piece : {world.at(cell), world.leaving(cell)}) {
      if (piece && piece->name == "crate") passes = false;
      if (!piece || !world.find(piece->id)) continue;
      if (piece->name == "player") {
        world.retire(static_cast<Seat>(world.prop(piece->id, "seat").integer()));
      }
      world.destroy(piece->id, burn_ticks);
    }
    return passes;
  }

  static void decide(World& world) {
    const std::vector<Seat> left = world.playing_seats();
    if (left.size() <= 1) world.end(left.empty() ? "draw" : "last_standing", left);
  }

  Config config_;
  std::vector<PieceId> players_;
};

}  // namespace

GameType game() {
  return define_game<Bombs>({
      .name = "bombs",
      .seats = {2, 4},
      .pace = Pace::realtime,
      .letters = {{'@', "player"}, {'o', "bomb"}, {'#', "wall"}, {'x', "crate"}},
  });
}

}  // namespace gridstep::bombs
