#include "stack/dealer.hpp"

#include <algorithm>

namespace gridstep::stack {
namespace {

// No three in a row, and none like the one over it. That rules out two colours at most.
std::vector<Colour> draw_under(const std::vector<Colour>& upper, int kinds, Random& random) {
  std::vector<Colour> row;
  for (const Colour over : upper) {
    const bool after_pair = row.size() >= 2 && row.back() == row[row.size() - 2];
    std::vector<Colour> allowed;
    for (Colour colour = 0; colour < kinds; ++colour) {
      if (colour != over && (!after_pair || colour != row.back())) allowed.push_back(colour);
    }
    row.push_back(random.pick(allowed));
  }
  return row;
}

// Each run of garbage in a row is a slab, or part of the one above if that has the same ends.
void number_slabs(Blocks& blocks) {
  const auto slab_at = [&](Cell cell) { return blocks.contains(cell) ? blocks[cell].slab : 0; };
  int slabs = 0;
  for (const Cell first : blocks.cells()) {
    if (blocks[first].colour != garbage || blocks[first].slab != 0) continue;
    Cell last = first;
    while (blocks.contains(right_of(last)) && blocks[right_of(last)].colour == garbage) ++last.x;

    const int upper = slab_at(above(first));
    const bool joins = upper != 0 && slab_at(above(last)) == upper &&
                       slab_at({first.x - 1, first.y - 1}) != upper &&
                       slab_at(above(right_of(last))) != upper;
    const int slab = joins ? upper : ++slabs;
    for (Cell cell = first; cell.x <= last.x; ++cell.x) blocks[cell].slab = slab;
  }
}

void read_layout(const std::vector<std::string>& layout, Blocks& blocks) {
  const Grid<char> written = read_grid("layout", layout, "rgbypo#.");
  const Size size = written.size();
  const Size board = blocks.size();
  if (size.width != board.width) {
    throw ConfigError("layout has " + std::to_string(size.width) + " columns, but width is " +
                      std::to_string(board.width));
  }
  if (size.height > board.height) {
    throw ConfigError("layout has " + std::to_string(size.height) + " rows, but height is " +
                      std::to_string(board.height));
  }
  for (const Cell cell : written.cells()) {
    for (Colour colour = 0; colour <= garbage; ++colour) {
      if (letter_of(colour).letter != written[cell]) continue;
      blocks[{cell.x, cell.y + board.height - size.height}].colour = colour;
    }
  }
  number_slabs(blocks);
}

}  // namespace

Dealer::Dealer(const Config& config, Random& random)
    : kinds_(config.kinds),
      rows_(random.fork()),
      garbage_(random.fork()),
      first_board_({config.width, config.height}),
      next_row_(static_cast<std::size_t>(config.width), air) {
  if (config.layout.empty()) {
    draw_first_board();
  } else {
    read_layout(config.layout, first_board_);
    for (int x = 0; Colour & colour : next_row_)
      colour = first_board_[{x++, config.height - 1}].colour;
  }
  deal_row();
}

// On a board of 6 by 12: seven full rows, less twelve blocks off the tops of the columns.
void Dealer::draw_first_board() {
  const Size size = first_board_.size();
  const int rows = size.height * 7 / 12;
  for (int y = size.height - rows; y < size.height; ++y) {
    deal_row();
    for (int x = 0; const Colour colour : next_row_) first_board_[{x++, y}].colour = colour;
  }
  for (int surplus = size.width * rows * 2 / 7; surplus > 0;) {
    Cell top{rows_.below(size.width), size.height - rows};
    while (top.y < size.height && first_board_[top].free()) ++top.y;
    if (top.y == size.height) continue;
    first_board_[top] = {};
    --surplus;
  }
}

std::string Dealer::next_row_letters() const {
  std::string row;
  for (const Colour colour : next_row_) row += letter_of(colour).letter;
  return row;
}

void Dealer::deal_row() {
  next_row_ = draw_under(next_row_, kinds_, rows_);
}

std::vector<Colour> Dealer::deal_for_garbage(int width) {
  return draw_under(std::vector(static_cast<std::size_t>(width), air), kinds_, garbage_);
}

}  // namespace gridstep::stack
