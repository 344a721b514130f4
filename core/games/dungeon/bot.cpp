#include "dungeon/bot.hpp"

#include <algorithm>

#include "dungeon/enemies.hpp"

namespace gridstep::dungeon {
namespace {

using Test = std::function<bool(Tile)>;

Test is(Tile wanted) {
  return [wanted](Tile tile) { return tile == wanted; };
}

// What picking the tile up would do to the player's equipment: negative if it makes it worse.
int gain_from(const Player& player, Tile tile) {
  if (!is_weapon(tile) && !is_armour(tile)) return 0;
  const std::optional<Tile>& slot = is_weapon(tile) ? player.weapon : player.armour;
  return bonus_of(tile) - (slot ? bonus_of(*slot) : 0);
}

bool worth_fetching(const Player& player, Tile tile) {
  if (tile == Tile::potion) return player.health * 3 <= player.max_health * 2;
  return tile == Tile::coin || tile == Tile::key || tile == Tile::heart ||
         gain_from(player, tile) > 0;
}

std::optional<Direction> way_to(const Level& level, const Player& player, const Test& goal,
                                const Test& open) {
  const std::vector<Cell> goals = cells_with(level.ground, goal);
  if (goals.empty()) return std::nullopt;
  const Grid<int> steps = steps_to(goals, level.ground, open);

  std::optional<Direction> best;
  std::pair<int, bool> least{unreachable, false};
  for (const Direction direction : directions) {
    const Cell to = player.cell + offset(direction);
    if (!level.can_enter(player, to)) continue;
    const std::pair cost(steps[to], level.seat_on(to).has_value());
    if (cost >= least) continue;
    least = cost;
    best = direction;
  }
  return best;
}

std::optional<Direction> explore(const Level& level, const Player& player) {
  const Test passable = [](Tile tile) {
    return !is_barrier(tile) && tile != Tile::exit && tile != Tile::unseen;
  };
  const Test harmless = [&](Tile tile) {
    return passable(tile) && tile != Tile::water && gain_from(player, tile) >= 0;
  };
  const Test loot = [&](Tile tile) { return worth_fetching(player, tile); };
  const Test door = [&](Tile tile) { return tile == Tile::door && player.keys > 0; };

  for (const Test& goal : {loot, is(Tile::exit), door, is(Tile::unseen)}) {
    if (const auto way = way_to(level, player, goal, harmless)) return way;
  }
  for (const Test& goal : {is(Tile::exit), door, is(Tile::key), is(Tile::unseen)}) {
    if (const auto way = way_to(level, player, goal, passable)) return way;
  }
  return std::nullopt;
}

std::optional<Direction> weakest_neighbour(const Level& level, const Player& player) {
  std::optional<Direction> weakest;
  int least = 0;
  for (const Direction direction : directions) {
    const Cell cell = player.cell + offset(direction);
    const auto enemy = std::ranges::find(level.enemies, cell, &Enemy::cell);
    if (enemy == level.enemies.end() || (weakest && enemy->health >= least)) continue;
    weakest = direction;
    least = enemy->health;
  }
  return weakest;
}

// Whoever steps up to the other takes the first blow.
bool should_stand(const Config& config, const Level& level, const Player& player) {
  if (level.ground[player.cell] == Tile::water || !in_sight(config, 2)) return false;
  const Grid<int> steps = steps_to({player.cell}, level.ground, std::not_fn(is_barrier));
  const Grid<int> nearest = level.steps_to_players();
  return std::ranges::any_of(level.enemies, [&](const Enemy& enemy) {
    return steps[enemy.cell] == 2 && nearest[enemy.cell] == 2;
  });
}

// Two friends with one goal would otherwise change places for ever.
bool moves_on(const Level& level, const Player& other, const Player& behind) {
  const std::optional<Direction> way = explore(level, other);
  return way && other.cell + offset(*way) != behind.cell;
}

}  // namespace

Action choose_action(const Config& config, const Level& level, const Player& player, Tick now) {
  if (const auto blow = weakest_neighbour(level, player)) return Action::move(*blow);
  if (should_stand(config, level, player)) return Action::wait();

  const std::optional<Direction> way = explore(level, player);
  if (!way) return Action::wait();
  const std::optional<Seat> ahead = level.seat_on(player.cell + offset(*way));
  if (!ahead) return Action::move(*way);
  // In fog it can't tell what the other knows, so a coin decides.
  const bool waits = config.fog > 0 ? Random(std::to_string(now)).below(2) == 0
                                    : moves_on(level, level.player(*ahead), player);
  return waits ? Action::wait() : Action::move(*way);
}

}  // namespace gridstep::dungeon
