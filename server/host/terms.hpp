#pragma once

#include <memory>

#include "proto/wire/requests.hpp"
#include "server/host/contest_rules.hpp"
#include "server/ports/writes.hpp"

namespace gridstep::server {

/// How a session is played, beyond what its header says. They are set when it is created.
struct Terms {
  explicit Terms(const SessionInfo& info);

  /// It ignores an entry that is not about them.
  void note(const Entry& entry);

  bool is_over_days() const { return clock == proto::Clock::correspondence; }

  proto::Clock clock;
  bool secret_seed;
  bool ahead = false;
  bool has_secrets = false;
  bool is_practice = false;
  bool is_played_on = false;
  bool is_from_device = false;
  /// 0 for none.
  Tick turn_timeout = 0;
  /// In seconds; 0 unless it is on the correspondence clock.
  std::int64_t move_time = 0;
  /// As JSON. A store keeps them apart, so those from a stored log are empty.
  std::optional<std::string> tags;
  /// Null unless it is one at a contest.
  std::shared_ptr<const Attempt> attempt;
};

}  // namespace gridstep::server
