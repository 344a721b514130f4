#include "dungeon/enemies.hpp"

#include <algorithm>

#include "dungeon/fog.hpp"
#include "dungeon/players.hpp"

namespace gridstep::dungeon {
namespace {

std::optional<Direction> way_to(const Player& player, const Enemy& enemy) {
  for (const Direction direction : directions) {
    if (player.present && enemy.cell + offset(direction) == player.cell) return direction;
  }
  return std::nullopt;
}

/// The enemies' half of one round. Each steps only nearer to a player, so two never cross; and the
/// nearest chooses first, so it wins a cell that two want and a queue moves up as one.
class Chase {
 public:
  Chase(World& world, const Level& level)
      : world_(world), level_(level), steps_(level.steps_to_players()) {}

  int steps_from(Cell cell) const { return steps_[cell]; }

  void advance(Enemy& enemy) {
    for (const Direction direction : directions) {
      const Cell to = enemy.cell + offset(direction);
      if (!steps_.contains(to) || steps_[to] >= steps_[enemy.cell]) continue;
      if (world_.at({to, actor_layer})) continue;

      // It can't arrive before the one in front has left.
      const auto ahead = std::ranges::find(departures_, to, &Departure::cell);
      const int own_ticks = level_.watchers_of(to) == SeatSet() ? 0 : enemy.breed.step_ticks;
      const int ticks = std::max(own_ticks, ahead == departures_.end() ? 0 : ahead->ticks);
      departures_.push_back({enemy.cell, ticks});
      face(world_, enemy.id, direction);
      world_.move(enemy.id, to, ticks);
      show_actor(world_, level_, enemy.id, to);
      enemy.cell = to;
      enemy.rounds_to_rest = enemy.breed.rest;
      return;
    }
  }

 private:
  struct Departure {
    Cell cell;
    int ticks = 0;
  };

  World& world_;
  const Level& level_;
  Grid<int> steps_;
  std::vector<Departure> departures_;
};

}  // namespace

bool in_sight(const Config& config, int steps) {
  return steps != unreachable && (config.sight == 0 || steps <= config.sight);
}

bool answer(World& world, const Config& config, Level& level, Player& player) {
  if (level.enemies.empty()) return false;
  Chase chase(world, level);
  std::ranges::sort(level.enemies, {}, [&](const Enemy& enemy) {
    return std::pair(chase.steps_from(enemy.cell), enemy.id);
  });

  bool struck = false;
  for (Enemy& enemy : level.enemies) {
    const int steps = chase.steps_from(enemy.cell);
    const std::optional<Direction> blow = way_to(player, enemy);
    // One that fights another player waits for that player's turn, or a party would take several
    // blows for each of its own.
    if (steps == 1 && !blow) continue;

    if (enemy.rounds_to_rest > 0) {
      --enemy.rounds_to_rest;
    } else if (blow) {
      face(world, enemy.id, *blow);
      const int armour = player.armour ? bonus_of(*player.armour) : 0;
      hurt(world, config, level, player, std::max(1, enemy.breed.damage - armour));
      enemy.rounds_to_rest = enemy.breed.rest;
      struck = true;
    } else if (in_sight(config, steps)) {
      chase.advance(enemy);
    }
  }
  return struck;
}

}  // namespace gridstep::dungeon
