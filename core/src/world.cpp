#include "gridstep/world.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "state.hpp"

namespace gridstep {
namespace {

// Far beyond any session, and small enough that sums of ticks can't overflow.
constexpr Tick longest_duration = 1'000'000'000;

[[noreturn]] void refuse_duration(Tick ticks) {
  throw RulesFault("a duration of " + std::to_string(ticks) + " ticks");
}

[[noreturn]] void refuse_more_events() {
  throw RulesFault("more than " + std::to_string(max_events_per_tick) + " events in one tick");
}

void require_duration(Tick ticks) {
  if (ticks < 0 || ticks > longest_duration) refuse_duration(ticks);
}

void require_set_up(const SessionState& state, std::string_view call) {
  if (state.now != 0) throw RulesFault(std::string(call) + " is for set-up only");
}

// Each event is checked in full before it is added, so a fault leaves no half of one.
Event& add_event(SessionState& state, EventKind kind, Place place, Tick ticks = 0) {
  std::vector<Event>& events = state.frame.events;
  if (events.size() >= max_events_per_tick) refuse_more_events();
  require_duration(ticks);
  state.boards.require(place);
  if (events.capacity() == 0) events.reserve(32);
  Event& event = events.emplace_back();
  event.kind = kind;
  event.board = place.board;
  event.layer = place.layer;
  event.ticks = ticks;
  return event;
}

Event& add_timed(SessionState& state, EventKind kind, PieceId id, Place place, Tick ticks,
                 const std::optional<Cell>& to = {}) {
  if (to) state.boards.require(place.with(*to));
  Event& event = add_event(state, kind, place, ticks);
  event.id = id;
  event.at = place.cell;
  if (to) event.to = *to;
  return event;
}

void start_timer(SessionState& state, const Event& event, const Name& piece) {
  state.timers.start(event, piece, state.now, state.scripts.current());
}

Name seat_stat(SessionState& state, Seat seat, Name name) {
  state.seat(seat);
  return state.seats.size() == 1 ? name : Name(name.str() + "." + std::to_string(seat));
}

std::optional<Piece> copy_of(const Boards::Standing* standing) {
  return standing ? std::optional(standing->piece) : std::nullopt;
}

}  // namespace

SeatState& SessionState::seat(Seat seat) {
  if (seat < 0 || seat >= std::ssize(seats)) {
    throw RulesFault("there is no seat " + std::to_string(seat));
  }
  return seats[static_cast<std::size_t>(seat)];
}

Tick World::now() const {
  return state_.now;
}

Random& World::random() {
  return state_.random;
}

int World::add_board(Size size, int layers, int hidden_rows) {
  require_set_up(state_, "add_board");
  const int board = state_.boards.add({size, layers, hidden_rows});
  state_.timers.add_board(size, layers);
  return board;
}

Size World::size(int board) const {
  return state_.boards.size(board);
}

int World::busy(int board) const {
  state_.boards.require({{}, 0, board});
  const bool turn_runs = state_.running_turn && state_.running_turn->board == board;
  return state_.timers.count(board) + (turn_runs ? 1 : 0);
}

std::optional<Piece> World::at(Place place) const {
  return copy_of(state_.boards.at(place));
}

bool World::holds(Place place, Name name) const {
  const Boards::Standing* standing = state_.boards.at(place);
  return standing && standing->piece.name == name;
}

std::vector<Piece> World::pieces(Name name) const {
  return state_.boards.pieces(name);
}

std::optional<Piece> World::find(PieceId id) const {
  return copy_of(state_.boards.find(id));
}

Piece World::piece(PieceId id) const {
  return state_.boards.get(id).piece;
}

Values World::props(PieceId id) const {
  return state_.boards.get(id).props;
}

Value World::prop(PieceId id, Name name) const {
  return state_.boards.get(id).props.at(name);
}

std::optional<Piece> World::leaving(Place place) const {
  state_.boards.require(place);
  return state_.timers.leaving(place, state_.now);
}

bool World::vacant(Place place) const {
  return !state_.boards.at(place) && !leaving(place);
}

std::vector<Cell> World::vacant_cells(int layer, int board) const {
  std::vector<Cell> cells;
  for (const Cell cell : Cells(size(board))) {
    if (vacant({cell, layer, board})) cells.push_back(cell);
  }
  return cells;
}

bool World::touched(Place place) const {
  state_.boards.require(place);
  return state_.timers.touched(place);
}

PieceId World::create(Name name, Place place, Tick ticks, Values props) {
  if (name.empty()) throw RulesFault("a piece needs a name");
  Event& event = add_timed(state_, EventKind::create, {}, place, ticks);
  event.id = state_.boards.create(name, place, props);
  event.name = name;
  event.props = std::move(props);
  start_timer(state_, event, name);
  return event.id;
}

void World::destroy(PieceId id, Tick ticks, std::optional<Cell> toward) {
  const Piece& doomed = state_.boards.get(id).piece;
  const Event& event = add_timed(state_, EventKind::destroy, id, doomed.place, ticks, toward);
  start_timer(state_, event, doomed.name);
  state_.boards.remove(id);
}

void World::move(PieceId id, Cell to, Tick ticks) {
  const Piece& mover = state_.boards.get(id).piece;
  const Event& event = add_timed(state_, EventKind::move, id, mover.place, ticks, to);
  start_timer(state_, event, mover.name);
  state_.boards.move(id, to);
}

void World::swap(Place from, Cell to, Tick ticks) {
  const std::optional<Piece> first = at(from);
  const std::optional<Piece> second = at(from.with(to));
  if (!first || !second || first == second) {
    throw RulesFault("a swap of " + to_string(from.cell) + " and " + to_string(to) +
                     " needs two pieces");
  }
  Event& event = add_timed(state_, EventKind::swap, first->id, from, ticks, to);
  event.partner = second->id;
  state_.boards.move(first->id, to);
  state_.boards.move(second->id, from.cell);
  start_timer(state_, event, first->name);
}

void World::update(PieceId id, const Values& props) {
  rename(id, piece(id).name, props);
}

void World::rename(PieceId id, Name name, const Values& props) {
  if (name.empty()) throw RulesFault("a piece needs a name");
  Boards::Standing& standing = state_.boards.get(id);
  Event& event = add_event(state_, EventKind::update, standing.piece.place);
  event.id = id;
  if (name != standing.piece.name) event.name = name;
  for (const auto& [key, value] : props) {
    const Value* before = standing.props.find(key);
    if (!before || *before != value) event.props.set(key, value);
  }
  standing.piece.name = name;
  standing.props.merge(event.props);
  if (event.name.empty() && event.props.empty()) state_.frame.events.pop_back();
}

void World::cue(const Cue& cue) {
  if (cue.name.empty()) throw RulesFault("a cue needs a name");
  Event& event = add_event(state_, EventKind::cue, {cue.at.value_or(Cell{}), 0, cue.board});
  event.name = cue.name;
  event.at = cue.at;
  event.value = cue.value;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): rules ask the world for each
// wait.
Wait World::settled() const {
  return {.kind = Wait::Kind::own_events};
}

Wait World::still(int board) const {
  state_.boards.require({{}, 0, board});
  return {.kind = Wait::Kind::board, .board = board};
}

Wait World::wait(Tick ticks) const {
  if (ticks == never) return {.until = never};
  require_duration(ticks);
  return {.until = state_.now + ticks};
}

Wait World::wait(const Signal& signal, Tick ticks) const {
  return {.until = wait(ticks).until, .signal = &signal, .times_raised = signal.times_raised()};
}

void World::start(Script script) {
  state_.scripts.add(std::move(script), state_.now);
}

void World::set_stat(Name name, Value value) {
  state_.stats.set(name, std::move(value));
}

void World::set_stat(Seat seat, Name name, Value value) {
  set_stat(seat_stat(state_, seat, name), std::move(value));
}

std::int64_t World::add_stat(Name name, std::int64_t amount) {
  const Value* before = state_.stats.find(name);
  const std::int64_t sum = (before ? before->integer() : 0) + amount;
  set_stat(name, sum);
  return sum;
}

std::int64_t World::add_stat(Seat seat, Name name, std::int64_t amount) {
  return add_stat(seat_stat(state_, seat, name), amount);
}

Value World::stat(Name name) const {
  return state_.stats.at(name);
}

Value World::stat(Seat seat, Name name) const {
  return stat(seat_stat(state_, seat, name));
}

int World::seats() const {
  return static_cast<int>(state_.seats.size());
}

void World::set_board(Seat seat, int board) {
  require_set_up(state_, "set_board");
  state_.boards.require({{}, 0, board});
  state_.seat(seat).board = board;
}

int World::board_of(Seat seat) const {
  return state_.seat(seat).board;
}

int World::held_inputs(Seat seat) const {
  return static_cast<int>(state_.seat(seat).held.size());
}

bool World::playing(Seat seat) const {
  return state_.seat(seat).playing;
}

std::vector<Seat> World::playing_seats() const {
  std::vector<Seat> left;
  for (Seat seat = 0; seat < seats(); ++seat) {
    if (playing(seat)) left.push_back(seat);
  }
  return left;
}

void World::retire(Seat seat) {
  state_.seat(seat).playing = false;
}

Seat World::turn() const {
  return state_.turn;
}

void World::give_turn(Seat seat) {
  state_.seat(seat);
  state_.next_turn = seat;
}

void World::end(Name reason, std::vector<Seat> winners) {
  if (reason.empty()) throw RulesFault("the end needs a reason");
  for (const Seat winner : winners) state_.seat(winner);
  if (!ended()) state_.result = {reason, std::move(winners), {}};
}

bool World::ended() const {
  return state_.result.has_value();
}

}  // namespace gridstep
