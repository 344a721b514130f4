#pragma once

#include <string>
#include <vector>

#include "gridstep/game.hpp"

// Up to four seats walk and drop bombs, all at the same time. The last one standing wins.
namespace gridstep::bombs {

struct Config {
  std::vector<std::string> map{"0..x..1", ".#.#.#.", "x.....x", ".#.#.#.", "2..x..3"};
  int step = 10;
  int fuse = 90;
  int reach = 2;

  void describe(Fields& fields) {
    fields.rows("map", map, "# is a wall, x a crate, and a digit that seat's start");
    fields.integer("step", step, {1, 60}, "How many ticks a step takes");
    fields.integer("fuse", fuse, {1, 600}, "How many ticks a bomb lies before it goes off");
    fields.integer("reach", reach, {1, 8}, "How many cells a blast covers each way");
  }
};

struct Action {
  enum class Kind { move, bomb };

  Kind kind = Kind::move;
  Direction dir = Direction::left;

  void describe(Fields& fields) {
    fields.kind(kind, {"move", "bomb"});
    if (kind == Kind::move) fields.direction("dir", dir, "Where to step");
  }
};

GameType game();

}  // namespace gridstep::bombs
