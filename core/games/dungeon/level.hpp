#pragma once

#include <optional>
#include <vector>

#include "dungeon/map.hpp"

namespace gridstep::dungeon {

inline constexpr int ground_layer = 0;
inline constexpr int actor_layer = 1;

struct Player {
  PieceId id{};
  Seat seat = 0;
  Cell cell;
  /// False once it has died or resigned.
  bool present = true;
  int health = 0;
  int max_health = 0;
  int breath = 0;
  int coins = 0;
  int keys = 0;
  std::optional<Tile> weapon;
  std::optional<Tile> armour;
  /// In fog: each cell as it last saw it.
  Map memory;
};

struct Enemy {
  PieceId id{};
  Cell cell;
  Breed breed;
  int health = 0;
  int rounds_to_rest = 0;
};

/// What stands and lies where. The board shows the same, as pieces.
struct Level {
  /// The map without its actors.
  Map ground;
  /// By seat.
  std::vector<Player> players;
  std::vector<Enemy> enemies;
  /// In fog: who sees each cell. Empty without fog.
  Grid<SeatSet> lit;

  Player& player(Seat seat) { return players.at(static_cast<std::size_t>(seat)); }
  const Player& player(Seat seat) const { return players.at(static_cast<std::size_t>(seat)); }
  std::optional<Seat> seat_on(Cell cell) const;
  SeatSet watchers_of(Cell cell) const {
    return lit.contains(cell) ? lit[cell] : SeatSet::everyone();
  }
  bool can_enter(const Player& player, Cell cell) const;
  /// How far an enemy on each cell has to walk to the nearest player.
  Grid<int> steps_to_players() const;
};

/// Adds the board with its pieces, and the stats.
Level build_level(World& world, const Config& config);

/// Sets the seat's stats from the player.
void publish(World& world, const Player& player);

void face(World& world, PieceId actor, Direction direction);

/// Throws if the level breaks a rule, or the board doesn't show it.
void check_level(const World& world, const Level& level);

}  // namespace gridstep::dungeon
