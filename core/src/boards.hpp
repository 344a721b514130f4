#pragma once

#include <map>
#include <optional>
#include <vector>

#include "gridstep/frame.hpp"
#include "gridstep/grid.hpp"

namespace gridstep {

/// Where every piece is once the running events have ended. It knows nothing of time.
///
/// Pieces that move together may be put down in any order, so one can briefly cover another.
/// `first_covered` finds those that stayed covered.
class Boards {
 public:
  using Standing = Snapshot::Standing;

  int add(Size size, int layers);
  int count() const { return static_cast<int>(boards_.size()); }
  Size size(int board) const { return layer({{}, 0, board}).size(); }
  /// Throws unless the place exists.
  void require(Place place) const { static_cast<void>(layer(place)[place.cell]); }

  const Standing* at(Place place) const { return layer(place)[place.cell]; }
  const std::map<PieceId, Standing>& pieces() const { return pieces_; }
  const Standing* find(PieceId id) const;
  /// Throws if the piece is gone.
  Standing& get(PieceId id);

  PieceId create(Name name, Place place, Values props);
  void remove(PieceId id);
  void move(PieceId id, Cell to);

  /// A piece that shares its cell with another, if there is one.
  std::optional<Piece> first_covered();

  void describe(Snapshot& snapshot) const;

 private:
  using Layer = Grid<Standing*>;

  const Layer& layer(Place place) const;
  Standing*& slot(Place place);
  void put_down(Standing& standing);
  void pick_up(const Standing& standing);

  std::vector<std::vector<Layer>> boards_;
  std::map<PieceId, Standing> pieces_;
  std::vector<PieceId> covered_;
  std::int64_t last_id_ = 0;
};

std::string to_string(const Piece& piece);

}  // namespace gridstep
