#pragma once

#include <map>
#include <optional>
#include <set>

#include "gridstep/frame.hpp"

namespace gridstep {

/// Follows the true frames, and tells what each tick has made of each piece. Views are written from
/// that, and not from the events, whose order and number may depend on secrets.
class Tracker {
 public:
  /// A piece's part in an event that is still running.
  struct Motion {
    EventKind kind = EventKind::move;
    Cell from;
    std::optional<Cell> to;
    Tick start = 0;
    Tick end = 0;
    PieceId partner{};
  };
  struct Tracked {
    Piece piece;
    Values props;
    std::optional<Motion> motion;
    bool destroyed = false;
    /// In the tick that creates it: those for whom it has been there throughout.
    SeatSet witnesses;
  };

  void follow(const Frame& frame);
  /// The pieces that the last frame touched. Those that it destroyed are still known.
  const std::set<PieceId>& changed() const { return changed_; }
  const Tracked& operator[](PieceId id) const { return pieces_.at(id); }

 private:
  void apply(const Event& event, Tick now);
  Tracked& change(PieceId id);
  void interrupt(PieceId id, Tick now);

  std::map<PieceId, Tracked> pieces_;
  std::set<PieceId> changed_;
};

}  // namespace gridstep
