#include "stack/stack.hpp"

#include <algorithm>
#include <utility>

#include "stack/bot.hpp"
#include "stack/well.hpp"

namespace gridstep::stack {
namespace {

class Stack final : public Game<Config, Action> {
 public:
  explicit Stack(Config config) : config_(std::move(config)) {}

  void set_up(World& world) override {
    const Dealer dealer(config_, world.random());
    for (Seat seat = 0; seat < world.seats(); ++seat) {
      world.set_board(seat, world.add_board({config_.width, config_.height}));
      wells_.emplace_back(world, seat, config_, dealer);
    }
    world.start(run(world));
  }

  Scope scope(const World& /*world*/, Seat /*seat*/, const Action& action) const override {
    if (action.kind == Action::Kind::raise || !on_board(action.at)) return Scope::nothing();
    return Scope::of({action.at, right_of(action.at)});
  }

  Verdict judge(const World& /*world*/, Seat seat, const Action& action) const override {
    if (action.kind == Action::Kind::raise) return Verdict::play_if(!well(seat).touches_top());
    if (!on_board(action.at)) return Verdict::reject();
    const Block& left = well(seat).field().blocks()[action.at];
    const Block& right = well(seat).field().blocks()[right_of(action.at)];
    if (left.colour == garbage || right.colour == garbage) return Verdict::reject();
    // A hovering block is busy, though no event shows it.
    if (!left.resting() || !right.resting()) return Verdict::wait();
    return Verdict::play_if(left.colour != air || right.colour != air);
  }

  Script play(World& world, Seat seat, Action action) override {
    if (action.kind == Action::Kind::raise) {
      well(seat).raise();
    } else {
      well(seat).swap(world, action.at);
    }
    played_.raise();
    co_return;
  }

  void resigned(World& world, Seat seat) override {
    if (world.seats() > 1) world.end("resigned", {rival(seat)});
  }

  std::vector<Action> legal_actions(const World& world, Seat seat) const override {
    std::vector<Action> actions;
    for (const Cell cell : Cells({config_.width - 1, config_.height})) {
      if (playable(world, seat, Action::swap(cell))) actions.push_back(Action::swap(cell));
    }
    if (playable(world, seat, Action::raise())) actions.push_back(Action::raise());
    return actions;
  }

  std::optional<Action> best_action(const World& world, Seat seat) const override {
    if (world.held_inputs(seat) > 0) return std::nullopt;
    const std::optional<Action> action = choose_action(well(seat), world.now());
    return action && playable(world, seat, *action) ? action : std::nullopt;
  }

  void check(const World& world) const override {
    for (const Well& each : wells_) each.check(world);
  }

 private:
  static Seat rival(Seat seat) { return 1 - seat; }
  Well& well(Seat seat) { return wells_.at(static_cast<std::size_t>(seat)); }
  const Well& well(Seat seat) const { return wells_.at(static_cast<std::size_t>(seat)); }

  bool on_board(Cell left) const { return Size{config_.width - 1, config_.height}.contains(left); }

  bool playable(const World& world, Seat seat, const Action& action) const {
    const auto busy = [&](Cell cell) { return world.touched({cell, 0, seat}); };
    if (action.kind == Action::Kind::swap && (busy(action.at) || busy(right_of(action.at)))) {
      return false;
    }
    return judge(world, seat, action).kind == Verdict::Kind::play;
  }

  // One script takes both wells through each step before the next, so that neither is ahead.
  Script run(World& world) {
    while (!world.ended()) {
      for (Well& each : wells_) each.advance(world);
      for (Seat seat = 0; seat < world.seats(); ++seat) {
        const std::vector<Size> attack = well(seat).take_attack();
        if (world.seats() > 1) well(rival(seat)).receive(world, attack);
      }
      Tick due = never;
      for (Well& each : wells_) due = std::min(due, each.plan(world));
      end_if_topped_out(world);
      co_await world.wait(played_, due == never ? never : due - world.now());
    }
  }

  void end_if_topped_out(World& world) const {
    const auto out = [&](const Well& each) { return each.topped_out(world.now()); };
    if (std::ranges::none_of(wells_, out)) return;
    std::vector<Seat> survivors;
    for (Seat seat = 0; seat < world.seats(); ++seat) {
      if (out(well(seat))) {
        world.cue({.name = "top_out", .board = seat});
      } else {
        survivors.push_back(seat);
      }
    }
    world.end("topped_out", std::move(survivors));
  }

  Config config_;
  std::vector<Well> wells_;
  Signal played_;
};

}  // namespace

GameType game() {
  return define_game<Stack>({
      .name = "stack",
      .rules = 1,
      .title = "Rising stack",
      .summary = "Swap blocks sideways to line up three before the stack reaches the top.",
      .seats = {1, 2},
      .pace = Pace::realtime,
      .letters = {letters.begin(), letters.end()},
      .look = look(),
      .on_device = true,
  });
}

}  // namespace gridstep::stack
