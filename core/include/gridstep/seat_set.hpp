#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include "gridstep/types.hpp"

namespace gridstep {

/// Whose eyes a session with secrets is seen through: a seat's, or with none the spectators'.
using Viewer = std::optional<Seat>;
inline constexpr Viewer public_view;

/// Who may see something: `{seat}`, `{}` for nobody, or `everyone()`. Only that has spectators.
class SeatSet {
 public:
  /// The most seats that a session with secrets can have.
  static constexpr int capacity = 63;

  constexpr SeatSet() = default;
  SeatSet(std::initializer_list<Seat> seats) : SeatSet(std::vector(seats)) {}
  SeatSet(const std::vector<Seat>& seats);
  static constexpr SeatSet everyone() {
    SeatSet all;
    all.bits_ = ~std::uint64_t{0};
    return all;
  }

  void add(Seat seat);
  constexpr bool is_everyone() const { return *this == everyone(); }
  constexpr bool contains(Viewer viewer) const {
    if (!viewer || *viewer < 0 || *viewer >= capacity) return is_everyone();
    return ((bits_ >> static_cast<unsigned>(*viewer)) & 1U) != 0;
  }
  /// Lowest first.
  std::vector<Seat> seats() const;

  friend constexpr SeatSet operator&(SeatSet a, SeatSet b) {
    a.bits_ &= b.bits_;
    return a;
  }
  friend constexpr bool operator==(SeatSet, SeatSet) = default;

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace gridstep
