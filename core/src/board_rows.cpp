#include <algorithm>

#include "gridstep/simulation.hpp"

namespace gridstep {
namespace {

auto first_fit(const std::vector<Letter>& letters, Name piece, const Values& props) {
  return std::ranges::find_if(letters, [&](const Letter& letter) {
    if (letter.piece != piece) return false;
    const Value* flag = props.find(letter.when);
    return letter.when.empty() || (flag && *flag == Value(true));
  });
}

}  // namespace

std::vector<std::string> board_rows(const Snapshot& snapshot, const About& about, int board) {
  const Size size = snapshot.boards.at(static_cast<std::size_t>(board)).size;
  std::vector<std::string> rows(static_cast<std::size_t>(size.height),
                                std::string(static_cast<std::size_t>(size.width), about.blank));
  Grid<std::ptrdiff_t> shown_rank(size, std::ssize(about.letters));

  for (const auto& [piece, props] : snapshot.pieces) {
    if (piece.place.board != board) continue;
    const Cell cell = piece.place.cell;
    const auto listed = first_fit(about.letters, piece.name, props);
    const std::ptrdiff_t rank = listed - about.letters.begin();
    if (rank > shown_rank[cell]) continue;
    shown_rank[cell] = rank;
    rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] =
        listed == about.letters.end() ? piece.name.view().front() : listed->letter;
  }
  return rows;
}

}  // namespace gridstep
