#pragma once

#include <string>
#include <vector>

#include "stack/blocks.hpp"
#include "stack/stack.hpp"

namespace gridstep::stack {

/// Draws one seat's colours. Copies deal the same rows, whatever their players do.
class Dealer {
 public:
  /// Draws the first board, or reads it from the layout.
  Dealer(const Config& config, Random& random);

  /// Without ids: no piece has been created yet.
  const Blocks& first_board() const { return first_board_; }

  const std::vector<Colour>& next_row() const { return next_row_; }
  std::string next_row_letters() const;
  /// Replaces `next_row` with the one that comes under it.
  void deal_row();

  /// What `width` cells of garbage turn into.
  std::vector<Colour> deal_for_garbage(int width);

 private:
  void draw_first_board();

  int kinds_;
  Random rows_;
  // Apart from the rows, so that clearing garbage doesn't change them.
  Random garbage_;
  Blocks first_board_;
  std::vector<Colour> next_row_;
};

}  // namespace gridstep::stack
