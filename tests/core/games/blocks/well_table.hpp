#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "blocks/blocks.hpp"
#include "support/table.hpp"

namespace gridstep::blocks {

using test::Lines;

/// A table for this game. With the default config the floor is row 39.
class WellTable : public test::Table {
 public:
  explicit WellTable(Config config = {}, int seats = 1, std::string seed = "test")
      : Table(game(), std::move(config), seats, std::move(seed)) {}

  /// For the next tick: `<` and `>` shift, `c` and `a` turn clockwise and anticlockwise, `v` and
  /// `!` drop softly and hard, `h` holds.
  void send(std::string_view keys, Seat seat = 0) {
    for (const char key : keys) {
      input(Press{static_cast<Key>(std::string_view("<>cav!h").find(key))}, seat);
    }
  }
  /// `send`, then `settle`.
  void press(std::string_view keys, Seat seat = 0) {
    send(keys, seat);
    settle();
  }

  Lines rows_from(int top, int count, int board = 0) const {
    const Lines all = rows(board);
    return {all.begin() + top, all.begin() + top + count};
  }
  /// The lowest rows, without the ghost.
  Lines stack(int count, int board = 0) const {
    Lines lowest = rows_from(world().size(board).height - count, count, board);
    for (std::string& row : lowest) std::ranges::replace(row, ':', '.');
    return lowest;
  }
  std::string text(Name name) const { return world().stat(name).text(); }

  /// `clear 4`, for each cue of the board but `lock`.
  Lines cues(int board = 0) const {
    Lines lines;
    for (const Frame& frame : frames()) {
      for (const Event& event : frame.events) {
        if (event.kind != EventKind::cue || event.board != board || event.name == "lock") continue;
        lines.push_back(event.name.str() + (event.value ? " " + std::to_string(*event.value) : ""));
      }
    }
    return lines;
  }
  std::vector<Tick> lock_ticks() const {
    std::vector<Tick> ticks;
    for (const Frame& frame : frames()) {
      for (const Event& event : frame.events) {
        if (event.name == "lock") ticks.push_back(frame.tick);
      }
    }
    return ticks;
  }
  std::vector<Seat> winners() const { return simulation().result().value().winners; }

  /// The bot plays every seat.
  void watch_bots(Tick ticks) {
    for (const Tick last = tick() + ticks; tick() < last && end_reason().empty(); run(1)) {
      for (Seat seat = 0; seat < world().seats(); ++seat) {
        if (auto best = simulation().rules().best_any(world(), seat)) input(*best, seat);
      }
    }
  }
};

/// Rows that an upright I completes in column 9, on top of `below`.
inline Lines shaft(int depth, const Lines& below = {"#.#.#.#.##"}) {
  Lines rows(static_cast<std::size_t>(depth), "#########.");
  rows.insert(rows.end(), below.begin(), below.end());
  return rows;
}
inline constexpr std::string_view i_into_shaft = "c>>>>!";

}  // namespace gridstep::blocks
