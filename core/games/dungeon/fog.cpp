#include "dungeon/fog.hpp"

#include <algorithm>
#include <utility>

#include "dungeon/field_of_view.hpp"

namespace gridstep::dungeon {
namespace {

// Spectators get what all seats see, so a player learns nothing by watching as well.
SeatSet with_spectators(const Level& level, SeatSet seats) {
  const auto is_among = [&](const Player& player) { return seats.contains(player.seat); };
  return std::ranges::all_of(level.players, is_among) ? SeatSet::everyone() : seats;
}

SeatSet who_remembers(const Level& level, Cell cell) {
  SeatSet seats;
  for (const Player& player : level.players) {
    if (player.memory[cell] != Tile::unseen) seats.add(player.seat);
  }
  return with_spectators(level, seats);
}

}  // namespace

void look_around(World& world, const Config& config, Level& level) {
  if (config.fog == 0) return;
  const Map& ground = level.ground;
  const Grid<SeatSet> before = std::exchange(level.lit, Grid<SeatSet>(ground.size()));
  for (Player& player : level.players) {
    if (!player.memory.contains(player.cell)) player.memory = Map(ground.size(), Tile::unseen);
    for (const Cell cell : field_of_view(ground, player.cell, config.fog)) {
      level.lit[cell].add(player.seat);
      player.memory[cell] = ground[cell];
    }
  }

  for (const Cell cell : ground.cells()) {
    SeatSet& seats = level.lit[cell];
    seats = with_spectators(level, seats);
    if (ground[cell] == Tile::floor || (before.contains(cell) && before[cell] == seats)) continue;
    world.conceal(world.at({cell, ground_layer})->id,
                  ground[cell] == Tile::wall ? who_remembers(level, cell) : seats);
  }
  for (const Enemy& enemy : level.enemies) show_actor(world, level, enemy.id, enemy.cell);
  for (const Player& player : level.players) {
    if (player.present) show_actor(world, level, player.id, player.cell);
  }
}

void show_actor(World& world, const Level& level, PieceId id, Cell cell) {
  if (level.lit.contains(cell)) world.conceal(id, level.lit[cell]);
}

void doubt_doors(Level& level) {
  for (Player& player : level.players) {
    for (const Cell cell : player.memory.cells()) {
      if (player.memory[cell] == Tile::door) player.memory[cell] = Tile::unseen;
    }
  }
}

Level known_to(const World& world, const Level& level, Seat seat) {
  Level known = level;
  if (!level.lit.contains(level.player(seat).cell)) return known;
  known.ground = level.player(seat).memory;
  std::erase_if(known.enemies, [&](const Enemy& enemy) { return !world.sees(seat, enemy.id); });
  for (Player& other : known.players) other.present = world.sees(seat, other.id);
  return known;
}

}  // namespace gridstep::dungeon
