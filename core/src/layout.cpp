#include "layout.hpp"

#include <span>
#include <string>

#include "gridstep/errors.hpp"
#include "gridstep/grid.hpp"

namespace gridstep {

int Layout::add(const Snapshot::Board& shape) {
  const auto [size, layers, hidden_rows] = shape;
  constexpr Range side{1, max_board_side};
  if (!side.contains(size.width) || !side.contains(size.height)) {
    throw RulesFault("a board's sides are 1 to " + std::to_string(max_board_side) + " cells");
  }
  if (layers < 1 || layers > max_layers) {
    throw RulesFault("a board has 1 to " + std::to_string(max_layers) + " layers");
  }
  if (hidden_rows < 0 || hidden_rows >= size.height) throw RulesFault("a board must show a row");
  if (count_ == max_boards) {
    throw RulesFault("a session has " + std::to_string(max_boards) + " boards at most");
  }
  boards_.at(static_cast<std::size_t>(count_)) = {shape, places_};
  places_ += layers * size.width * size.height;
  return count_++;
}

std::vector<Snapshot::Board> Layout::shapes() const {
  std::vector<Snapshot::Board> shapes;
  for (const Board& board : std::span(boards_).first(static_cast<std::size_t>(count_))) {
    shapes.push_back(board.shape);
  }
  return shapes;
}

void Layout::refuse(Place place) const {
  if (!below(place.board, count_)) {
    throw RulesFault("there is no board " + std::to_string(place.board));
  }
  const Snapshot::Board& shape = boards_.at(static_cast<std::size_t>(place.board)).shape;
  if (below(place.layer, shape.layers)) {
    throw RulesFault(to_string(place.cell) + " is off the " + std::to_string(shape.size.width) +
                     " × " + std::to_string(shape.size.height) + " board");
  }
  throw RulesFault("board " + std::to_string(place.board) + " has no layer " +
                   std::to_string(place.layer));
}

}  // namespace gridstep
