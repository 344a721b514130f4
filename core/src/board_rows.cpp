#include <algorithm>

#include "gridstep/simulation.hpp"

namespace gridstep {

std::vector<std::string> board_rows(const Snapshot& snapshot, const About& about, int board) {
  const Size size = snapshot.boards.at(static_cast<std::size_t>(board)).size;
  std::vector<std::string> rows(static_cast<std::size_t>(size.height),
                                std::string(static_cast<std::size_t>(size.width), '.'));
  Grid<std::ptrdiff_t> shown_rank(size, std::ssize(about.letters));

  for (const auto& [piece, props] : snapshot.pieces) {
    if (piece.place.board != board) continue;
    const Cell cell = piece.place.cell;
    const auto listed = std::ranges::find(about.letters, piece.name, &Letter::piece);
    const std::ptrdiff_t rank = listed - about.letters.begin();
    if (rank > shown_rank[cell]) continue;
    shown_rank[cell] = rank;
    rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] =
        listed == about.letters.end() ? piece.name.view().front() : listed->letter;
  }
  return rows;
}

}  // namespace gridstep
