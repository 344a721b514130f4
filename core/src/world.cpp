#include "gridstep/world.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "state.hpp"

namespace gridstep {
namespace {

using Slot = Boards::Slot;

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

// Each event is checked in full before it is added, so a fault leaves no half of one.
inline Event& add_event(SessionState& state, EventKind kind, Spot spot, Tick ticks = 0) {
  std::vector<Event>& events = state.frame.events;
  if (events.size() >= max_events_per_tick) refuse_more_events();
  require_duration(ticks);
  Event& event = events.emplace_back();
  event.kind = kind;
  event.board = spot.board();
  event.layer = spot.layer();
  event.ticks = ticks;
  return event;
}

inline Event& add_timed(SessionState& state, EventKind kind, PieceId id, Spot spot, Tick ticks) {
  Event& event = add_event(state, kind, spot, ticks);
  event.id = id;
  event.at = spot.cell();
  return event;
}

void start_timer(SessionState& state, const Event& event, Slot piece, Spot to = {}) {
  state.timers.start(event, state.boards[piece], to, state.now, state.scripts.current());
}

inline std::optional<Piece> piece_in(const Boards& boards, Slot slot) {
  std::optional<Piece> piece;
  if (slot != Slot::none) boards.copy(boards[slot], piece.emplace());
  return piece;
}

}  // namespace

void SessionState::refuse_seat(Seat seat) {
  throw RulesFault("there is no seat " + std::to_string(seat));
}

void SessionState::require_set_up(std::string_view call) const {
  if (now != 0) throw RulesFault(std::string(call) + " is for set-up only");
}

Name SessionState::stat_of(Seat number, Name name) {
  seat(number);
  return seat_count == 1 ? name : Name(name.str() + "." + std::to_string(number));
}

Tick World::now() const {
  return state_.now;
}

Random& World::random() {
  return state_.random;
}

int World::add_board(Size size, int layers, int hidden_rows) {
  state_.require_set_up("add_board");
  const int board = state_.layout.add({size, layers, hidden_rows});
  state_.boards.make_room();
  state_.timers.make_room();
  return board;
}

Size World::size(int board) const {
  return state_.layout.size(board);
}

int World::busy(int board) const {
  state_.layout.require(board);
  const bool turn_runs = state_.running_turn && state_.running_turn->board == board;
  const auto joint_turns = std::ranges::count(state_.joint_turns, board, &RunningTurn::board);
  return state_.timers.count(board) + (turn_runs ? 1 : 0) + static_cast<int>(joint_turns);
}

std::optional<Piece> World::at(Place place) const {
  return piece_in(state_.boards, state_.boards.at(state_.layout.spot(place)));
}

bool World::holds(Place place, Name name) const {
  const Slot slot = state_.boards.at(state_.layout.spot(place));
  return slot != Slot::none && state_.names[state_.boards[slot].name] == name;
}

std::vector<Piece> World::pieces(Name name) const {
  return state_.boards.pieces(name);
}

std::optional<Piece> World::find(PieceId id) const {
  return piece_in(state_.boards, state_.boards.find(id));
}

Piece World::piece(PieceId id) const {
  return *piece_in(state_.boards, state_.boards.get(id));
}

Values World::props(PieceId id) const {
  return state_.boards.props(state_.boards.get(id));
}

Value World::prop(PieceId id, Name name) const {
  return state_.boards.props(state_.boards.get(id)).at(name);
}

Value World::prop(PieceId id, Name name, Value otherwise) const {
  const Value* found = state_.boards.props(state_.boards.get(id)).find(name);
  if (found) return *found;
  return otherwise;
}

std::optional<Piece> World::leaving(Place place) const {
  return state_.timers.leaving(state_.layout.spot(place), state_.now);
}

bool World::vacant(Place place) const {
  return state_.boards.at(state_.layout.spot(place)) == Slot::none && !leaving(place);
}

std::vector<Cell> World::vacant_cells(int layer, int board) const {
  std::vector<Cell> cells;
  for (const Cell cell : Cells(size(board))) {
    if (vacant({cell, layer, board})) cells.push_back(cell);
  }
  return cells;
}

bool World::touched(Place place) const {
  return state_.timers.touched(state_.layout.spot(place));
}

PieceId World::create(Name name, Place place, Tick ticks, Values props) {
  if (name.empty()) throw RulesFault("a piece needs a name");
  const Spot spot = state_.layout.spot(place);
  Event& event = add_timed(state_, EventKind::create, {}, spot, ticks);
  const Slot created = state_.boards.create(name, spot, props);
  event.id = state_.boards[created].id;
  event.name = name;
  event.props = std::move(props);
  start_timer(state_, event, created);
  return event.id;
}

void World::destroy(PieceId id, Tick ticks, std::optional<Cell> toward) {
  const Slot doomed = state_.boards.get(id);
  const Spot from = state_.boards[doomed].spot;
  const Spot to = toward ? state_.layout.spot(from.place().with(*toward)) : from;
  Event& event = add_timed(state_, EventKind::destroy, id, from, ticks);
  if (toward) event.to = to.cell();
  start_timer(state_, event, doomed, to);
  state_.boards.remove(doomed);
}

void World::move(PieceId id, Cell to, Tick ticks) {
  const Slot mover = state_.boards.get(id);
  const Spot from = state_.boards[mover].spot;
  const Spot goal = state_.layout.spot(from.place().with(to));
  Event& event = add_timed(state_, EventKind::move, id, from, ticks);
  event.to = to;
  start_timer(state_, event, mover, goal);
  state_.boards.move(mover, goal);
}

void World::swap(Place from, Cell to, Tick ticks) {
  const Spot here = state_.layout.spot(from);
  const Spot there = state_.layout.spot(from.with(to));
  const Slot first = state_.boards.at(here);
  const Slot second = state_.boards.at(there);
  if (first == Slot::none || second == Slot::none || first == second) {
    throw RulesFault("a swap of " + to_string(from.cell) + " and " + to_string(to) +
                     " needs two pieces");
  }
  Event& event = add_timed(state_, EventKind::swap, state_.boards[first].id, here, ticks);
  event.partner = state_.boards[second].id;
  event.to = to;
  start_timer(state_, event, first, there);
  state_.boards.move(first, there);
  state_.boards.move(second, here);
}

Cell World::cell_on_layer_of(Place from, Place to) {
  if (from.with(to.cell) == to) return to.cell;
  throw RulesFault("a piece can't move from " + to_string(from.cell) +
                   " to another layer or board; destroy it, and create one there");
}

void World::update(PieceId id, const Values& props) {
  rename(id, piece(id).name, props);
}

void World::rename(PieceId id, Name name, const Values& props) {
  if (name.empty()) throw RulesFault("a piece needs a name");
  const Slot slot = state_.boards.get(id);
  Event& event = add_event(state_, EventKind::update, state_.boards[slot].spot);
  event.id = id;
  if (name != state_.names[state_.boards[slot].name]) event.name = name;
  for (const auto& [key, value] : props) {
    const Value* before = state_.boards.props(slot).find(key);
    if (!before || *before != value) event.props.set(key, value);
  }
  state_.boards.update(slot, name, event.props);
  if (event.name.empty() && event.props.empty()) state_.frame.events.pop_back();
}

void World::cue(const Cue& cue) {
  if (cue.name.empty()) throw RulesFault("a cue needs a name");
  const Spot spot = state_.layout.spot({cue.at.value_or(Cell{}), 0, cue.board});
  if (!cue.seats.is_everyone()) state_.secrets_for(cue.seats);
  Event& event = add_event(state_, EventKind::cue, spot);
  event.seats = cue.seats;
  event.name = cue.name;
  event.at = cue.at;
  event.value = cue.value;
}

Wait World::settled() const {
  return {.kind = Wait::Kind::own_events};
}

Wait World::still(int board) const {
  state_.layout.require(board);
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
  state_.stats_were_set = true;
}

void World::set_stat(Seat seat, Name name, Value value) {
  set_stat(state_.stat_of(seat, name), std::move(value));
}

std::int64_t World::add_stat(Name name, std::int64_t amount) {
  const Value* before = state_.stats.find(name);
  const std::int64_t sum = (before ? before->integer() : 0) + amount;
  set_stat(name, sum);
  return sum;
}

std::int64_t World::add_stat(Seat seat, Name name, std::int64_t amount) {
  return add_stat(state_.stat_of(seat, name), amount);
}

Value World::stat(Name name) const {
  return state_.stats.at(name);
}

Value World::stat(Seat seat, Name name) const {
  return stat(state_.stat_of(seat, name));
}

int World::seats() const {
  return state_.seat_count;
}

void World::set_board(Seat seat, int board) {
  state_.require_set_up("set_board");
  state_.layout.require(board);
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

void World::act_together() {
  state_.wants_joint_phase = true;
}

void World::take_turns() {
  state_.wants_joint_phase = false;
}

bool World::acting_together() const {
  return state_.in_joint_phase && state_.wants_joint_phase;
}

bool World::has_turn(Seat seat) const {
  state_.seat(seat);
  return state_.has_turn(seat);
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
