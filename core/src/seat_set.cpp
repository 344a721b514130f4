#include "gridstep/seat_set.hpp"

#include "state.hpp"

namespace gridstep {

SeatSet::SeatSet(const std::vector<Seat>& seats) {
  for (const Seat seat : seats) add(seat);
}

void SeatSet::add(Seat seat) {
  if (seat < 0 || seat >= capacity) SessionState::refuse_seat(seat);
  bits_ |= std::uint64_t{1} << static_cast<unsigned>(seat);
}

std::vector<Seat> SeatSet::seats() const {
  std::vector<Seat> found;
  for (Seat seat = 0; seat < capacity; ++seat) {
    if (contains(seat)) found.push_back(seat);
  }
  return found;
}

}  // namespace gridstep
