#pragma once

#include <optional>
#include <span>
#include <string>

#include "proto/wire/requests.hpp"
#include "server/services/access.hpp"

namespace gridstep::server {

/// What the server knows of a seat, beyond the simulation. All of it follows from the log.
struct SeatRecord {
  /// Empty until the seat is taken.
  std::string token_hash;
  /// From the access token, if there was one.
  std::string player;
  Seq last_seq = 0;
  /// On the lockstep clock.
  Tick allowed = 0;
  std::size_t commands = 0;
  /// The latest tick that it has a command for.
  Tick last_tick = 0;
  std::size_t inputs_in_last_tick = 0;
  bool resigned = false;
  /// Its last command was `disconnect`.
  bool away = false;

  bool taken() const { return !token_hash.empty(); }
  /// One that nobody took is no longer free once it has been given up.
  bool is_free() const { return !taken() && !resigned; }
  void note(const Command& command);
};

/// The seat that a `join` gets in a session that is at tick `now`, or none for a spectator. Throws
/// a `Refusal`. It runs no rules, so a stored session need not be rebuilt for a join that fails
/// here.
std::optional<Seat> admit(const proto::Join& request, const Grant& grant, const GameType& game,
                          std::span<const SeatRecord> seats, Tick now);

}  // namespace gridstep::server
