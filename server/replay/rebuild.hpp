#pragma once

#include <string>
#include <vector>

#include "gridstep/simulation.hpp"
#include "proto/wire/catalog.hpp"
#include "server/store/store.hpp"

namespace gridstep::server {

/// What the server knows of a seat, beyond the simulation. All of it follows from the log.
struct SeatRecord {
  /// Empty while the seat is free.
  std::string token_hash;
  /// From the access token, if there was one.
  std::string player;
  Seq last_seq = 0;
  /// On the lockstep clock.
  Tick allowed = 0;
  bool resigned = false;
  /// Its last command was `disconnect`.
  bool away = false;

  bool taken() const { return !token_hash.empty(); }
  void note(const Command& command);
};

/// All that a live session is made from, whether it is new or comes from the store.
struct SessionParts {
  SessionInfo info;
  Header header;
  Simulation simulation;
  std::vector<SeatRecord> seats;
  bool end_is_logged = false;
  Tick turn_timeout = 0;
  bool is_new = false;
};

/// The `end` entry, or null.
const Entry* logged_end(const StoredSession& stored);

/// The last tick that is settled for good. For a session whose server has gone, that is the
/// furthest that any client can have seen.
Tick last_tick(const StoredSession& stored);

/// Runs a stored session again, and holds it to the hashes in its log. Throws a `Refusal`,
/// `rules_mismatch`, if this program can't play it or would play it differently.
class Rebuild {
 public:
  /// `stored` must outlive it.
  Rebuild(const StoredSession& stored, const proto::Catalog& catalog);

  /// The next frame up to `limit`, or null.
  const Frame* advance(Tick limit);
  void skip_to(Tick limit);
  const Simulation& simulation() const { return parts_.simulation; }

  /// The session as it stands at `last_tick`.
  SessionParts finish() &&;

 private:
  void check(const Entry& entry) const;

  const StoredSession& stored_;
  SessionParts parts_;
  std::size_t next_entry_ = 0;
};

}  // namespace gridstep::server
