#pragma once

#include <string>
#include <vector>

#include "server/services/services.hpp"
#include "server/session/audience.hpp"
#include "server/session/seats.hpp"
#include "server/session/session_log.hpp"

namespace gridstep::server {

/// All that a live session is made from, whether it is new or comes from the store.
struct SessionParts {
  SessionInfo info;
  Header header;
  Simulation simulation;
  std::vector<SeatRecord> seats;
  /// 0 for none.
  Tick turn_timeout = 0;
  bool end_is_logged = false;
  bool is_new = false;
};

/// Sets the game up. Throws a `Refusal`, `bad_config`.
SessionParts new_session(const std::string& id, proto::Create request, const Limits& limits);

/// What a session and its clock both work on: the game, its seats, its log and who is watching.
struct Stage {
  Stage(SessionParts parts, const Services& shared);

  bool ended() const { return simulation.result().has_value(); }
  /// No seat is free.
  bool full() const;
  SeatRecord& seat(Seat number) { return seats.at(static_cast<std::size_t>(number)); }
  const SeatRecord& seat(Seat number) const { return seats.at(static_cast<std::size_t>(number)); }

  /// The first tick from `earliest` on that follows the seat's other commands and has room for
  /// this.
  Tick tick_for(const Command& command, Tick earliest) const;
  /// Logs a command, and submits it.
  void record(Command command);
  /// As `Simulation::advance`. The frame is valid until any session of this thread advances.
  const Frame* advance(Tick limit);

  /// Writes a frame for `publish`.
  Message message_of(const Frame& frame) const;
  /// All that is sent waits for what has been logged before it.
  void publish(const std::vector<Message>& frames) const;
  void send(Participant& client, std::string text) const;
  /// Call after the last frames have been published.
  void finish_if_ended();
  /// Throws a `Refusal` if a seat that has so many commands or steps waiting may add no other.
  void check_queue(std::size_t queued, std::optional<Seq> seq = {}) const;

  const Services& services;
  Simulation simulation;
  SessionLog log;
  Audience audience;
  std::vector<SeatRecord> seats;
  Header header;
  proto::Clock clock;
  Tick turn_timeout;
  bool secret_seed;
  bool end_is_logged;
};

}  // namespace gridstep::server
