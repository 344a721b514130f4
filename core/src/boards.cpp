#include "boards.hpp"

#include <string>
#include <utility>

#include "gridstep/errors.hpp"

namespace gridstep {

int Boards::add(Size size, int layers) {
  constexpr Range side{1, max_board_side};
  if (!side.contains(size.width) || !side.contains(size.height)) {
    throw RulesFault("a board's sides are 1 to " + std::to_string(max_board_side) + " cells");
  }
  if (layers < 1 || layers > max_layers) {
    throw RulesFault("a board has 1 to " + std::to_string(max_layers) + " layers");
  }
  if (count() == max_boards) {
    throw RulesFault("a session has " + std::to_string(max_boards) + " boards at most");
  }
  boards_.emplace_back(static_cast<std::size_t>(layers), Layer(size));
  return count() - 1;
}

const Boards::Standing* Boards::find(PieceId id) const {
  const auto found = pieces_.find(id);
  return found == pieces_.end() ? nullptr : &found->second;
}

Boards::Standing& Boards::get(PieceId id) {
  const auto found = pieces_.find(id);
  if (found == pieces_.end()) {
    throw RulesFault("piece " + std::to_string(static_cast<std::int64_t>(id)) + " is gone");
  }
  return found->second;
}

PieceId Boards::create(Name name, Place place, Values props) {
  require(place);
  const PieceId id{++last_id_};
  put_down(pieces_.emplace_hint(pieces_.end(), id, Standing{{id, name, place}, std::move(props)})
               ->second);
  return id;
}

void Boards::remove(PieceId id) {
  pick_up(get(id));
  pieces_.erase(id);
}

void Boards::move(PieceId id, Cell to) {
  Standing& standing = get(id);
  require(standing.piece.place.with(to));
  pick_up(standing);
  standing.piece.place.cell = to;
  put_down(standing);
}

std::optional<Piece> Boards::first_covered() {
  for (; !covered_.empty(); covered_.pop_back()) {
    const auto found = pieces_.find(covered_.back());
    if (found == pieces_.end()) continue;
    Standing& standing = found->second;
    Standing*& shown = slot(standing.piece.place);
    if (!shown) shown = &standing;  // What covered it has moved on.
    if (shown != &standing) return standing.piece;
  }
  return std::nullopt;
}

void Boards::describe(Snapshot& snapshot) const {
  for (const std::vector<Layer>& layers : boards_) {
    snapshot.boards.push_back({layers.front().size(), static_cast<int>(layers.size())});
  }
  snapshot.pieces.reserve(pieces_.size());
  for (const auto& [id, standing] : pieces_) snapshot.pieces.push_back(standing);
}

const Boards::Layer& Boards::layer(Place place) const {
  if (place.board < 0 || place.board >= count()) {
    throw RulesFault("there is no board " + std::to_string(place.board));
  }
  const std::vector<Layer>& layers = boards_[static_cast<std::size_t>(place.board)];
  if (place.layer < 0 || place.layer >= std::ssize(layers)) {
    throw RulesFault("board " + std::to_string(place.board) + " has no layer " +
                     std::to_string(place.layer));
  }
  return layers[static_cast<std::size_t>(place.layer)];
}

Boards::Standing*& Boards::slot(Place place) {
  return boards_[static_cast<std::size_t>(place.board)][static_cast<std::size_t>(place.layer)]
                [place.cell];
}

void Boards::put_down(Standing& standing) {
  if (const Standing* earlier = std::exchange(slot(standing.piece.place), &standing)) {
    covered_.push_back(earlier->piece.id);
  }
}

void Boards::pick_up(const Standing& standing) {
  Standing*& shown = slot(standing.piece.place);
  if (shown == &standing) shown = nullptr;
}

std::string to_string(const Piece& piece) {
  return "piece " + std::to_string(static_cast<std::int64_t>(piece.id)) + " (" + piece.name.str() +
         ")";
}

}  // namespace gridstep
