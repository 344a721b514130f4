#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <vector>

#include "gridstep/random.hpp"
#include "gridstep/script.hpp"
#include "gridstep/seat_set.hpp"
#include "gridstep/types.hpp"
#include "gridstep/value.hpp"

namespace gridstep {

inline constexpr int max_board_side = 256;
inline constexpr int max_layers = 8;
inline constexpr int max_boards = 8;

/// A copy: it stays valid, and doesn't follow the piece's later moves.
struct Piece {
  PieceId id{};
  Name name;
  Place place;

  friend bool operator==(const Piece&, const Piece&) = default;
};

/// A hint for sound and effects. It changes no piece or stat, and the hash doesn't cover what it
/// says. But a cue in a tick with nothing else makes a frame, and every frame moves the hash.
struct Cue {
  Name name;
  std::optional<std::int64_t> value;
  std::optional<Cell> at;
  int board = 0;
  /// Who gets it, in a session with secrets.
  SeatSet seats = SeatSet::everyone();
};

struct SessionState;

/// All that rules can see and do. They change a board only by starting events, so no client can
/// miss a change. A call that breaks the rules below throws a `RulesFault`.
class World {
 public:
  explicit World(SessionState& state) : state_(state) {}
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  Tick now() const;
  Random& random();

  // Boards.

  /// During set-up only. Returns the board's number, from 0. Clients don't draw the top
  /// `hidden_rows` of `size`.
  int add_board(Size size, int layers = 1, int hidden_rows = 0);
  Size size(int board = 0) const;
  /// The move counter: the board's running events, and its running turn.
  int busy(int board = 0) const;

  // Pieces. These show where running events lead, as a client's copy does: a moving piece is found
  // on the cell that it has reserved, and one that is being destroyed is no longer found.

  std::optional<Piece> at(Place place) const;
  /// Whether the piece found there has this name.
  bool holds(Place place, Name name) const;
  /// Every piece of this name, or with no name every piece, on all boards and oldest first.
  std::vector<Piece> pieces(Name name = {}) const;
  std::optional<Piece> find(PieceId id) const;
  /// Throws if the piece is gone.
  Piece piece(PieceId id) const;
  Values props(PieceId id) const;
  /// Throws if the piece doesn't have it.
  Value prop(PieceId id, Name name) const;
  Value prop(PieceId id, Name name, Value otherwise) const;
  /// The piece that still takes up the cell, until its move or its destroy ends.
  std::optional<Piece> leaving(Place place) const;
  /// Nothing is there, on its way there, or still leaving.
  bool vacant(Place place) const;
  /// Row by row from the top left.
  std::vector<Cell> vacant_cells(int layer = 0, int board = 0) const;
  /// Whether a running event starts or ends on the cell.
  bool touched(Place place) const;

  // Events. One that takes `ticks` ends in tick `now() + ticks`, and a later event on the same
  // piece ends it at once. A piece may be sent to a cell whose piece leaves no later than it
  // arrives. That is judged when the script next waits, so pieces that move together can start in
  // any order.

  PieceId create(Name name, Place place, Tick ticks = 0, Values props = {});
  /// With `toward`, the piece slides there as it goes and reserves nothing: a merge, a pick-up.
  void destroy(PieceId id, Tick ticks = 0, std::optional<Cell> toward = {});
  void move(PieceId id, Cell to, Tick ticks = 0);
  /// Both cells must hold a piece.
  void swap(Place from, Cell to, Tick ticks = 0);
  /// The same to a `Place`, which must be on the piece's own layer and board. As templates, they
  /// leave `{x, y}` to the two above.
  template <std::same_as<Place> Goal = Place>
  void move(PieceId id, Goal to, Tick ticks = 0) {
    move(id, cell_on_layer_of(piece(id).place, to), ticks);
  }
  template <std::same_as<Place> Goal = Place>
  void swap(Place from, Goal to, Tick ticks = 0) {
    swap(from, cell_on_layer_of(from, to), ticks);
  }
  /// Merges `props` into the piece's own. Sends nothing if they change nothing.
  void update(PieceId id, const Values& props);
  void rename(PieceId id, Name name, const Values& props = {});
  void cue(const Cue& cue);

