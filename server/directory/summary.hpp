#pragma once

#include "server/host/turn.hpp"
#include "server/ports/signer.hpp"
#include "server/replay/log_reader.hpp"

namespace gridstep::server {

/// What is known of a session without its rules.
struct Summary {
  /// Its header is empty where nothing needs it.
  SessionInfo info;
  std::int64_t rules = 0;
  SessionStatus state = SessionStatus::waiting;
  /// By seat; empty for no known player.
  std::vector<std::string> players;
  std::vector<Seat> bots;
  std::optional<ContestRules> contest;
  /// As JSON. Empty unless it plays on from another.
  std::string origin;
  bool is_practice = false;
  bool is_from_device = false;
  /// Empty for none.
  std::string level;
  /// As JSON, or empty.
  std::string tags;
  /// As `Terms` has it. Only a session with one has a `turn`, while it is open.
  std::int64_t move_time = 0;
  std::optional<Turn> turn;

  proto::Clock clock() const {
    if (move_time > 0) return proto::Clock::correspondence;
    return info.lockstep ? proto::Clock::lockstep : proto::Clock::realtime;
  }

  // Once it has ended. There is no hash if that was without its rules, and a log has no time.
  std::optional<std::int64_t> ended_at;
  Tick tick = 0;
  std::optional<Hash> hash;
  std::string result;
};

std::optional<SessionStatus> state_named(std::string_view name);

/// A result is signed when it is read, so no signature keeps a name that has been erased. `now` is
/// in milliseconds since 1970, and tells whether its contest is open.
proto::OrderedJson summary_json(const Summary& summary, const Signer& signer, std::int64_t now);
std::string summary_text(const Summary& summary, const Signer& signer, std::int64_t now);

/// For a store that has no directory yet.
Summary summary_from_log(LogReader log);

}  // namespace gridstep::server
