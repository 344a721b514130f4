#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gridstep/types.hpp"

namespace gridstep {

/// `[x, y]`, for messages.
std::string to_string(Cell cell);

namespace detail {
[[noreturn]] void refuse_cell(Cell cell, Size size);
}

/// Every cell of a rectangle, row by row from the top left: `for (Cell cell : Cells(size))`.
class Cells {
 public:
  struct Iterator {
    Cell cell;
    int width;

    constexpr Cell operator*() const { return cell; }
    constexpr Iterator& operator++() {
      if (++cell.x == width) cell = {0, cell.y + 1};
      return *this;
    }
    friend constexpr bool operator==(Iterator, Iterator) = default;
  };

  constexpr explicit Cells(Size size) : size_(size) {}
  constexpr Iterator begin() const { return {{0, 0}, size_.width}; }
  constexpr Iterator end() const { return {{0, size_.width > 0 ? size_.height : 0}, size_.width}; }

 private:
  Size size_;
};

/// A value for each cell, for what the rules keep beside the board. Every access is checked.
template <class T>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size, const T& fill = T{})
      : size_(size),
        values_(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height),
                fill) {}

  Size size() const { return size_; }
  bool contains(Cell cell) const { return size_.contains(cell); }
  Cells cells() const { return Cells(size_); }

  decltype(auto) operator[](Cell cell) { return values_[index(cell)]; }
  decltype(auto) operator[](Cell cell) const { return values_[index(cell)]; }
  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  std::size_t index(Cell cell) const {
    if (!contains(cell)) detail::refuse_cell(cell, size_);
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(size_.width) +
           static_cast<std::size_t>(cell.x);
  }

  Size size_;
  std::vector<T> values_;
};

/// Reads a board written as text, top row first. Throws a `ConfigError` that names `field`, and
/// the row and column, if the rows differ in length or hold a letter that isn't in `allowed`.
Grid<char> read_grid(std::string_view field, const std::vector<std::string>& rows,
                     std::string_view allowed);

/// `layout, row 2, column 5`, counted from 1 as an editor does: how a `ConfigError` names a cell.
std::string name_cell(std::string_view field, Cell cell);

}  // namespace gridstep
