#pragma once

#include <map>

#include "gridstep/seat_set.hpp"
#include "gridstep/value.hpp"

namespace gridstep {

/// Who may see what. Whatever isn't listed is public.
struct Secrets {
  struct Cover {
    SeatSet seats = SeatSet::everyone();
    Name disguise;

    /// What a piece of that name is to the viewer. Empty if it isn't there.
    Name shown(Viewer viewer, Name name) const { return seats.contains(viewer) ? name : disguise; }
    friend bool operator==(const Cover&, const Cover&) = default;
  };

  Cover cover_of(PieceId id) const {
    const auto found = pieces.find(id);
    return found == pieces.end() ? Cover{} : found->second;
  }
  SeatSet seats_for(Name stat) const {
    const auto found = stats.find(stat);
    return found == stats.end() ? SeatSet::everyone() : found->second;
  }

  std::map<PieceId, Cover> pieces;
  std::map<Name, SeatSet> stats;
};

}  // namespace gridstep
