#pragma once

#include <gridstep/game.hpp>
#include <vector>

// Battleship for two. Board n has the ships of seat n, and the other's shots at them.
namespace fleet {

using namespace gridstep;

inline constexpr int ship_layer = 0;
inline constexpr int shot_layer = 1;
inline constexpr Range ship_count{1, 8};

struct Config {
  int size = 10;
  std::vector<int> ships{5, 4, 3, 3, 2};

  void describe(Fields& fields) {
    fields.integer("size", size, {5, 12}, "Columns and rows of each sea");
    fields.integers("ships", ships, ship_count, {1, 5}, "The length of each ship");
  }
};

/// Where a ship lies: from `at` to the right, or down.
struct Berth {
  Cell at;
  bool down = false;

  void describe(Fields& fields) {
    fields.cell("at", at, "Its top left cell");
    fields.flag("down", down, "Whether it points down");
  }
};

struct Action {
  enum class Kind { fire, move, turn, shuffle, arrange, ready };

  Kind kind = Kind::fire;
  Cell at{};
  Cell to{};
  std::vector<Berth> berths{};

  void describe(Fields& fields) {
    fields.kind(kind, {"fire", "move", "turn", "shuffle", "arrange", "ready"});
    if (kind == Kind::fire) fields.cell("at", at, "A cell of the other's sea");
    if (kind == Kind::move || kind == Kind::turn) fields.cell("at", at, "A cell of a ship");
    if (kind == Kind::move) fields.cell("to", to, "Where that cell goes");
    if (kind == Kind::arrange) fields.objects("berths", berths, ship_count, "One for each ship");
  }
};

Look look();
GameType game();

}  // namespace fleet
