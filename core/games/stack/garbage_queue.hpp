#pragma once

#include <deque>
#include <map>

#include "stack/field.hpp"

namespace gridstep::stack {

/// The slabs on their way to one field. They come in by the top row, oldest first, a row at a time.
class GarbageQueue {
 public:
  void add(Size slab, Tick arrival);
  /// How many cells have yet to come in.
  int cells() const { return cells_; }

  /// From when the next row may come in; `never` if the field has to change first.
  Tick due(const Field& field, const Survey& survey) const;
  void admit_row(World& world, Field& field);

 private:
  struct Slab {
    /// Without the rows that have come in.
    Size size;
    Tick arrival = 0;
    /// Both are chosen when its turn comes.
    int number = 0;
    int left = 0;
  };

  int next_column(int slab_width, int board_width);

  std::deque<Slab> waiting_;
  std::map<int, int> dropped_by_width_;
  int cells_ = 0;
};

}  // namespace gridstep::stack
