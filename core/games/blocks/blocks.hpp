#pragma once

#include <string>
#include <vector>

#include "gridstep/game.hpp"

namespace gridstep::blocks {

struct Durations {
  int clear = 24;
  int lock = 30;
  int spawn = 0;
};

struct Config {
  int width = 10;
  int height = 20;
  int hidden_rows = 20;
  int level = 1;
  int goal = 0;
  std::vector<std::string> layout;
  std::string queue;
  int preview = 5;
  bool hold = true;
  bool ghost = true;
  int lock_resets = 15;
  int hole_change = 30;
  Durations ticks;

  void describe(Fields& fields) {
    fields.integer("width", width, {4, 32}, "Columns");
    fields.integer("height", height, {4, 64}, "Visible rows");
    fields.integer("hidden_rows", hidden_rows, {2, 64}, "Rows above those, where shapes appear");
    fields.integer("level", level, {1, 20}, "The first level");
    fields.integer("goal", goal, {0, 1'000'000}, "Lines that win the game; 0 is endless");
    fields.rows("layout", layout, "The bottom rows, in the letters . # I O T S Z J L r g b y p o");
    fields.text("queue", queue, "The first shapes, as in TIJ");
    fields.integer("preview", preview, {0, 7}, "How many coming shapes are shown");
    fields.flag("hold", hold, "Whether a shape may be put aside");
    fields.flag("ghost", ghost, "Whether the landing place is shown");
    fields.integer("lock_resets", lock_resets, {1, 1000}, "Moves that a landed shape may make");
    fields.integer("hole_change", hole_change, {0, 100},
                   "The chance in percent that a garbage row draws its hole anew");
    fields.integer("ticks.clear", ticks.clear, {0, 600}, "How long full rows take to vanish");
    fields.integer("ticks.lock", ticks.lock, {1, 600}, "How long a shape rests before it locks");
    fields.integer("ticks.spawn", ticks.spawn, {0, 600}, "The pause before each next shape");
  }
};

enum class Key { left, right, rotate_cw, rotate_ccw, soft_drop, hard_drop, hold };

struct Press {
  Key key = Key::left;

  void describe(Fields& fields) {
    fields.kind(key,
                {"left", "right", "rotate_cw", "rotate_ccw", "soft_drop", "hard_drop", "hold"});
  }
};

Look look();
GameType game();

}  // namespace gridstep::blocks
