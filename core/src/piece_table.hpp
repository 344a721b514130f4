#pragma once

#include <cstdint>
#include <vector>

#include "gridstep/frame.hpp"

namespace gridstep {

/// The pieces of a session, by id. They come and go all the time, so a new one takes over the slot
/// of one that has gone, and nothing is allocated.
class PieceTable {
 public:
  using Standing = Snapshot::Standing;
  /// A piece keeps its slot for life.
  enum class Slot : std::int32_t { none = -1 };

  Slot find(PieceId id) const {
    Slot slot = buckets_[bucket_of(id)];
    while (slot != Slot::none && (*this)[slot].piece.id != id) slot = next_[index_of(slot)];
    return slot;
  }

  /// Valid until the next `add`.
  Standing& operator[](Slot slot) { return pieces_[index_of(slot)]; }
  const Standing& operator[](Slot slot) const { return pieces_[index_of(slot)]; }

  Slot add(const Piece& piece);
  void remove(Slot slot);

  /// Oldest first. With no name, all of them.
  std::vector<Piece> named(const Name& name) const;

 private:
  static std::size_t index_of(Slot slot) { return static_cast<std::size_t>(slot); }
  // Ids count up, so their low bits spread them well.
  std::size_t bucket_of(PieceId id) const {
    return static_cast<std::size_t>(id) & (buckets_.size() - 1);
  }
  void link(Slot slot);
  void grow();

  /// A free slot has id 0.
  std::vector<Standing> pieces_;
  /// For each slot, the next in its bucket, or the next free one.
  std::vector<Slot> next_;
  /// Their number is a power of two.
  std::vector<Slot> buckets_{Slot::none};
  Slot first_free_ = Slot::none;
};

}  // namespace gridstep
