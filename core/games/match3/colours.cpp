#include "match3/colours.hpp"

#include <algorithm>
#include <string_view>

namespace gridstep::match3 {
namespace {

constexpr int shortest_run = 3;
constexpr Cell right{1, 0};
constexpr Cell down{0, 1};

// How many pieces would be in runs through `cell` if it held `colour` and `ignored` were a gap.
int run_through(const Colours& colours, Cell cell, Colour colour, Cell ignored = {-1, -1}) {
  const auto reach = [&](Cell step) {
    int count = 0;
    for (Cell next = cell + step;
         next != ignored && colours.contains(next) && colours[next] == colour; next = next + step) {
      ++count;
    }
    return count;
  };
  int others = 0;
  for (const Cell axis : {right, down}) {
    const int in_line = reach(axis) + reach(Cell{} - axis);
    if (in_line + 1 >= shortest_run) others += in_line;
  }
  return others == 0 ? 0 : others + 1;
}

int matched(const Colours& colours, Cell from, Cell to) {
  if (!colours.contains(to) || colours[from] == colours[to]) return 0;
  return run_through(colours, to, colours[from], from) +
         run_through(colours, from, colours[to], to);
}

}  // namespace

std::vector<Cell> runs_in(const Colours& colours) {
  std::vector<Cell> cells;
  for (const Cell cell : colours.cells()) {
    if (run_through(colours, cell, colours[cell]) > 0) cells.push_back(cell);
  }
  return cells;
}

std::vector<Swap> swaps_in(Size size) {
  std::vector<Swap> swaps;
  for (const Cell cell : Cells(size)) {
    for (const Cell step : {right, down}) {
      if (size.contains(cell + step)) swaps.push_back({cell, cell + step});
    }
  }
  return swaps;
}

int pieces_matched(const Colours& colours, const Swap& swap) {
  return matched(colours, swap.from, swap.to);
}

bool has_matching_swap(const Colours& colours) {
  for (const Cell cell : colours.cells()) {
    if (matched(colours, cell, cell + right) > 0 || matched(colours, cell, cell + down) > 0) {
      return true;
    }
  }
  return false;
}

Colour draw_without_run(const Colours& colours, Cell cell, int kinds, Random& random) {
  std::vector<Colour> allowed;
  for (Colour colour = 0; colour < kinds; ++colour) {
    if (run_through(colours, cell, colour) == 0) allowed.push_back(colour);
  }
  return allowed.empty() ? random.below(kinds) : random.pick(allowed);
}

Colours generate(Size size, int kinds, Random& random) {
  for (;;) {
    // The cells to the left and above rule out two colours at most, so one is always left.
    Colours colours(size, gap);
    for (const Cell cell : colours.cells()) {
      colours[cell] = draw_without_run(colours, cell, kinds, random);
    }
    if (has_matching_swap(colours)) return colours;
  }
}

Colours read_layout(const std::vector<std::string>& layout) {
  std::string allowed;
  for (const Letter& colour : palette) allowed += colour.letter;
  const Grid<char> letters = read_grid("layout", layout, allowed);
  if (!side.contains(letters.size().width) || !side.contains(letters.size().height)) {
    throw ConfigError("layout must have " + std::to_string(side.min) + " to " +
                      std::to_string(side.max) + " rows and columns");
  }

  Colours colours(letters.size());
  for (const Cell cell : colours.cells()) {
    colours[cell] = static_cast<Colour>(allowed.find(letters[cell]));
  }
  if (const std::vector<Cell> runs = runs_in(colours); !runs.empty()) {
    throw ConfigError(name_cell("layout", runs.front()) + " starts a run of three");
  }
  if (!has_matching_swap(colours)) throw ConfigError("layout has no swap that makes a run");
  return colours;
}

}  // namespace gridstep::match3
