#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/host/seats.hpp"
#include "server/host/terms.hpp"
#include "server/ports/limits.hpp"

// Who gets which seat.
namespace gridstep::server {

/// A `join`, once its access token has been checked.
struct Applicant {
  std::optional<Tick> after;
  bool spectates = false;
  /// The seat's token that it shows, or else a new one for it to be given.
  std::string token;
  std::string token_hash;
  bool shows_token = false;
  /// As `Grant` has them.
  std::string player;
  std::vector<std::string> proofs;
  /// As `proto::Join` has it.
  bool wants_recap = false;
  /// What to call a player, as a pair of their `sub` and their name. It is never stored.
  std::pair<std::string, std::string> shown_as;
};

/// The seat that an applicant gets in a session that is at tick `now`, or none for a spectator.
/// Throws a `Refusal`. It runs no rules, so a stored session need not be rebuilt for a join that
/// fails here.
std::optional<Seat> admit(const Applicant& applicant, const Terms& terms, const Seats& seats,
                          Tick now, std::int64_t unix_millis);

/// What is logged when the applicant gets that seat. It may be nothing.
std::vector<Entry> entries_to_take(const Seats& seats, Seat seat, const Applicant& applicant);

}  // namespace gridstep::server
