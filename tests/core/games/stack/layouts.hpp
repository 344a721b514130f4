#pragma once

#include <utility>

#include "stack/stack.hpp"
#include "support/table.hpp"

namespace gridstep::stack {

using test::Lines;
using test::Table;

/// A stack that doesn't rise by itself. Its bottom row is y = 11.
inline Config still(Lines layout) {
  return {.layout = std::move(layout), .speed = 0};
}

inline void swap_in(Table& table, Tick tick, Cell left, Seat seat = 0) {
  table.run_to(tick - 1);
  table.input(Action::swap(left), seat);
}

/// The lines of `Table::events` that hold the text.
inline Lines events_with(const Table& table, const std::string& text) {
  Lines lines = table.events();
  std::erase_if(lines,
                [&](const std::string& line) { return line.find(text) == std::string::npos; });
  return lines;
}

inline Lines bottom_rows(const Table& table, int count, int board = 0) {
  const Lines rows = table.rows(board);
  return {rows.end() - count, rows.end()};
}

// In each of these, a swap in tick 1 makes its match in tick 5. Three blocks take 61 + 3 * 9 = 88
// ticks to clear, so they are gone in tick 93, and what stood on them falls in tick 105.

/// Swap [2, 11].
inline const Lines three{"rrgr.."};
inline const Lines chain_of_two{"..g...", "rrgrg."};
inline const Lines chain_of_three{"..gbb.", "rrgrgb"};
/// Swap [0, 10].
inline const Lines combo_of_four{"rb....", "ry....", "gr....", "rp...."};

}  // namespace gridstep::stack
