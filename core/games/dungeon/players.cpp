#include "dungeon/players.hpp"

#include <algorithm>
#include <utility>

#include "dungeon/fog.hpp"

namespace gridstep::dungeon {
namespace {

constexpr int bare_handed_damage = 1;
constexpr int heart_health = 5;
constexpr int potion_health = 10;

void strike(World& world, const Config& config, const Level& level, const Player& player,
            Enemy& enemy) {
  const int damage = bare_handed_damage + (player.weapon ? bonus_of(*player.weapon) : 0);
  enemy.health = std::max(0, enemy.health - damage);
  world.cue(
      {.name = "hit", .value = damage, .at = enemy.cell, .seats = level.watchers_of(enemy.cell)});
  world.update(enemy.id, {{"health", enemy.health}});
  if (enemy.health == 0) world.destroy(enemy.id, config.ticks.destroy);
}

// Returns whether the tile is used up.
bool use(Player& player, Tile tile) {
  switch (tile) {
    case Tile::door: --player.keys; break;
    case Tile::key: ++player.keys; break;
    case Tile::coin: ++player.coins; break;
    case Tile::heart:
      player.max_health += heart_health;
      player.health += heart_health;
      break;
    case Tile::potion:
      player.health = std::min(player.max_health, player.health + potion_health);
      break;
    case Tile::dagger:
    case Tile::sword: player.weapon = tile; break;
    case Tile::leather:
    case Tile::mail: player.armour = tile; break;
    default: return false;
  }
  return true;
}

void step(World& world, const Config& config, Level& level, Player& player, Cell to) {
  // Friends change places, so that nobody can block a corridor.
  if (const std::optional<Seat> other = level.seat_on(to)) {
    world.swap({player.cell, actor_layer}, to, config.ticks.move);
    std::swap(player.cell, level.player(*other).cell);
    return;
  }
  world.move(player.id, to, config.ticks.move);
  player.cell = to;

  const Tile tile = level.ground[to];
  if (!use(player, tile)) return;
  level.ground[to] = Tile::floor;
  if (tile == Tile::door) doubt_doors(level);
  world.destroy(world.at({to, ground_layer})->id, config.ticks.move);
  world.cue(
      {.name = tile == Tile::door ? "unlock" : "pickup", .at = to, .seats = level.watchers_of(to)});
  publish(world, player);
}

}  // namespace

bool act(World& world, const Config& config, Level& level, Player& player, Direction direction) {
  face(world, player.id, direction);
  const Cell to = player.cell + offset(direction);
  const auto enemy = std::ranges::find(level.enemies, to, &Enemy::cell);
  if (enemy == level.enemies.end()) {
    step(world, config, level, player, to);
    return false;
  }
  strike(world, config, level, player, *enemy);
  if (enemy->health == 0) level.enemies.erase(enemy);
  return true;
}

void breathe(World& world, const Config& config, Level& level, Player& player) {
  if (level.ground[player.cell] != Tile::water) {
    player.breath = config.breath;
  } else if (player.breath > 0) {
    --player.breath;
  } else {
    hurt(world, config, level, player, 1);
  }
  publish(world, player);
}

void hurt(World& world, const Config& config, Level& level, Player& player, int damage) {
  player.health = std::max(0, player.health - damage);
  world.cue({.name = "hurt",
             .value = damage,
             .at = player.cell,
             .seats = level.watchers_of(player.cell)});
  publish(world, player);
  if (player.health == 0) remove_player(world, level, player, config.ticks.destroy);
}

void remove_player(World& world, Level& level, Player& player, Tick ticks) {
  player.present = false;
  world.destroy(player.id, ticks);
  for (int after = 1; after < world.seats(); ++after) {
    Player& heir = level.player((player.seat + after) % world.seats());
    if (!heir.present) continue;
    heir.keys += std::exchange(player.keys, 0);
    publish(world, heir);
    publish(world, player);
    return;
  }
}

}  // namespace gridstep::dungeon
