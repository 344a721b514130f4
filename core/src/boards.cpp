#include "boards.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "gridstep/errors.hpp"

namespace gridstep {

std::vector<Piece> Boards::pieces(const Name& name) const {
  std::vector<Piece> found;
  for (const Record& record : pieces_.records()) {
    if (record.id == PieceId{}) continue;
    if (name.empty() || names_[record.name] == name) copy(record, found.emplace_back());
  }
  std::ranges::sort(found, {}, &Piece::id);
  return found;
}

Boards::Slot Boards::create(const Name& name, Spot spot, const Values& props) {
  const Slot slot = pieces_.add(PieceId{++last_id_}, spot, names_.number_of(name));
  pieces_.merge_props(slot, props);
  put_down(slot);
  return slot;
}

void Boards::update(Slot slot, const Name& name, const Values& props) {
  pieces_[slot].name = names_.number_of(name);
  pieces_.merge_props(slot, props);
}

void Boards::remove(Slot slot) {
  pick_up(slot);
  pieces_.remove(slot);
}

Boards::Slot Boards::first_covered() {
  for (; !covered_.empty(); covered_.pop_back()) {
    const Slot slot = pieces_.find(covered_.back());
    if (slot == Slot::none) continue;
    Slot& shown = shown_at(slot);
    if (shown == Slot::none) shown = slot;  // What covered it has moved on.
    if (shown != slot) return slot;
  }
  return Slot::none;
}

void Boards::describe(Snapshot& snapshot) const {
  snapshot.boards = layout_.shapes();
  for (const Piece& each : pieces({})) snapshot.pieces.push_back({each, props(find(each.id))});
}

void Boards::prefetch() const {
  gridstep::prefetch(shown_);
  pieces_.prefetch();
}

void Boards::refuse(PieceId id) {
  throw RulesFault("piece " + std::to_string(static_cast<std::int64_t>(id)) + " is gone");
}

std::string to_string(const Piece& piece) {
  return "piece " + std::to_string(static_cast<std::int64_t>(piece.id)) + " (" + piece.name.str() +
         ")";
}

}  // namespace gridstep
