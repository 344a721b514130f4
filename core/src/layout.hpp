#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gridstep/frame.hpp"

namespace gridstep {

/// By board, layer, row and column.
inline std::array<int, 4> reading_order(Place place) {
  return {place.board, place.layer, place.cell.y, place.cell.x};
}

/// A `Place` that is known to exist, in four bytes.
class Spot {
 public:
  Spot() = default;

  Cell cell() const { return {part(0), part(1)}; }
  int layer() const { return part(2); }
  int board() const { return part(3); }
  Place place() const { return {cell(), layer(), board()}; }
  friend bool operator==(Spot, Spot) = default;

 private:
  friend class Layout;
  static_assert(max_board_side <= 256);

  explicit Spot(Place place)
      : parts_(static_cast<std::uint32_t>(place.cell.x | place.cell.y << 8 | place.layer << 16 |
                                          place.board << 24)) {}
  int part(unsigned nth) const { return static_cast<int>(parts_ >> (8 * nth) & 0xFFU); }

  std::uint32_t parts_ = 0;
};

/// The shapes of a session's boards. It numbers their places, so that whatever is kept for each of
/// them fits in one array.
class Layout {
 public:
  int add(const Snapshot::Board& shape);
  int boards() const { return count_; }
  /// Both throw unless the board exists.
  void require(int board) const {
    if (!below(board, count_)) refuse({{}, 0, board});
  }
  Size size(int board) const {
    require(board);
    return boards_[static_cast<std::size_t>(board)].shape.size;
  }
  std::vector<Snapshot::Board> shapes() const;

  /// Throws unless the place exists.
  Spot spot(Place place) const {
    require(place.board);
    const Snapshot::Board& shape = boards_[static_cast<std::size_t>(place.board)].shape;
    if (!below(place.layer, shape.layers) || !below(place.cell.x, shape.size.width) ||
        !below(place.cell.y, shape.size.height)) {
      refuse(place);
    }
    return Spot(place);
  }

  std::size_t places() const { return static_cast<std::size_t>(places_); }
  std::size_t index(Spot spot) const {
    const auto& [shape, first] = boards_[static_cast<std::size_t>(spot.board())];
    const int row = spot.layer() * shape.size.height + spot.cell().y;
    const int number = first + row * shape.size.width + spot.cell().x;
    return static_cast<std::size_t>(number);
  }

 private:
  struct Board {
    Snapshot::Board shape;
    int first_place = 0;
  };

  static bool below(int value, int end) {
    return static_cast<unsigned>(value) < static_cast<unsigned>(end);
  }
  [[noreturn]] void refuse(Place place) const;

  int count_ = 0;
  int places_ = 0;
  std::array<Board, max_boards> boards_{};
};

}  // namespace gridstep
