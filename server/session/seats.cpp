#include "server/session/seats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/services/tokens.hpp"

namespace gridstep::server {

using proto::ErrorCode;
using proto::Refusal;

void SeatRecord::note(const Command& command) {
  ++commands;
  if (command.tick > last_tick) inputs_in_last_tick = 0;
  if (command.kind == CommandKind::input) ++inputs_in_last_tick;
  last_tick = std::max(last_tick, command.tick);
  last_seq = std::max(last_seq, command.seq);
  resigned = resigned || command.kind == CommandKind::resign;
  if (command.kind != CommandKind::timeout) away = command.kind == CommandKind::disconnect;
}

std::optional<Seat> admit(const proto::Join& request, const Grant& grant, const GameType& game,
                          std::span<const SeatRecord> seats, Tick now) {
  grant.require(game);
  const std::string hash = request.token ? hash_token(*request.token) : "";
  const auto found = std::ranges::find_if(seats, [&](const SeatRecord& seat) {
    return request.token ? same_hash(hash, seat.token_hash) : seat.is_free();
  });
  if (found == seats.end() && request.token) {
    throw Refusal(ErrorCode::bad_token, "the token belongs to no seat of this session");
  }
  if (found == seats.end() && !request.spectate) {
    throw Refusal(ErrorCode::session_full, "no seat is free; join with a token, or spectate");
  }
  if (request.after > now) {
    throw Refusal(ErrorCode::bad_message,
                  fmt::format("after is {}, but the session is at tick {}", *request.after, now));
  }
  if (request.spectate) return std::nullopt;
  return static_cast<Seat>(found - seats.begin());
}

}  // namespace gridstep::server
