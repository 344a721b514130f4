#include "dungeon/level.hpp"

#include <algorithm>

namespace gridstep::dungeon {
namespace {

Enemy create_enemy(World& world, Cell cell, Tile kind, const Breed& breed) {
  const Values props{{"kind", name_of(kind)}, {"facing", "down"}, {"health", breed.health}};
  const PieceId id = world.create("enemy", {cell, actor_layer}, 0, props);
  return {.id = id, .cell = cell, .breed = breed, .health = breed.health};
}

Player create_player(World& world, Cell cell, Seat seat, const Config& config) {
  const Values props{{"seat", seat}, {"facing", "down"}};
  return {.id = world.create("player", {cell, actor_layer}, 0, props),
          .seat = seat,
          .cell = cell,
          .health = config.health,
          .max_health = config.health,
          .breath = config.breath};
}

Name name_in(const std::optional<Tile>& slot) {
  return slot ? name_of(*slot) : "none";
}

void require(bool holds, const char* fault, Cell cell) {
  if (!holds) throw RulesFault(std::string(fault) + " on " + to_string(cell));
}

void check_actor(const World& world, const Level& level, PieceId id, Cell cell) {
  const std::optional<Piece> piece = world.at({cell, actor_layer});
  require(piece && piece->id == id, "an actor is missing from the board", cell);
  require(!is_barrier(level.ground[cell]), "an actor is inside a wall or a door", cell);
}

}  // namespace

std::optional<Seat> Level::seat_on(Cell cell) const {
  for (const Player& other : players) {
    if (other.present && other.cell == cell) return other.seat;
  }
  return std::nullopt;
}

bool Level::can_enter(const Player& player, Cell cell) const {
  if (!ground.contains(cell)) return false;
  return ground[cell] == Tile::door ? player.keys > 0 : ground[cell] != Tile::wall;
}

Grid<int> Level::steps_to_players() const {
  std::vector<Cell> cells;
  for (const Player& target : players) {
    if (target.present) cells.push_back(target.cell);
  }
  return steps_to(cells, ground, std::not_fn(is_barrier));
}

Level build_level(World& world, const Config& config) {
  Level level{config.map.empty() ? generate_map(config, world.random()) : read_map(config.map)};
  const std::vector<Cell> starts = start_cells(level.ground, world.seats());
  world.add_board(level.ground.size(), 2);

  for (Seat seat = 0; const Cell start : starts) {
    level.players.push_back(create_player(world, start, seat++, config));
    publish(world, level.players.back());
  }
  for (const Cell cell : level.ground.cells()) {
    Tile& tile = level.ground[cell];
    if (is_enemy(tile)) {
      const Breed& breed = tile == Tile::ogre ? config.ogre : config.goblin;
      level.enemies.push_back(create_enemy(world, cell, tile, breed));
    }
    if (is_actor(tile)) tile = Tile::floor;
    if (tile != Tile::floor) world.create(name_of(tile), {cell, ground_layer});
  }
  return level;
}

void publish(World& world, const Player& player) {
  world.set_stat(player.seat, "health", player.health);
  world.set_stat(player.seat, "max_health", player.max_health);
  world.set_stat(player.seat, "breath", player.breath);
  world.set_stat(player.seat, "coins", player.coins);
  world.set_stat(player.seat, "keys", player.keys);
  world.set_stat(player.seat, "weapon", name_in(player.weapon));
  world.set_stat(player.seat, "armour", name_in(player.armour));
}

void face(World& world, PieceId actor, Direction direction) {
  world.update(actor, {{"facing", name_of(direction)}});
}

void check_level(const World& world, const Level& level) {
  auto actors = std::ssize(level.enemies);
  for (const Enemy& enemy : level.enemies) {
    check_actor(world, level, enemy.id, enemy.cell);
    require(enemy.health > 0, "a slain enemy stays", enemy.cell);
  }
  for (const Player& player : level.players) {
    if (!player.present) continue;
    ++actors;
    check_actor(world, level, player.id, player.cell);
    require(world.playing(player.seat), "a player stays after its seat has left", player.cell);
    require(player.health > 0 && player.health <= player.max_health, "health is out of range",
            player.cell);
    require(player.breath >= 0 && player.keys >= 0, "breath or keys are negative", player.cell);
  }
  for (const Cell cell : level.ground.cells()) {
    const std::optional<Piece> piece = world.at({cell, ground_layer});
    require((piece ? piece->name : "floor") == name_of(level.ground[cell]),
            "the board shows the wrong ground", cell);
    if (world.at({cell, actor_layer})) require(--actors >= 0, "there is an actor too many", cell);
  }
}

}  // namespace gridstep::dungeon
