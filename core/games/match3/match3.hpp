#pragma once

#include <string>
#include <vector>

#include "gridstep/game.hpp"

namespace gridstep::match3 {

enum class Drop { together, one_by_one };

struct Durations {
  int create = 18;
  int destroy = 18;
  int move = 6;
  int swap = 18;
};

inline constexpr Range side{3, 32};

struct Config {
  int width = 8;
  int height = 8;
  int kinds = 6;
  int moves = 30;
  std::vector<std::string> layout;
  Drop drop = Drop::together;
  Durations ticks;

  void describe(Fields& fields) {
    fields.integer("width", width, side, "Columns, unless a layout is given");
    fields.integer("height", height, side, "Rows, unless a layout is given");
    fields.integer("kinds", kinds, {3, 6}, "How many colours new pieces are drawn from");
    fields.integer("moves", moves, {0, 1'000'000}, "Moves for all seats together; 0 is endless");
    fields.rows("layout", layout, "The first board, in the letters r g b y p o");
    fields.choice("drop", drop, {"together", "one_by_one"}, "How pieces fall into gaps");
    fields.integer("ticks.create", ticks.create, {0, 600}, "How long a new piece grows");
    fields.integer("ticks.destroy", ticks.destroy, {1, 600}, "How long a run takes to vanish");
    fields.integer("ticks.move", ticks.move, {0, 600}, "How long a fall takes, however far");
    fields.integer("ticks.swap", ticks.swap, {0, 600}, "How long a swap takes");
  }
};

struct Swap {
  Cell from;
  Cell to;
  std::vector<PieceId> ids;

  void describe(Fields& fields) {
    fields.kind("swap");
    fields.cell("from", from, "A piece");
    fields.cell("to", to, "Its neighbour");
    fields.ids("ids", ids, 2, "The pieces meant; the swap is stale if they have left");
  }
};

Look look();
GameType game();

}  // namespace gridstep::match3
