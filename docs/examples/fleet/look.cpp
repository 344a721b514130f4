#include <array>

#include "fleet.hpp"

namespace fleet {

Look look() {
  using enum Look::Shape;
  using enum Look::Gesture;
  const Values placing{{"phase", "placing"}};
  Look look{
      .skins = {{.piece = "ship", .shape = square},
                {.piece = "wreck", .colour = 0x1b1724, .shape = fill},
                {.piece = "hit", .colour = 0xff5340, .shape = star},
                {.piece = "miss", .colour = 0x9fc9ee, .sheet = R"(.......
                                                                   .......
                                                                   ...*...
                                                                   ..***..
                                                                   ...*...
                                                                   .......
                                                                   .......)"}},
      .floor = {.colour = 0x14406b},
      .meters = {{.stat = "afloat", .label = "Ships"}, {.stat = "phase", .label = "Status"}},
      .effects = {{.cue = "hit", .colour = 0xff5340, .sparks = true},
                  {.cue = "sunk", .text = "Sunk!", .colour = 0xffd23f, .shake = true}},
      .controls =
          {{.label = "Move",
            .action = {{"kind", "move"}},
            .keys = {"Space"},
            .gesture = tap,
            .when = placing},
           {.label = "Turn",
            .action = {{"kind", "turn"}},
            .keys = {"KeyR"},
            .gesture = tap,
            .when = placing},
           {.label = "Shuffle",
            .action = {{"kind", "shuffle"}},
            .button = "Shuffle",
            .when = placing},
           {.label = "Ready", .action = {{"kind", "ready"}}, .button = "Ready", .when = placing},
           {.label = "Fire",
            .action = {{"kind", "fire"}},
            .keys = {"Space"},
            .gesture = tap,
            .when = {{"phase", "firing"}},
            .on_rival_board = true}},
      .captions = std::vector<Look::Caption>(2, {.text = "{player}'s sea", .own = "Your fleet"}),
      .rejections = {{"no_ship", "pick one of your ships"},
                     {"overlap", "another ship is in the way"},
                     {"off_the_sea", "the ship must stay on the board"},
                     {"already_shot", "you have already fired there"},
                     {"not_your_turn", "wait for the other's shot"}},
  };
  // Ships that touch are told apart by their colours.
  constexpr std::array<Look::Rgb, ship_count.max> colours{0xb8c4d6, 0x6fcf97, 0xf2c94c, 0xbb8fe8,
                                                          0x56ccf2, 0xf2994a, 0xf48fb1, 0xa1887f};
  for (int number = 0; const Look::Rgb colour : colours) {
    look.skins.push_back({.piece = "ship", .when = {{"number", number++}}, .colour = colour});
  }
  return look;
}

}  // namespace fleet
