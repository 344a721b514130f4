// The part of `World` that is about secrets.
#include <algorithm>
#include <string>
#include <utility>

#include "gridstep/world.hpp"
#include "state.hpp"

namespace gridstep {
namespace {

void note(SessionState& state, const Sight& sight) {
  if (state.frame.sight.size() >= max_events_per_tick) {
    throw RulesFault("more than " + std::to_string(max_events_per_tick) +
                     " changes of sight in one tick");
  }
  state.frame.sight.push_back(sight);
}

std::optional<Piece> as_seen(const SessionState& state, Viewer viewer, std::optional<Piece> piece) {
  if (!piece || !state.secrets) return piece;
  piece->name = state.secrets->cover_of(piece->id).shown(viewer, piece->name);
  return piece->name.empty() ? std::nullopt : piece;
}

}  // namespace

Secrets& SessionState::secrets_for(SeatSet audience) {
  if (!secrets) throw RulesFault("to conceal or reveal anything, set_up must call keep_secrets");
  if (audience.is_everyone()) return *secrets;
  for (const Seat number : audience.seats()) seat(number);
  return *secrets;
}

void World::keep_secrets() {
  state_.require_set_up("keep_secrets");
  if (seats() > SeatSet::capacity) {
    throw RulesFault("a session with secrets has " + std::to_string(SeatSet::capacity) +
                     " seats at most");
  }
  if (!state_.secrets) state_.secrets = std::make_unique<Secrets>();
}

void World::conceal(PieceId id, SeatSet seats, Name disguise) {
  Secrets& secrets = state_.secrets_for(seats);
  state_.boards.get(id);
  const Secrets::Cover cover{seats, seats.is_everyone() ? Name() : disguise};
  if (secrets.cover_of(id) == cover) return;
  note(state_, {.id = id, .seats = seats, .disguise = cover.disguise});
  secrets.pieces[id] = cover;
}

void World::reveal(PieceId id) {
  conceal(id, SeatSet::everyone());
}

void World::conceal_stat(Name name, SeatSet seats) {
  Secrets& secrets = state_.secrets_for(seats);
  if (name.empty()) throw RulesFault("a stat needs a name");
  if (secrets.seats_for(name) == seats) return;
  note(state_, {.stat = name, .seats = seats});
  secrets.stats[name] = seats;
}

void World::conceal_stat(Seat seat, Name name, SeatSet seats) {
  conceal_stat(state_.stat_of(seat, name), seats);
}

void World::reveal_stat(Name name) {
  conceal_stat(name, SeatSet::everyone());
}

void World::reveal_stat(Seat seat, Name name) {
  reveal_stat(state_.stat_of(seat, name));
}

bool World::sees(Viewer viewer, PieceId id) const {
  return find(id) && (!state_.secrets || state_.secrets->cover_of(id).seats.contains(viewer));
}

bool World::sees_stat(Viewer viewer, Name name) const {
  return !state_.secrets || state_.secrets->seats_for(name).contains(viewer);
}

std::optional<Piece> World::seen_at(Viewer viewer, Place place) const {
  return as_seen(state_, viewer, at(place));
}

std::vector<Piece> World::seen_pieces(Viewer viewer, Name name) const {
  std::vector<Piece> found;
  for (const Piece& piece : pieces()) {
    const std::optional<Piece> seen = as_seen(state_, viewer, piece);
    if (seen && (name.empty() || seen->name == name)) found.push_back(*seen);
  }
  std::ranges::sort(found, {}, [](const Piece& piece) {
    return std::pair(reading_order(piece.place), piece.id);
  });
  return found;
}

}  // namespace gridstep
