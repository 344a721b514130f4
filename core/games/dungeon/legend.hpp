#pragma once

#include <array>

#include "gridstep/game.hpp"

namespace gridstep::dungeon {

/// What a cell of a map holds, as the letter that it is written with.
enum class Tile : char {
  floor = '.',
  wall = '#',
  water = '~',
  door = 'D',
  exit = '>',
  player = '@',
  goblin = 'e',
  ogre = 'E',
  key = 'k',
  coin = '$',
  heart = 'h',
  potion = '!',
  dagger = 'd',
  sword = 's',
  leather = 'l',
  mail = 'm',
  /// Only in a player's memory of the level.
  unseen = '?',
};

struct Meaning {
  Tile tile;
  /// The name of the piece, or an enemy's `kind`.
  Name name;
};

inline constexpr std::array<Meaning, 16> legend{{
    {Tile::wall, "wall"},
    {Tile::floor, "floor"},
    {Tile::water, "water"},
    {Tile::player, "player"},
    {Tile::goblin, "goblin"},
    {Tile::ogre, "ogre"},
    {Tile::key, "key"},
    {Tile::door, "door"},
    {Tile::coin, "coin"},
    {Tile::exit, "exit"},
    {Tile::heart, "heart"},
    {Tile::potion, "potion"},
    {Tile::dagger, "dagger"},
    {Tile::sword, "sword"},
    {Tile::leather, "leather"},
    {Tile::mail, "mail"},
}};

constexpr Name name_of(Tile tile) {
  for (const Meaning& meaning : legend) {
    if (meaning.tile == tile) return meaning.name;
  }
  throw RulesFault("a tile is missing from the legend");
}

constexpr bool is_enemy(Tile tile) {
  return tile == Tile::goblin || tile == Tile::ogre;
}

constexpr bool is_actor(Tile tile) {
  return tile == Tile::player || is_enemy(tile);
}

constexpr bool is_barrier(Tile tile) {
  return tile == Tile::wall || tile == Tile::door;
}

constexpr bool is_weapon(Tile tile) {
  return tile == Tile::dagger || tile == Tile::sword;
}

constexpr bool is_armour(Tile tile) {
  return tile == Tile::leather || tile == Tile::mail;
}

/// What a piece of equipment adds to a blow, or takes from one.
constexpr int bonus_of(Tile gear) {
  return gear == Tile::sword || gear == Tile::mail ? 2 : 1;
}

}  // namespace gridstep::dungeon
