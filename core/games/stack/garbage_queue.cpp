#include "stack/garbage_queue.hpp"

namespace gridstep::stack {

void GarbageQueue::add(Size slab, Tick arrival) {
  waiting_.push_back({slab, arrival});
  cells_ += slab.width * slab.height;
}

Tick GarbageQueue::due(const Field& field, const Survey& survey) const {
  if (waiting_.empty()) return never;
  const Slab& slab = waiting_.front();
  if (slab.number != 0) {
    for (Cell cell{slab.left, 0}; cell.x < slab.left + slab.size.width; ++cell.x) {
      if (!field.blocks()[cell].free()) return never;
    }
    return slab.arrival;
  }
  // Only a tall slab breaks in on a clear or a chain.
  const bool waits = slab.size.height == 1 && survey.resolving();
  return waits || survey.top == 0 || survey.garbage_falls ? never : slab.arrival;
}

void GarbageQueue::admit_row(World& world, Field& field) {
  Slab& slab = waiting_.front();
  if (slab.number == 0) {
    slab.number = field.new_slab();
    slab.left = next_column(slab.size.width, field.blocks().size().width);
  }
  if (!field.admit_garbage(world, slab.number, slab.left, slab.size.width)) return;
  cells_ -= slab.size.width;
  if (--slab.size.height == 0) waiting_.pop_front();
}

// Slabs of one width take turns over the board: side by side if they tile it, else a column apart.
int GarbageQueue::next_column(int slab_width, int board_width) {
  const int step = board_width % slab_width == 0 ? slab_width : 1;
  const int places = (board_width - slab_width) / step + 1;
  return dropped_by_width_[slab_width]++ % places * step;
}

}  // namespace gridstep::stack
