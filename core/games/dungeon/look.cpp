#include "dungeon/art.hpp"
#include "dungeon/dungeon.hpp"

namespace gridstep::dungeon {
namespace {

std::vector<Look::Skin> skins() {
  const std::vector<Look::Clip> walk{
      {.facing = "down", .frames = {0, 1, 0, 2}},
      {.facing = "up", .frames = {3, 4, 3, 5}},
      {.facing = "right", .frames = {6, 7, 6, 8}},
      {.facing = "left", .frames = {6, 7, 6, 8}, .mirrored = true},
  };
  return {
      {.piece = "player", .colour = 0x3d9bff, .sheet = art::player, .clips = walk},
      {.piece = "player", .when = {{"seat", 1}}, .colour = 0xf2495c},
      {.piece = "player", .when = {{"seat", 2}}, .colour = 0xffd23f},
      {.piece = "player", .when = {{"seat", 3}}, .colour = 0xf4f6ff},
      {.piece = "enemy", .sheet = art::goblin, .clips = walk},
      {.piece = "enemy", .when = {{"kind", "ogre"}}, .sheet = art::ogre},
      {.piece = "key", .sheet = art::key},
      {.piece = "sword", .sheet = art::sword},
      {.piece = "potion", .sheet = art::potion},
      {.piece = "coin", .sheet = art::coin},
      {.piece = "heart", .sheet = art::heart},
      {.piece = "dagger", .sheet = art::dagger},
      {.piece = "leather", .sheet = art::leather},
      {.piece = "mail", .sheet = art::mail},
      {.piece = "wall", .sheet = art::wall, .opaque = true},
      {.piece = "water", .sheet = art::water},
      {.piece = "door", .sheet = art::door, .opaque = true},
      {.piece = "exit", .sheet = art::exit},
  };
}

Look::Control step(Direction direction, const char* label, const char* button,
                   std::vector<std::string> keys, Look::Gesture swipe) {
  return {.label = label,
          .action = {{"kind", "move"}, {"dir", name_of(direction)}},
          .keys = std::move(keys),
          .gesture = swipe,
          .button = button,
          .repeat = Look::Repeat::each_turn,
          .preview = Look::Preview::move};
}

}  // namespace

Look look() {
  using enum Look::Gauge;
  using enum Look::Gesture;
  return {
      .skins = skins(),
      .inks = {{'k', 0x120e1c}, {'w', 0xffffff}, {'s', 0xffcf9e}, {'h', 0x9c5a2c}, {'y', 0xffd23f},
               {'o', 0xc98a1b}, {'r', 0xf2495c}, {'R', 0xa82a44}, {'g', 0x6fd053}, {'G', 0x3c8f3f},
               {'p', 0xc583d9}, {'P', 0x8a51a6}, {'m', 0xc5cde0}, {'M', 0x7b86a6}, {'b', 0xb87a42},
               {'B', 0x6e4524}, {'u', 0x2563b8}, {'U', 0x6db8f5}, {'1', 0x353a5c}, {'2', 0x282c49},
               {'3', 0x191b30}, {'f', 0x544e62}, {'F', 0x6c657a}},
      .floor = {.colour = 0x5e586d, .sheet = art::floor},
      .meters = {{.stat = "health", .label = "Health", .gauge = hearts, .max = "max_health"},
                 {.stat = "weapon", .label = "Weapon", .gauge = pieces},
                 {.stat = "armour", .label = "Armour", .gauge = pieces},
                 {.stat = "coins", .label = "Coins", .icon = "coin"},
                 {.stat = "keys", .label = "Keys", .icon = "key"},
                 {.stat = "breath",
                  .label = "Breath",
                  .gauge = bar,
                  .max = "config.breath",
                  .quiet = true}},
      .effects = {{.cue = "hit", .text = "{value}", .sparks = true},
                  {.cue = "hurt", .text = "-{value}", .colour = 0xff6b7d, .shake = true},
                  {.cue = "pickup", .colour = 0xffd23f, .sparks = true},
                  {.cue = "unlock", .text = "Unlocked", .colour = 0xffd23f, .sparks = true}},
      .controls =
          {step(Direction::left, "Left", "←", {"ArrowLeft", "KeyA"}, swipe_left),
           step(Direction::up, "Up", "↑", {"ArrowUp", "KeyW"}, swipe_up),
           step(Direction::down, "Down", "↓", {"ArrowDown", "KeyS"}, swipe_down),
           step(Direction::right, "Right", "→", {"ArrowRight", "KeyD"}, swipe_right),
           {.label = "Wait", .action = {{"kind", "wait"}}, .keys = {"Space"}, .button = "Wait"}},
      .follow = "player",
      .rejections = {{"illegal", "the way is blocked"}},
      .cooperative = true,
      .fog = "config.fog",
  };
}

}  // namespace gridstep::dungeon
