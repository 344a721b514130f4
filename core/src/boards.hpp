#pragma once

#include <optional>
#include <vector>

#include "gridstep/frame.hpp"
#include "gridstep/grid.hpp"
#include "piece_table.hpp"

namespace gridstep {

/// Where every piece is once the running events have ended. It knows nothing of time.
///
/// Pieces that move together may be put down in any order, so one can briefly cover another.
/// `first_covered` finds those that stayed covered.
class Boards {
 public:
  using Standing = Snapshot::Standing;

  int add(const Snapshot::Board& shape);
  int count() const { return static_cast<int>(boards_.size()); }
  Size size(int board) const { return layer({{}, 0, board}).size(); }
  /// Throws unless the place exists.
  void require(Place place) const { static_cast<void>(layer(place)[place.cell]); }

  const Standing* at(Place place) const { return standing_in(layer(place)[place.cell]); }
  const Standing* find(PieceId id) const { return standing_in(pieces_.find(id)); }
  /// Oldest first. With no name, all of them.
  std::vector<Piece> pieces(const Name& name) const { return pieces_.named(name); }
  /// Throws if the piece is gone.
  Standing& get(PieceId id) { return pieces_[slot_of(id)]; }

  /// The places must exist.
  PieceId create(const Name& name, Place place, const Values& props);
  void remove(PieceId id);
  void move(PieceId id, Cell to);

  /// A piece that shares its cell with another, if there is one.
  std::optional<Piece> first_covered();

  void describe(Snapshot& snapshot) const;

 private:
  using Slot = PieceTable::Slot;
  using Layer = Grid<Slot>;

  [[noreturn]] void refuse(Place place) const;
  [[noreturn]] static void refuse(PieceId id);

  const Layer& layer(Place place) const {
    const auto board = static_cast<std::size_t>(place.board);
    const auto index = static_cast<std::size_t>(place.layer);
    if (board >= boards_.size() || index >= boards_[board].size()) refuse(place);
    return boards_[board][index];
  }
  Slot slot_of(PieceId id) const {
    const Slot slot = pieces_.find(id);
    if (slot == Slot::none) refuse(id);
    return slot;
  }
  const Standing* standing_in(Slot slot) const {
    return slot == Slot::none ? nullptr : &pieces_[slot];
  }
  /// Which piece shows on the cell where this one stands.
  Slot& shown_at(Slot slot);
  void put_down(Slot slot);
  void pick_up(Slot slot);

  std::vector<Snapshot::Board> shapes_;
  std::vector<std::vector<Layer>> boards_;
  PieceTable pieces_;
  std::vector<PieceId> covered_;
  std::int64_t last_id_ = 0;
};

std::string to_string(const Piece& piece);

}  // namespace gridstep
