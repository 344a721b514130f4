#pragma once

#include <optional>
#include <string>

#include "gridstep/simulation.hpp"

namespace gridstep::server {

/// What the service itself asks of a session. No client can send one.
struct AdminCommand {
  enum class Kind {
    stop,
    abandon,   ///< Unless a seat has been connected lately.
    review,    ///< It has asked to be looked at by now.
    time_out,  ///< The deadline of its turn has come.
    resign,    ///< For `seat`.
    act,       ///< `action` is to be played for `seat`, once for each `key`.
    count,     ///< For the queue: how many wait in the room `key`?
    forget,    ///< `player` has been erased.
  };

  Kind kind = Kind::stop;
  std::string player;
  Seat seat = 0;
  /// As JSON.
  std::string action;
  /// As `BackendRequest` has it.
  std::string key;
};

struct AdminAnswer {
  /// Its ticks have yet to run, so the command is to be repeated.
  bool is_pending = false;
  /// Of an `act`.
  std::optional<BackendOutcome> outcome;
  /// Of a `count`.
  std::int64_t waiting = 0;
};

}  // namespace gridstep::server
