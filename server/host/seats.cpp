#include "server/host/seats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "proto/wire/refusal.hpp"

namespace gridstep::server {
namespace {

// The first few stay, since a repeated `create` must still find its seat.
void add_proof(SeatRecord& seat, const std::string& proof) {
  constexpr std::size_t most_proofs = 32;
  constexpr std::ptrdiff_t lasting_proofs = 3;
  if (proof.empty()) return;
  if (seat.proofs.size() == most_proofs) seat.proofs.erase(seat.proofs.begin() + lasting_proofs);
  seat.proofs.push_back(proof);
}

}  // namespace

// It takes the same time wherever two proofs differ.
bool SeatRecord::accepts(std::string_view proof) const {
  return std::ranges::any_of(proofs, [proof](const std::string& own) {
    return own.size() == proof.size() && std::inner_product(own.begin(), own.end(), proof.begin(),
                                                            0, std::bit_or(), std::bit_xor()) == 0;
  });
}

void Seats::note(const Entry& entry) {
  using Kind = Entry::Kind;
  switch (entry.kind) {
    case Kind::seat:
    case Kind::reserved: {
      SeatRecord& seat = record_of(entry.seat);
      (entry.kind == Kind::seat ? seat.taken : seat.reserved) = true;
      add_proof(seat, entry.text);
      break;
    }
    case Kind::player: record_of(entry.seat).player = entry.text; break;
    case Kind::bot: record_of(entry.seat).is_bot = true; break;
    case Kind::arrived: record_of(entry.seat).has_arrived = true; break;
    case Kind::request: requests_.push_back({entry.text, entry.number}); break;
    case Kind::allow: record_of(entry.seat).allowed = entry.tick; break;
    default: break;
  }
}

void Seats::note(const Command& command, std::size_t line_bytes) {
  SeatRecord& seat = record_of(command.seat);
  seat.commands += command_weight(line_bytes);
  if (command.tick > seat.last_tick) seat.inputs_in_last_tick = 0;
  if (command.kind == CommandKind::input) ++seat.inputs_in_last_tick;
  seat.last_tick = std::max(seat.last_tick, command.tick);
  seat.last_seq = std::max(seat.last_seq, command.seq);
  seat.resigned = seat.resigned || command.kind == CommandKind::resign;
  seat.last_backend_seq = std::min(seat.last_backend_seq, command.seq);
  if (command.kind != CommandKind::timeout && command.seq >= 0)
    seat.away = command.kind == CommandKind::disconnect;
}

void Seats::add_up_to(int count) {
  if (count > size()) records_.resize(static_cast<std::size_t>(count));
}

void Seats::show_as(const std::string& player, const std::string& name) {
  for (SeatRecord& seat : records_) {
    if (!player.empty() && seat.player == player) seat.shown_name = name;
  }
}

void Seats::forget(const std::string& player) {
  show_as(player, "");
  for (SeatRecord& seat : records_) {
    if (seat.player == player) seat.player.clear();
  }
}

void Seats::require(Seat seat) const {
  if (seat >= 0 && seat < size()) return;
  throw proto::Refusal(
      proto::ErrorCode::bad_message,
      fmt::format("there is no seat {}; the session's last is {}", seat, size() - 1));
}

const BackendRequest* Seats::find_request(std::string_view key) const {
  const std::string_view name = key.substr(0, key.find(':') + 1);
  const auto found = std::ranges::find_if(
      requests_, [name](const BackendRequest& request) { return request.key.starts_with(name); });
  return found == requests_.end() ? nullptr : &*found;
}

bool Seats::full() const {
  return std::ranges::none_of(records_, &SeatRecord::is_free);
}

std::vector<Seat> Seats::bots() const {
  std::vector<Seat> numbers;
  for (Seat seat = 0; seat < size(); ++seat) {
    if ((*this)[seat].is_bot) numbers.push_back(seat);
  }
  return numbers;
}

std::vector<std::string> Seats::players() const {
  std::vector<std::string> names;
  names.reserve(records_.size());
  for (const SeatRecord& seat : records_) names.push_back(seat.player);
  return names;
}

SeatRecord& Seats::record_of(Seat seat) {
  add_up_to(seat + 1);
  return records_.at(static_cast<std::size_t>(seat));
}

}  // namespace gridstep::server
