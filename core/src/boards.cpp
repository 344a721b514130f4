#include "boards.hpp"

#include <string>
#include <utility>

#include "gridstep/errors.hpp"

namespace gridstep {

int Boards::add(const Snapshot::Board& shape) {
  const auto [size, layers, hidden_rows] = shape;
  constexpr Range side{1, max_board_side};
  if (!side.contains(size.width) || !side.contains(size.height)) {
    throw RulesFault("a board's sides are 1 to " + std::to_string(max_board_side) + " cells");
  }
  if (layers < 1 || layers > max_layers) {
    throw RulesFault("a board has 1 to " + std::to_string(max_layers) + " layers");
  }
  if (hidden_rows < 0 || hidden_rows >= size.height) throw RulesFault("a board must show a row");
  if (count() == max_boards) {
    throw RulesFault("a session has " + std::to_string(max_boards) + " boards at most");
  }
  shapes_.push_back(shape);
  boards_.emplace_back(static_cast<std::size_t>(layers), Layer(size, Slot::none));
  return count() - 1;
}

PieceId Boards::create(const Name& name, Place place, const Values& props) {
  const PieceId id{++last_id_};
  const Slot slot = pieces_.add({id, name, place});
  if (!props.empty()) pieces_[slot].props = props;
  put_down(slot);
  return id;
}

void Boards::remove(PieceId id) {
  const Slot slot = slot_of(id);
  pick_up(slot);
  pieces_.remove(slot);
}

void Boards::move(PieceId id, Cell to) {
  const Slot slot = slot_of(id);
  pick_up(slot);
  pieces_[slot].piece.place.cell = to;
  put_down(slot);
}

std::optional<Piece> Boards::first_covered() {
  for (; !covered_.empty(); covered_.pop_back()) {
    const Slot slot = pieces_.find(covered_.back());
    if (slot == Slot::none) continue;
    Slot& shown = shown_at(slot);
    if (shown == Slot::none) shown = slot;  // What covered it has moved on.
    if (shown != slot) return pieces_[slot].piece;
  }
  return std::nullopt;
}

void Boards::describe(Snapshot& snapshot) const {
  snapshot.boards = shapes_;
  for (const Piece& piece : pieces({})) snapshot.pieces.push_back(*find(piece.id));
}

void Boards::refuse(Place place) const {
  if (place.board < 0 || place.board >= count()) {
    throw RulesFault("there is no board " + std::to_string(place.board));
  }
  throw RulesFault("board " + std::to_string(place.board) + " has no layer " +
                   std::to_string(place.layer));
}

void Boards::refuse(PieceId id) {
  throw RulesFault("piece " + std::to_string(static_cast<std::int64_t>(id)) + " is gone");
}

inline Boards::Slot& Boards::shown_at(Slot slot) {
  const Place& place = pieces_[slot].piece.place;
  return boards_[static_cast<std::size_t>(place.board)][static_cast<std::size_t>(place.layer)]
                [place.cell];
}

inline void Boards::put_down(Slot slot) {
  const Slot earlier = std::exchange(shown_at(slot), slot);
  if (earlier != Slot::none) covered_.push_back(pieces_[earlier].piece.id);
}

inline void Boards::pick_up(Slot slot) {
  Slot& shown = shown_at(slot);
  if (shown == slot) shown = Slot::none;
}

std::string to_string(const Piece& piece) {
  return "piece " + std::to_string(static_cast<std::int64_t>(piece.id)) + " (" + piece.name.str() +
         ")";
}

}  // namespace gridstep
