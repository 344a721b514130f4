#pragma once

#include <string>
#include <vector>

#include "gridstep/game.hpp"

// 2048: all tiles slide one way, and two of a value merge. A tile is named by its value.
namespace gridstep::twenty48 {

struct Config {
  int side = 4;
  int target = 2048;
  std::vector<std::string> layout;

  void describe(Fields& fields) {
    fields.integer("side", side, {2, 8}, "Rows and columns, unless a layout is given");
    fields.integer("target", target, {8, 65'536}, "The tile that wins");
    fields.rows("layout", layout, "The first board: 1 is the tile 2, 2 is 4, up to b for 2048");
  }
};

struct Slide {
  Direction dir = Direction::left;

  void describe(Fields& fields) {
    fields.kind("slide");
    fields.direction("dir", dir, "Where the tiles go");
  }
};

GameType game();

}  // namespace gridstep::twenty48
