#pragma once

#include <vector>

#include "gridstep/types.hpp"

namespace gridstep::stack {

/// The rise is counted in 65536ths of a row.
inline constexpr int whole_row = 65536;
inline constexpr int raise_rate = whole_row / 16;

inline constexpr int smallest_combo = 4;
inline constexpr int points_per_block = 10;
inline constexpr int points_per_raise = 1;

/// How far the stack rises in a tick.
int rise_rate(int speed);

/// Both are 0 for a clear that isn't one.
int combo_points(int blocks);
int chain_points(int length);

/// The slabs that a combo or a chain sends to a board `width` wide.
std::vector<Size> combo_garbage(int blocks, int width);
Size chain_garbage(int length, int width);

}  // namespace gridstep::stack
