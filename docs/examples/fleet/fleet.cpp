#include "fleet.hpp"

#include <algorithm>
#include <utility>

#include "aim.hpp"
#include "ships.hpp"

namespace fleet {
namespace {

using Kind = Action::Kind;

constexpr Tick sail_ticks = 6;
constexpr Tick shot_ticks = 15;

struct Side {
  /// A stream of its own, or one's shuffles would tell how often the other has shuffled.
  Random random;
  Berths berths{};
  /// For each ship, a piece on each of its cells.
  std::vector<std::vector<PieceId>> hulls{};
  bool ready = false;
};

class Fleet final : public Game<Config, Action> {
 public:
  explicit Fleet(Config config) : config_(std::move(config)) {}

  void set_up(World& world) override {
    world.keep_secrets();
    world.act_together();
    for (const Seat seat : {0, 1}) {
      world.set_board(seat, world.add_board({config_.size, config_.size}, 2));
      world.set_stat(seat, "phase", "placing");
      world.set_stat(seat, "afloat", config_.ships.size());
      Side& own = sides_.emplace_back(Side{world.random().fork()});
      own.berths = random_berths(config_, own.random);
      for (std::size_t ship = 0; ship < config_.ships.size(); ++ship) launch(world, seat, ship);
    }
  }

  // No answer depends on the other's ships, or a rejection would give them away.
  Verdict judge(const World& world, Seat seat, const Action& action) const override {
    if (action.kind == Kind::fire) {
      if (!both_ready()) return Verdict::reject("too_early");
      if (!world.size().contains(action.at)) return Verdict::reject();
      return world.vacant({action.at, shot_layer, 1 - seat}) ? Verdict::play()
                                                             : Verdict::reject("already_shot");
    }
    if (side(seat).ready) return Verdict::reject("too_late");
    if (action.kind == Kind::shuffle || action.kind == Kind::ready) return Verdict::play();
    const Berths berths = berths_after(seat, action);
    if (berths.size() != config_.ships.size()) return Verdict::reject("no_ship");
    const Name reason = objection(config_, berths);
    return reason.empty() ? Verdict::play() : Verdict::reject(reason);
  }

  Script play(World& world, Seat seat, Action action) override {
    switch (action.kind) {
      case Kind::fire: return fire(world, seat, action.at);
      case Kind::ready: return get_ready(world, seat);
      case Kind::shuffle: return sail(world, seat, random_berths(config_, side(seat).random));
      default: return sail(world, seat, berths_after(seat, action));
    }
  }

  Script turn_timed_out(World& world, Seat seat) override {
    if (!both_ready()) return get_ready(world, seat);
    return fire(world, seat, side(seat).random.pick(world.vacant_cells(shot_layer, 1 - seat)));
  }

  void resigned(World& world, Seat seat) override { world.end("resigned", {1 - seat}); }

  std::vector<Action> legal_actions(const World& world, Seat seat) const override {
    std::vector<Action> actions{
        {Kind::shuffle}, {Kind::ready}, {Kind::arrange, {}, {}, side(seat).berths}};
    for (const Berth& berth : side(seat).berths) {
      actions.push_back({Kind::turn, berth.at});
      actions.push_back({Kind::move, berth.at, berth.at + Cell{1, 0}});
    }
    for (const Cell cell : Cells(world.size())) actions.push_back({Kind::fire, cell});
    return legal_among(world, seat, actions);
  }

  std::optional<Action> best_action(const World& world, Seat seat) const override {
    if (!side(seat).ready) return Action{Kind::ready};
    if (!both_ready() || world.vacant_cells(shot_layer, 1 - seat).empty()) return std::nullopt;
    return Action{Kind::fire, best_target(world, config_, seat)};
  }

 private:
  Side& side(Seat seat) { return sides_.at(static_cast<std::size_t>(seat)); }
  const Side& side(Seat seat) const { return sides_.at(static_cast<std::size_t>(seat)); }
  bool both_ready() const { return side(0).ready && side(1).ready; }

  void launch(World& world, Seat seat, std::size_t ship) {
    std::vector<PieceId>& hull = side(seat).hulls.emplace_back();
    for (const Cell cell : cells_of(side(seat).berths[ship], config_.ships[ship])) {
      const PieceId id = world.create("ship", {cell, ship_layer, seat}, 0, {{"number", ship}});
      world.conceal(id, {seat});
      hull.push_back(id);
    }
  }

  // None if the action names no ship.
  Berths berths_after(Seat seat, const Action& action) const {
    if (action.kind == Kind::arrange) return action.berths;
    Berths berths = side(seat).berths;
    const std::optional<std::size_t> ship = ship_on(config_, berths, action.at);
    if (!ship) return {};
    if (action.kind == Kind::turn) return turned(config_, berths, *ship, action.at);
    berths[*ship].at = berths[*ship].at + action.to - action.at;
    return berths;
  }

  Script sail(World& world, Seat seat, Berths berths) {
    for (std::size_t ship = 0; ship < berths.size(); ++ship) {
      auto part = side(seat).hulls[ship].begin();
      for (const Cell cell : cells_of(berths[ship], config_.ships[ship]))
        world.move(*part++, cell, sail_ticks);
    }
    side(seat).berths = std::move(berths);
    co_return;
  }

  Script get_ready(World& world, Seat seat) {
    side(seat).ready = true;
    world.set_stat(seat, "phase", "ready");
    if (!both_ready()) co_return;
    for (const Seat each : {0, 1}) world.set_stat(each, "phase", "firing");
    world.take_turns();
  }

  Script fire(World& world, Seat seat, Cell at) {
    const Seat rival = 1 - seat;
    const std::optional<std::size_t> ship = ship_on(config_, side(rival).berths, at);
    const Name outcome = ship ? "hit" : "miss";
    world.create(outcome, {at, shot_layer, rival}, shot_ticks);
    world.cue({.name = outcome, .at = at, .board = rival});
    co_await world.settled();
    if (!ship) co_return;

    const std::vector<PieceId>& hull = side(rival).hulls[*ship];
    const auto is_whole = [&](PieceId part) {
      return world.vacant({world.piece(part).place.cell, shot_layer, rival});
    };
    if (std::ranges::any_of(hull, is_whole)) co_return;
    for (const PieceId part : hull) {
      world.rename(part, "wreck");
      world.reveal(part);
    }
    world.cue({.name = "sunk", .at = at, .board = rival});
    if (world.add_stat(rival, "afloat", -1) == 0) world.end("all_sunk", {seat});
  }

  Config config_;
  std::vector<Side> sides_;
};

}  // namespace

GameType game() {
  return define_game<Fleet>({
      .name = "fleet",
      .title = "Fleet",
      .summary = "Hide your ships, and sink the other's first.",
      .seats = {2, 2},
      .letters = {{'x', "hit"}, {'o', "miss"}, {'S', "ship"}, {'W', "wreck"}},
      .look = look(),
      .out_of_turn = OutOfTurn::reject,
  });
}

}  // namespace fleet
