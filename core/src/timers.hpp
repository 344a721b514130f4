#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gridstep/frame.hpp"
#include "gridstep/grid.hpp"

namespace gridstep {

/// Tells which script started an event.
enum class ScriptId : std::int64_t { none };

/// The running create, destroy, move and swap events, and the cells that they keep busy.
class Timers {
 public:
  void add_board(Size size, int layers);

  /// Ends whatever the event's pieces were doing, and starts it. `piece` is its first piece's name.
  void start(const Event& event, Name piece, Tick now, ScriptId owner);
  void end_due(Tick now);
  Tick next_end() const;

  int count(int board) const { return boards_.at(static_cast<std::size_t>(board)).running; }
  bool any_of(ScriptId owner) const;
  bool touched(Place place) const { return use_of(place).timers > 0; }
  /// The piece that takes up the cell beyond tick `after`, though it is on its way out.
  std::optional<Piece> leaving(Place place, Tick after) const;

  /// Throws if an event started since the last call reaches a cell before its piece has left.
  void check_arrivals();

  void describe(Snapshot& snapshot) const;

 private:
  struct Timer {
    Event event;
    Name piece;
    Tick start = 0;
    ScriptId owner{};

    Tick end() const { return start + event.ticks; }
    Place origin() const { return {*event.at, event.layer, event.board}; }
    bool moves(PieceId id) const { return event.id == id || event.partner == id; }
    bool leaves() const {
      return event.kind == EventKind::destroy || event.kind == EventKind::move;
    }
    bool reaches() const { return event.kind == EventKind::move || event.kind == EventKind::swap; }
  };
  struct CellUse {
    int timers = 0;
    int leavers = 0;
  };
  struct Board {
    std::vector<Grid<CellUse>> layers;
    int running = 0;
  };
  struct Arrival {
    PieceId id{};
    Place place;
    Tick tick = 0;
  };

  const CellUse& use_of(Place place) const;
  CellUse& use_of(Place place);
  void count_in(const Timer& timer, int amount);
  void interrupt(PieceId id, Place place);

  std::vector<Timer> timers_;
  std::vector<Board> boards_;
  std::vector<Arrival> unchecked_;
};

}  // namespace gridstep
