#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gridstep/frame.hpp"
#include "gridstep/grid.hpp"

namespace gridstep {

/// Tells which script started an event.
enum class ScriptId : std::int64_t { none };

/// The running create, destroy, move and swap events, and the cells that they keep busy. The
/// caller has checked that each board and layer exists.
class Timers {
 public:
  void add_board(Size size, int layers);

  /// Ends whatever the event's pieces were doing, and starts it. `piece` is its first piece's name.
  void start(const Event& event, const Name& piece, Tick now, ScriptId owner);
  void end_due(Tick now);
  Tick next_end() const { return next_end_; }
  /// Gives back the memory that no running event needs.
  void trim();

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
    Timer(const Event& event, const Name& name, Tick now, ScriptId started_by);

    EventKind kind;
    Place origin;
    std::optional<Cell> to;
    PieceId id;
    PieceId partner;
    Tick start;
    Tick end;
    ScriptId owner;
    Name piece;
    Values props;

    Event event() const;
    bool moves(PieceId other) const { return id == other || partner == other; }
    bool leaves() const { return kind == EventKind::destroy || kind == EventKind::move; }
    bool reaches() const { return kind == EventKind::move || kind == EventKind::swap; }
  };
  struct CellUse {
    int timers = 0;
    /// No piece is on its way out of the cell beyond this tick.
    Tick left_by = 0;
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

  const Grid<CellUse>& layer_of(Place place) const {
    const Board& board = boards_[static_cast<std::size_t>(place.board)];
    return board.layers[static_cast<std::size_t>(place.layer)];
  }
  const CellUse& use_of(Place place) const { return layer_of(place)[place.cell]; }
  void find_next_end();
  void count_in(const Timer& timer, int amount);
  void interrupt(PieceId id);

  std::vector<Timer> timers_;
  Tick next_end_ = never;
  std::vector<Board> boards_;
  std::vector<Arrival> unchecked_;
};

}  // namespace gridstep
