#include "gridstep/grid.hpp"

#include "gridstep/errors.hpp"
#include "gridstep/world.hpp"

namespace gridstep {
namespace {

// One byte of a longer UTF-8 sequence would spoil the message that quotes it.
std::string quoted(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  if (code < ' ' || code > '~') return "a character that is not printable ASCII";
  return {'\'', letter, '\''};
}

void check_letters(std::string_view field, std::string_view row, int y, std::string_view allowed) {
  const std::size_t x = row.find_first_not_of(allowed);
  if (x == std::string_view::npos) return;
  throw ConfigError(name_cell(field, {static_cast<int>(x), y}) + ": " + quoted(row[x]) +
                    " is not one of \"" + std::string(allowed) + "\"");
}

}  // namespace

std::string to_string(Cell cell) {
  return "[" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "]";
}

void detail::refuse_cell(Cell cell, Size size) {
  throw RulesFault("cell " + to_string(cell) + " is outside " + std::to_string(size.width) + " x " +
                   std::to_string(size.height));
}

std::string name_cell(std::string_view field, Cell cell) {
  return std::string(field) + ", row " + std::to_string(cell.y + 1) + ", column " +
         std::to_string(cell.x + 1);
}

Grid<char> read_grid(std::string_view field, const std::vector<std::string>& rows,
                     std::string_view allowed) {
  if (rows.empty()) return {};
  const std::size_t width = rows.front().size();
  if (width > max_board_side || rows.size() > max_board_side) {
    throw ConfigError(std::string(field) + " has more than " + std::to_string(max_board_side) +
                      " rows or columns");
  }

  Grid<char> grid({static_cast<int>(width), static_cast<int>(rows.size())});
  int y = 0;
  for (const std::string& row : rows) {
    check_letters(field, row, y, allowed);
    if (row.size() != width) {
      throw ConfigError(std::string(field) + ", row " + std::to_string(y + 1) + " has " +
                        std::to_string(row.size()) + " columns, but row 1 has " +
                        std::to_string(width));
    }
    for (int x = 0; const char letter : row) grid[{x++, y}] = letter;
    ++y;
  }
  return grid;
}

}  // namespace gridstep
