#pragma once

#include <string>
#include <vector>

#include "gridstep/game.hpp"

namespace gridstep::stack {

inline constexpr int top_speed = 50;

struct Durations {
  int swap = 4;
  int hover = 12;
  int fall = 1;
  int clear = 61;
  int pop = 9;
  int garbage_hover = 41;
  int garbage_delay = 150;
};

struct Config {
  int width = 6;
  int height = 12;
  int kinds = 5;
  std::vector<std::string> layout;
  int speed = 1;
  int speed_up_ticks = 900;
  int stop_ticks_per_block = 10;
  int stop_ticks_per_combo = 120;
  int stop_ticks_per_chain = 180;
  int grace_ticks = 120;
  Durations ticks;

  void describe(Fields& fields) {
    constexpr Range up_to_a_minute{0, 3600};
    fields.integer("width", width, {3, 32}, "Columns");
    fields.integer("height", height, {4, 32}, "Rows");
    fields.integer("kinds", kinds, {3, 6}, "How many colours new blocks are drawn from");
    fields.rows("layout", layout, "The bottom rows, in r g b y p o, # for garbage and . for empty");
    fields.integer("speed", speed, {0, top_speed},
                   "The first speed; at 0 only `raise` brings rows");
    fields.integer("speed_up_ticks", speed_up_ticks, {0, 216'000},
                   "How often the speed goes up by one; 0 is never");
    fields.integer("stop_ticks_per_block", stop_ticks_per_block, up_to_a_minute,
                   "What the stop clock gains for each block cleared");
    fields.integer("stop_ticks_per_combo", stop_ticks_per_combo, up_to_a_minute,
                   "What it gains on top for a combo");
    fields.integer("stop_ticks_per_chain", stop_ticks_per_chain, up_to_a_minute,
                   "What it gains on top for each link of a chain");
    fields.integer("grace_ticks", grace_ticks, {1, 3600}, "How long the stack may touch the top");
    fields.integer("ticks.swap", ticks.swap, {1, 600}, "How long a swap takes");
    fields.integer("ticks.hover", ticks.hover, {0, 600}, "How long a block hangs before it falls");
    fields.integer("ticks.fall", ticks.fall, {1, 600}, "How long a fall takes for each row");
    fields.integer("ticks.clear", ticks.clear, {1, 600}, "How long a clear takes, before its pops");
    fields.integer("ticks.pop", ticks.pop, {0, 600}, "How much longer it takes for each block");
    fields.integer("ticks.garbage_hover", ticks.garbage_hover, {0, 600},
                   "How long blocks made from garbage hang");
    fields.integer("ticks.garbage_delay", ticks.garbage_delay, {1, 3600},
                   "How long garbage takes to reach the other seat");
  }
};

struct Action {
  enum class Kind { swap, raise };

  Kind kind = Kind::swap;
  Cell at;

  static Action swap(Cell left) { return {Kind::swap, left}; }
  static Action raise() { return {Kind::raise, {}}; }

  void describe(Fields& fields) {
    fields.kind(kind, {"swap", "raise"});
    if (kind == Kind::swap) fields.cell("at", at, "The left one of the two cells");
  }
};

Look look();
GameType game();

}  // namespace gridstep::stack
