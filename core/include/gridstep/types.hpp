#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <string_view>

namespace gridstep {

/// A point in a session's time, or a duration. Tick 0 is the state after set-up.
using Tick = std::int64_t;
inline constexpr Tick ticks_per_second = 60;
inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// A player's place in a session, from 0.
using Seat = int;

/// Counts from 1 and is never reused in a session.
enum class PieceId : std::int64_t {};

/// Counted from the top left, y downward.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

struct Size {
  int width = 0;
  int height = 0;

  constexpr bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
  }
  friend constexpr bool operator==(Size, Size) = default;
};

/// A cell of one layer of one board. A bare `Cell` means layer 0 of board 0.
struct Place {
  Cell cell;
  int layer = 0;
  int board = 0;

  constexpr Place() = default;
  constexpr Place(int x, int y) : cell{x, y} {}
  constexpr Place(Cell at, int on_layer = 0, int on_board = 0)
      : cell(at), layer(on_layer), board(on_board) {}

  /// Another cell of the same layer.
  constexpr Place with(Cell other) const { return {other, layer, board}; }
  friend constexpr bool operator==(Place, Place) = default;
};

/// Both ends are included.
struct Range {
  int min = 0;
  int max = 0;

  constexpr bool contains(std::int64_t value) const { return value >= min && value <= max; }
};

enum class Direction { left, right, up, down };
inline constexpr std::array directions{Direction::left, Direction::right, Direction::up,
                                       Direction::down};

constexpr Cell offset(Direction direction) {
  constexpr std::array<Cell, 4> offsets{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  return offsets.at(static_cast<std::size_t>(direction));
}

constexpr std::string_view name_of(Direction direction) {
  constexpr std::array<std::string_view, 4> names{"left", "right", "up", "down"};
  return names.at(static_cast<std::size_t>(direction));
}

}  // namespace gridstep
