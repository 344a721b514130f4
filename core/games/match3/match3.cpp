#include "match3/match3.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "match3/colours.hpp"

namespace gridstep::match3 {
namespace {

constexpr int points_per_piece = 10;
// With few colours on a large board, a cascade would otherwise hardly ever stop.
constexpr int calming_depth = 20;

Name name_of(Colour colour) {
  return palette.at(static_cast<std::size_t>(colour)).piece;
}

// With several seats, those still playing who have the highest score.
std::vector<Seat> winners(const World& world) {
  if (world.seats() == 1) return {};
  std::vector<Seat> best;
  std::int64_t best_score = 0;
  for (Seat seat = 0; seat < world.seats(); ++seat) {
    const std::int64_t score = world.stat(seat, "score").integer();
    if (!world.playing(seat) || score < best_score) continue;
    if (score > best_score) best.clear();
    best_score = score;
    best.push_back(seat);
  }
  return best;
}

class Match3 final : public Game<Config, Swap> {
 public:
  explicit Match3(Config config) : config_(std::move(config)) {}

  void set_up(World& world) override {
    colours_ = config_.layout.empty()
                   ? generate({config_.width, config_.height}, config_.kinds, world.random())
                   : read_layout(config_.layout);
    world.add_board(colours_.size());
    create_all(world, 0);
    for (Seat seat = 0; seat < world.seats(); ++seat) world.set_stat(seat, "score", 0);
    if (!endless()) world.set_stat("moves_left", config_.moves);
  }

  Verdict judge(const World& world, Seat /*seat*/, const Swap& swap) const override {
    if (!colours_.contains(swap.from) || !colours_.contains(swap.to)) return Verdict::reject();
    const Cell step = swap.to - swap.from;
    if (std::abs(step.x) + std::abs(step.y) != 1) return Verdict::reject();
    if (swap.ids.empty()) return Verdict::play();
    const std::vector standing{world.at(swap.from)->id, world.at(swap.to)->id};
    return swap.ids == standing ? Verdict::play() : Verdict::reject("stale");
  }

  Script play(World& world, Seat seat, Swap swap) override {
    const bool matches = pieces_matched(colours_, swap) > 0;
    exchange(world, swap);
    co_await world.settled();
    if (!matches) {
      exchange(world, swap);
      co_return;
    }

    const bool last_move = !endless() && world.add_stat("moves_left", -1) == 0;
    for (int depth = 1; destroy_runs(world, seat, depth); ++depth) {
      co_await world.settled();
      Script fall = drop_pieces(world);
      co_await fall;
      refill(world, depth);
      co_await world.settled();
    }
    if (!has_matching_swap(colours_)) {
      Script renewal = renew(world);
      co_await renewal;
    }
    if (last_move) world.end("out_of_moves", winners(world));
  }

  std::vector<Swap> legal_actions(const World& /*world*/, Seat /*seat*/) const override {
    return swaps_in(colours_.size());
  }

  // The largest match, and of those the lowest, since it stirs the most pieces.
  std::optional<Swap> best_action(const World& world, Seat /*seat*/) const override {
    if (world.busy() > 0) return std::nullopt;
    return std::ranges::max(swaps_in(colours_.size()), {}, [this](const Swap& swap) {
      return std::pair(pieces_matched(colours_, swap), swap.to.y);
    });
  }

  void check(const World& world) const override {
    if (world.busy() > 0 || world.ended()) return;
    for (const Cell cell : colours_.cells()) {
      const std::optional<Piece> piece = world.at(cell);
      if (!piece || piece->name != name_of(colours_[cell])) {
        throw RulesFault("the board rests with a wrong piece or none on " + to_string(cell));
      }
    }
    if (!runs_in(colours_).empty()) throw RulesFault("the board rests with a run on it");
    if (!has_matching_swap(colours_)) throw RulesFault("the board rests with no matching swap");
  }

 private:
  bool endless() const { return config_.moves == 0; }

  void exchange(World& world, const Swap& swap) {
    world.swap(swap.from, swap.to, config_.ticks.swap);
    std::swap(colours_[swap.from], colours_[swap.to]);
  }

  bool destroy_runs(World& world, Seat seat, int depth) {
    cleared_ = runs_in(colours_);
    if (cleared_.empty()) return false;
    for (const Cell cell : cleared_) {
      world.destroy(world.at(cell)->id, config_.ticks.destroy);
      colours_[cell] = gap;
    }
    world.add_stat(seat, "score", std::ssize(cleared_) * points_per_piece * depth);
    return true;
  }

  Script drop_pieces(World& world) {
    std::array<int, side.max> lowest_gap{};
    for (const Cell cell : cleared_) lowest_gap.at(static_cast<std::size_t>(cell.x)) = cell.y;
    for (int x = 0; x < colours_.size().width; ++x) {
      Cell floor{x, lowest_gap.at(static_cast<std::size_t>(x))};
      for (Cell cell{x, floor.y - 1}; cell.y >= 0; --cell.y) {
        if (colours_[cell] == gap) continue;
        world.move(world.at(cell)->id, floor, config_.ticks.move);
        std::swap(colours_[cell], colours_[floor]);
        if (config_.drop == Drop::one_by_one) co_await world.settled();
        --floor.y;
      }
    }
    co_await world.settled();
  }

  void refill(World& world, int depth) {
    for (std::size_t gaps = cleared_.size(); const Cell cell : colours_.cells()) {
      if (colours_[cell] != gap) continue;
      colours_[cell] = depth < calming_depth
                           ? world.random().below(config_.kinds)
                           : draw_without_run(colours_, cell, config_.kinds, world.random());
      world.create(name_of(colours_[cell]), cell, config_.ticks.create);
      if (--gaps == 0) return;
    }
  }

  Script renew(World& world) {
    for (const Cell cell : colours_.cells()) {
      world.destroy(world.at(cell)->id, config_.ticks.destroy);
    }
    co_await world.settled();
    colours_ = generate(colours_.size(), config_.kinds, world.random());
    create_all(world, config_.ticks.create);
    co_await world.settled();
  }

  void create_all(World& world, Tick ticks) const {
    for (const Cell cell : colours_.cells()) world.create(name_of(colours_[cell]), cell, ticks);
  }

  Config config_;
  Colours colours_;
  /// The runs that were destroyed last, row by row.
  std::vector<Cell> cleared_;
};

}  // namespace

GameType game() {
  return define_game<Match3>({
      .name = "match3",
      .rules = 1,
      .title = "Match three",
      .summary = "Swap two neighbours to line up three of a colour. Cascades score more.",
      .seats = {1, 4},
      .pace = Pace::turns,
      .letters = {palette.begin(), palette.end()},
      .look = look(),
      .on_device = true,
  });
}

}  // namespace gridstep::match3
