#include "timers.hpp"

#include <algorithm>
#include <utility>

#include "boards.hpp"
#include "gridstep/errors.hpp"

namespace gridstep {

void Timers::add_board(Size size, int layers) {
  boards_.push_back({std::vector(static_cast<std::size_t>(layers), Grid<CellUse>(size))});
}

Timers::Timer::Timer(const Event& event, const Name& name, Tick now, ScriptId started_by)
    : kind(event.kind),
      origin(*event.at, event.layer, event.board),
      to(event.to),
      id(event.id),
      partner(event.partner),
      start(now),
      end(now + event.ticks),
      owner(started_by),
      piece(name),
      props(event.props) {}

Event Timers::Timer::event() const {
  return {.kind = kind,
          .id = id,
          .partner = partner,
          .name = kind == EventKind::create ? piece : Name(),
          .board = origin.board,
          .layer = origin.layer,
          .at = origin.cell,
          .to = to,
          .ticks = end - start,
          .props = props};
}

void Timers::start(const Event& event, const Name& piece, Tick now, ScriptId owner) {
  const Place origin(*event.at, event.layer, event.board);
  // A piece's running event always touches the cell that the piece is found on.
  if (event.kind != EventKind::create && touched(origin)) interrupt(event.id);
  if (event.kind == EventKind::swap && touched(origin.with(*event.to))) interrupt(event.partner);

  if (timers_.capacity() == 0) timers_.reserve(8);
  if (unchecked_.capacity() == 0) unchecked_.reserve(32);
  const Timer& timer = timers_.emplace_back(event, piece, now, owner);
  if (event.kind == EventKind::create) unchecked_.push_back({event.id, origin, now});
  if (event.kind == EventKind::move) {
    unchecked_.push_back({event.id, origin.with(*event.to), timer.end});
  }
  count_in(timer, 1);
  next_end_ = std::min(next_end_, timer.end);
}

void Timers::end_due(Tick now) {
  if (now < next_end_) return;
  std::erase_if(timers_, [&](const Timer& timer) {
    if (timer.end > now) return false;
    count_in(timer, -1);
    return true;
  });
  find_next_end();
}

void Timers::trim() {
  if (timers_.capacity() > std::max<std::size_t>(8, 2 * timers_.size())) timers_.shrink_to_fit();
  unchecked_.shrink_to_fit();
}

void Timers::find_next_end() {
  next_end_ = never;
  for (const Timer& timer : timers_) next_end_ = std::min(next_end_, timer.end);
}

bool Timers::any_of(ScriptId owner) const {
  return std::ranges::find(timers_, owner, &Timer::owner) != timers_.end();
}

std::optional<Piece> Timers::leaving(Place place, Tick after) const {
  if (use_of(place).left_by <= after) return std::nullopt;
  for (const Timer& timer : timers_) {
    if (timer.leaves() && timer.end > after && timer.origin == place) {
      return Piece{timer.id, timer.piece, place};
    }
  }
  return std::nullopt;
}

void Timers::check_arrivals() {
  for (const Arrival& arrival : unchecked_) {
    if (use_of(arrival.place).left_by <= arrival.tick) continue;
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
  for (const Timer& timer : timers_) snapshot.running.push_back({timer.event(), timer.start});
}

void Timers::count_in(const Timer& timer, int amount) {
  Board& board = boards_[static_cast<std::size_t>(timer.origin.board)];
  Grid<CellUse>& layer = board.layers[static_cast<std::size_t>(timer.origin.layer)];
  board.running += amount;
  CellUse& origin = layer[timer.origin.cell];
  origin.timers += amount;
  if (timer.leaves()) origin.left_by = std::max(origin.left_by, timer.end);
  if (timer.reaches()) layer[*timer.to].timers += amount;
}

void Timers::interrupt(PieceId id) {
  const auto timer = std::ranges::find_if(timers_, [id](const Timer& t) { return t.moves(id); });
  if (timer == timers_.end()) return;
  count_in(*timer, -1);
  timers_.erase(timer);
  find_next_end();
}

}  // namespace gridstep
