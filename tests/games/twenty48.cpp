#include "games/twenty48.hpp"

namespace gridstep::twenty48 {
namespace {

constexpr Tick slide_ticks = 6;
constexpr Tick grow_ticks = 4;
// A tile's letter is its power of two.
constexpr std::string_view powers = ".123456789ab";

Name tile(int value) {
  return Name(std::to_string(value));
}

int value_of(const Piece& piece) {
  return std::stoi(piece.name.str());
}

struct Shift {
  Piece piece;
  Cell to;
  /// The tile that this one vanishes into.
  std::optional<PieceId> into;
};

// Adds what happens in the line that starts at `edge` and leads `back` from it.
void plan_line(const World& world, Cell edge, Cell back, std::vector<Shift>& shifts) {
  Cell free = edge;
  std::optional<Piece> unmerged;
  for (Cell cell = edge; world.size().contains(cell); cell = cell + back) {
    const std::optional<Piece> piece = world.at(cell);
    if (!piece) continue;
    if (unmerged && unmerged->name == piece->name) {
      shifts.push_back({*piece, free - back, unmerged->id});
      unmerged.reset();
      continue;
    }
    if (cell != free) shifts.push_back({*piece, free});
    unmerged = piece;
    free = free + back;
  }
}

std::vector<Shift> plan(const World& world, Direction direction) {
  const Cell ahead = offset(direction);
  std::vector<Shift> shifts;
  for (const Cell cell : Cells(world.size())) {
    if (!world.size().contains(cell + ahead)) plan_line(world, cell, Cell{} - ahead, shifts);
  }
  return shifts;
}

void add_tile(World& world, Tick ticks) {
  const Cell cell = world.random().pick(world.vacant_cells());
  const int value = world.random().below(10) == 0 ? 4 : 2;
  world.create(tile(value), cell, ticks);
}

class Twenty48 final : public Game<Config, Slide> {
 public:
  explicit Twenty48(Config config) : config_(std::move(config)) {}

  void set_up(World& world) override {
    const Grid<char> layout = read_grid("layout", config_.layout, powers);
    if (config_.layout.empty()) {
      world.add_board({config_.side, config_.side});
      add_tile(world, 0);
      add_tile(world, 0);
    } else {
      if (layout.size().width == 0) throw ConfigError("layout has empty rows");
      world.add_board(layout.size());
    }
    for (const Cell cell : layout.cells()) {
      if (layout[cell] != '.') world.create(tile(1 << powers.find(layout[cell])), cell);
    }
    world.set_stat("score", 0);
    if (legal_actions(world, 0).empty()) throw ConfigError("layout has no tile that can slide");
  }

  Verdict judge(const World& world, Seat /*seat*/, const Slide& slide) const override {
    return Verdict::play_if(!plan(world, slide.dir).empty());
  }

  Script play(World& world, Seat seat, Slide slide) override {
    const std::vector<Shift> shifts = plan(world, slide.dir);
    for (const auto& [piece, to, into] : shifts) {
      if (into) {
        world.destroy(piece.id, slide_ticks, to);
      } else {
        world.move(piece.id, to, slide_ticks);
      }
    }
    co_await world.settled();

    for (const auto& [piece, to, into] : shifts) {
      if (!into) continue;
      const int sum = 2 * value_of(piece);
      world.rename(*into, tile(sum));
      world.add_stat("score", sum);
      if (sum >= config_.target) world.end("won", {seat});
    }
    if (world.ended()) co_return;
    add_tile(world, grow_ticks);
    co_await world.settled();
    if (legal_actions(world, seat).empty()) world.end("stuck");
  }

  std::vector<Slide> legal_actions(const World& world, Seat seat) const override {
    return legal_among(world, seat, directions);
  }

 private:
  Config config_;
};

}  // namespace

GameType game() {
  std::vector<Letter> letters;
  for (std::size_t power = 1; power < powers.size(); ++power) {
    letters.push_back({powers[power], tile(1 << power)});
  }
  return define_game<Twenty48>({.name = "2048", .letters = letters});
}

}  // namespace gridstep::twenty48
