#pragma once

#include <array>
#include <string>
#include <vector>

#include "gridstep/game.hpp"
#include "match3/match3.hpp"

namespace gridstep::match3 {

inline constexpr std::array<Letter, 6> palette{{{'r', "red"},
                                                {'g', "green"},
                                                {'b', "blue"},
                                                {'y', "yellow"},
                                                {'p', "purple"},
                                                {'o', "orange"}}};

/// An index into `palette`.
using Colour = int;
inline constexpr Colour gap = -1;

/// The board as plain colours, on which swaps can be tried without starting events.
using Colours = Grid<Colour>;

/// Every cell that lies in a row or column run of three or more, row by row.
std::vector<Cell> runs_in(const Colours& colours);

/// Every swap of neighbours, whether or not it makes a run.
std::vector<Swap> swaps_in(Size size);
/// How many pieces the swap would put in a run, on a board that has none.
int pieces_matched(const Colours& colours, const Swap& swap);
/// The board must be full, and have no run.
bool has_matching_swap(const Colours& colours);

/// A colour that makes no run on the empty `cell`, or any if each of them does.
Colour draw_without_run(const Colours& colours, Cell cell, int kinds, Random& random);

/// Both give a full board with no run and at least one swap that makes one.
Colours generate(Size size, int kinds, Random& random);
Colours read_layout(const std::vector<std::string>& layout);

}  // namespace gridstep::match3
