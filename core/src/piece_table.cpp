#include "piece_table.hpp"

#include <algorithm>
#include <utility>

namespace gridstep {

PieceTable::Slot PieceTable::add(const Piece& piece) {
  if (first_free_ == Slot::none) grow();
  const Slot slot = first_free_;
  first_free_ = next_[index_of(slot)];
  (*this)[slot].piece = piece;
  link(slot);
  return slot;
}

void PieceTable::remove(Slot slot) {
  Standing& standing = (*this)[slot];
  Slot* pointing = &buckets_[bucket_of(standing.piece.id)];
  while (*pointing != slot) pointing = &next_[index_of(*pointing)];
  *pointing = std::exchange(next_[index_of(slot)], first_free_);
  first_free_ = slot;
  standing.piece.id = {};
  standing.props.clear();
}

std::vector<Piece> PieceTable::named(const Name& name) const {
  std::vector<Piece> found;
  for (const auto& [piece, props] : pieces_) {
    if (piece.id != PieceId{} && (name.empty() || piece.name == name)) found.push_back(piece);
  }
  std::ranges::sort(found, {}, &Piece::id);
  return found;
}

void PieceTable::link(Slot slot) {
  next_[index_of(slot)] = std::exchange(buckets_[bucket_of((*this)[slot].piece.id)], slot);
}

void PieceTable::grow() {
  const std::size_t taken = pieces_.size();
  const std::size_t size = std::max<std::size_t>(16, 2 * taken);
  pieces_.resize(size);
  next_.resize(size);
  buckets_.assign(4 * size, Slot::none);
  for (std::size_t index = 0; index < size; ++index) {
    const auto slot = static_cast<Slot>(index);
    if (index < taken) {
      link(slot);
    } else {
      next_[index] = std::exchange(first_free_, slot);
    }
  }
}

}  // namespace gridstep
