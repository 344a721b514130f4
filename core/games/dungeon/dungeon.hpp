#pragma once

#include <string>
#include <vector>

#include "gridstep/game.hpp"

namespace gridstep::dungeon {

/// What sets one kind of enemy apart.
struct Breed {
  int health = 1;
  int damage = 1;
  /// Rounds that it sits out after each step or blow.
  int rest = 0;
  int step_ticks = 0;
};

struct Durations {
  int attack = 10;
  int destroy = 12;
  int move = 8;
};

inline constexpr int max_enemies = 500;

struct Config {
  std::vector<std::string> map;
  int width = 25;
  int height = 19;
  int enemies = 9;
  int doors = 2;
  int health = 20;
  int breath = 5;
  int sight = 0;
  Breed goblin{.health = 2, .damage = 2, .rest = 0, .step_ticks = 8};
  Breed ogre{.health = 6, .damage = 4, .rest = 1, .step_ticks = 14};
  Durations ticks;
  int fog = 0;

  void describe(Fields& fields) {
    constexpr Range side{9, 64};
    constexpr Range points{1, 1000};
    constexpr Range duration{0, 600};
    fields.rows("map", map, "The level, in the letters # . ~ @ e E k D $ > h ! d s l m");
    fields.integer("width", width, side, "Columns of a generated map");
    fields.integer("height", height, side, "Rows of a generated map");
    fields.integer("enemies", enemies, {0, max_enemies}, "Enemies on a generated map, at most");
    fields.integer("doors", doors, {0, 8}, "Locked doors on a generated map, at most");
    fields.integer("health", health, points, "A player's health and its maximum, at the start");
    fields.integer("breath", breath, {0, 1000}, "Rounds in water before it costs health");
    fields.integer("sight", sight, {0, 1000}, "Steps from which enemies give chase; 0 is any");
    fields.integer("goblin.health", goblin.health, points, "A goblin's health");
    fields.integer("goblin.damage", goblin.damage, points, "A goblin's blow, before armour");
    fields.integer("goblin.rest", goblin.rest, {0, 10}, "Rounds a goblin rests after acting");
    fields.integer("ogre.health", ogre.health, points, "An ogre's health");
    fields.integer("ogre.damage", ogre.damage, points, "An ogre's blow, before armour");
    fields.integer("ogre.rest", ogre.rest, {0, 10}, "Rounds an ogre rests after acting");
    fields.integer("ticks.move", ticks.move, duration, "How long a player's step takes");
    fields.integer("ticks.goblin", goblin.step_ticks, duration, "How long a goblin's step takes");
    fields.integer("ticks.ogre", ogre.step_ticks, duration, "How long an ogre's step takes");
    fields.integer("ticks.attack", ticks.attack, duration, "How long a blow takes");
    fields.integer("ticks.destroy", ticks.destroy, duration, "How long the slain take to vanish");
    fields.integer("fog", fog, {0, max_board_side}, "How many cells a player sees; 0 is no fog");
    fog == 0 ? fields.leave_out("fog") : fields.secret("map");
  }
};

struct Action {
  enum class Kind { move, wait };

  Kind kind = Kind::move;
  Direction dir = Direction::left;

  static constexpr Action move(Direction dir) { return {Kind::move, dir}; }
  static constexpr Action wait() { return {Kind::wait}; }

  void describe(Fields& fields) {
    fields.kind(kind, {"move", "wait"});
    if (kind == Kind::move) fields.direction("dir", dir, "Where to step, or whom to attack");
  }
  friend bool operator==(const Action&, const Action&) = default;
};

Look look();
GameType game();

}  // namespace gridstep::dungeon