  // Waits, for `co_await`.

  /// Until every event that this script started has ended.
  Wait settled() const;
  /// Until no event runs on the board, whoever started it.
  Wait still(int board = 0) const;
  /// For 0 ticks: until every other script that is due in this tick has run.
  Wait wait(Tick ticks) const;
  /// Until the signal is raised, for `ticks` at most.
  Wait wait(const Signal& signal, Tick ticks = never) const;
  /// Runs a script beside the others, from this tick on. It doesn't count on the move counter.
  void start(Script script);

  // Stats. Frames carry those that changed. With several seats, a seat's own are named `score.0`, …

  void set_stat(Name name, Value value);
  void set_stat(Seat seat, Name name, Value value);
  /// A stat that isn't set counts as 0. Returns the sum.
  std::int64_t add_stat(Name name, std::int64_t amount);
  std::int64_t add_stat(Seat seat, Name name, std::int64_t amount);
  /// Throws if it isn't set.
  Value stat(Name name) const;
  Value stat(Seat seat, Name name) const;

  // Secrets. Each seat then gets a view of its own, and spectators get one more. A view shows how
  // things stand at the end of each tick, so a piece that is concealed in the tick that creates it
  // was never shown.

  /// During set-up only, and before any call that conceals or reveals.
  void keep_secrets();
  /// Only these seats see the piece as it is. To all others it is a piece named `disguise` with no
  /// props, or with no disguise it isn't there.
  void conceal(PieceId id, SeatSet seats, Name disguise = {});
  void reveal(PieceId id);
  /// The others keep the last value that they saw, if any. The stat need not be set yet.
  void conceal_stat(Name name, SeatSet seats);
  void conceal_stat(Seat seat, Name name, SeatSet seats);
  void reveal_stat(Name name);
  void reveal_stat(Seat seat, Name name);

  /// For bots and `judge`: whether the piece is seen as it is, with its props.
  bool sees(Viewer viewer, PieceId id) const;
  bool sees_stat(Viewer viewer, Name name) const;
  /// As `at` and `pieces`, but with disguises for names, and without what isn't there for the
  /// viewer. They come by board, layer, row and column, since their age may be a secret too.
  std::optional<Piece> seen_at(Viewer viewer, Place place) const;
  std::vector<Piece> seen_pieces(Viewer viewer, Name name = {}) const;

  // Seats.

  int seats() const;
  /// During set-up only: the board whose move counter holds the seat's input. It is 0 by default.
  void set_board(Seat seat, int board);
  int board_of(Seat seat) const;
  /// How many of the seat's inputs wait at the gate.
  int held_inputs(Seat seat) const;
  /// Whether the seat has neither resigned nor been retired.
  bool playing(Seat seat) const;
  std::vector<Seat> playing_seats() const;
  /// Takes a seat out of play. When none is left, the session ends.
  void retire(Seat seat);
  /// Whose turn it is, in a game with turns.
  Seat turn() const;
  /// Who plays once the running turn is over, in place of the next seat in order.
  void give_turn(Seat seat);
  /// Once the running turn is over, all seats have the turn at once, and the stat `turn` is "all".
  /// Each waits only for its own board.
  void act_together();
  /// Ends that. Turns go on when what the seats have begun is over.
  void take_turns();
  bool acting_together() const;
  /// It is the seat's turn, or everybody's.
  bool has_turn(Seat seat) const;

  /// Ends the session with this tick. Only the first call counts.
  void end(Name reason, std::vector<Seat> winners = {});
  bool ended() const;

 private:
  static Cell cell_on_layer_of(Place from, Place to);

  SessionState& state_;
};

}  // namespace gridstep
