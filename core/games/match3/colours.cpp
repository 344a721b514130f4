#include "match3/colours.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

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

// One bit for each column. Colours are random, so a branch on one is mispredicted all the time;
// with bits, a whole row is judged at once.
using Columns = std::uint32_t;

// Which cells of a row have the colour of their neighbour.
struct Likeness {
  Columns right = 0;
  Columns below = 0;
};

Likeness likeness(const Colours& colours, int y) {
  const auto width = static_cast<std::size_t>(colours.size().width);
  const bool lowest = y + 1 == colours.size().height;
  const std::span row(&colours[{0, y}], width);
  const std::span next(&colours[{0, lowest ? y : y + 1}], width);
  Likeness alike;
  Colour on_the_right = gap;
  for (std::size_t x = width; x-- > 0; on_the_right = row[x]) {
    alike.right = 2 * alike.right + (row[x] == on_the_right ? 1 : 0);
    alike.below = 2 * alike.below + (row[x] == next[x] ? 1 : 0);
  }
  if (lowest) alike.below = 0;
  return alike;
}

}  // namespace

std::vector<Cell> runs_in(const Colours& colours) {
  const Size size = colours.size();
  std::array<Columns, side.max> in_run{};
  Columns like_above = 0;
  for (std::size_t y = 0; std::cmp_less(y, size.height); ++y) {
    const Likeness row = likeness(colours, static_cast<int>(y));
    const Columns row_starts = row.right & (row.right >> 1U);
    in_run[y] |= row_starts | (row_starts << 1U) | (row_starts << 2U);
    if (const Columns middles = like_above & row.below; middles != 0) {
      for (const std::size_t part : {y - 1, y, y + 1}) in_run[part] |= middles;
    }
    like_above = row.below;
  }

  std::vector<Cell> cells;
  for (int y = 0; y < size.height; ++y) {
    for (Columns left = in_run[static_cast<std::size_t>(y)]; left != 0; left &= left - 1) {
      if (cells.empty()) cells.reserve(16);
      cells.push_back({std::countr_zero(left), y});
    }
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

// It looks for a cell that has two of a colour in line with it, and a third beside it to move in.
bool has_matching_swap(const Colours& colours) {
  constexpr std::size_t margin = 2;
  const Size size = colours.size();
  std::array<std::array<Columns, palette.size()>, side.max + 2 * margin> rows{};
  for (const Cell cell : colours.cells()) {
    rows[static_cast<std::size_t>(cell.y) + margin][static_cast<std::size_t>(colours[cell])] |=
        Columns{1} << cell.x;
  }

  Columns found = 0;
  for (std::size_t y = margin; found == 0 && std::cmp_less(y - margin, size.height); ++y) {
    for (std::size_t colour = 0; colour < palette.size(); ++colour) {
      const Columns row = rows[y][colour];
      const Columns west = row << 1U;
      const Columns east = row >> 1U;
      const Columns north = rows[y - 1][colour];
      const Columns south = rows[y + 1][colour];
      found |= (west & (row << 2U) & (east | north | south)) |
               (east & (row >> 2U) & (west | north | south)) |
               (north & rows[y - 2][colour] & (west | east | south)) |
               (south & rows[y + 2][colour] & (west | east | north)) |
               (west & east & (north | south)) | (north & south & (west | east));
    }
    found &= ~Columns{0} >> (side.max - size.width);
  }
  return found != 0;
}

Colour draw_without_run(const Colours& colours, Cell cell, int kinds, Random& random) {
  // Only a neighbour's colour can make a run.
  std::array<bool, palette.size()> ruled_out{};
  for (const Direction direction : directions) {
    const Cell next = cell + offset(direction);
    if (!colours.contains(next) || colours[next] == gap) continue;
    ruled_out[static_cast<std::size_t>(colours[next])] =
        run_through(colours, cell, colours[next]) > 0;
  }
  std::array<Colour, palette.size()> allowed{};
  std::size_t count = 0;
  for (Colour colour = 0; colour < kinds; ++colour) {
    if (!ruled_out[static_cast<std::size_t>(colour)]) allowed[count++] = colour;
  }
  return count == 0 ? random.below(kinds) : random.pick(std::span(allowed).first(count));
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
