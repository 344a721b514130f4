#include "timers.hpp"

#include <algorithm>
#include <utility>

#include "boards.hpp"
#include "gridstep/errors.hpp"

namespace gridstep {

void Timers::add_board(Size size, int layers) {
  boards_.push_back({std::vector(static_cast<std::size_t>(layers), Grid<CellUse>(size))});
}

void Timers::start(const Event& event, Name piece, Tick now, ScriptId owner) {
  Timer timer{event, piece, now, owner};
  const Place origin = timer.origin();
  if (event.kind != EventKind::create) interrupt(event.id, origin);
  if (event.kind == EventKind::swap) interrupt(event.partner, origin.with(*event.to));

  if (event.kind == EventKind::create) unchecked_.push_back({event.id, origin, now});
  if (event.kind == EventKind::move) {
    unchecked_.push_back({event.id, origin.with(*event.to), timer.end()});
  }
  count_in(timer, 1);
  timers_.push_back(std::move(timer));
}

void Timers::end_due(Tick now) {
  const auto due = [now](const Timer& timer) { return timer.end() <= now; };
  for (const Timer& timer : timers_) {
    if (due(timer)) count_in(timer, -1);
  }
  std::erase_if(timers_, due);
}

Tick Timers::next_end() const {
  Tick next = never;
  for (const Timer& timer : timers_) next = std::min(next, timer.end());
  return next;
}

bool Timers::any_of(ScriptId owner) const {
  return std::ranges::find(timers_, owner, &Timer::owner) != timers_.end();
}

std::optional<Piece> Timers::leaving(Place place, Tick after) const {
  if (use_of(place).leavers == 0) return std::nullopt;
  for (const Timer& timer : timers_) {
    if (timer.leaves() && timer.end() > after && timer.origin() == place) {
      return Piece{timer.event.id, timer.piece, place};
    }
  }
  return std::nullopt;
}

void Timers::check_arrivals() {
  for (const Arrival& arrival : unchecked_) {
    const std::optional<Piece> other = leaving(arrival.place, arrival.tick);
    if (other && other->id != arrival.id) {
      throw RulesFault("a piece reaches " + to_string(arrival.place.cell) + " in tick " +
                       std::to_string(arrival.tick) + ", before " + to_string(*other) +
                       " has left it");
    }
  }
  unchecked_.clear();
}

void Timers::describe(Snapshot& snapshot) const {
  for (const Timer& timer : timers_) snapshot.running.push_back({timer.event, timer.start});
}

const Timers::CellUse& Timers::use_of(Place place) const {
  const Board& board = boards_.at(static_cast<std::size_t>(place.board));
  return board.layers.at(static_cast<std::size_t>(place.layer))[place.cell];
}

Timers::CellUse& Timers::use_of(Place place) {
  Board& board = boards_.at(static_cast<std::size_t>(place.board));
  return board.layers.at(static_cast<std::size_t>(place.layer))[place.cell];
}

void Timers::count_in(const Timer& timer, int amount) {
  const Place origin = timer.origin();
  boards_[static_cast<std::size_t>(origin.board)].running += amount;
  use_of(origin).timers += amount;
  if (timer.leaves()) use_of(origin).leavers += amount;
  if (timer.reaches()) use_of(origin.with(*timer.event.to)).timers += amount;
}

void Timers::interrupt(PieceId id, Place place) {
  // A piece's running event always touches the cell that the piece is found on.
  if (!touched(place)) return;
  const auto timer = std::ranges::find_if(timers_, [id](const Timer& t) { return t.moves(id); });
  if (timer == timers_.end()) return;
  count_in(*timer, -1);
  timers_.erase(timer);
}

}  // namespace gridstep
