#pragma once

#include <string>

#include "gridstep/simulation.hpp"
#include "server/store/journal.hpp"

namespace gridstep::server {

/// Writes one session's entries, and knows what its messages must wait for.
class SessionLog {
 public:
  SessionLog(Journal& journal, std::string session) : journal_(journal), id_(std::move(session)) {}

  const std::string& session() const { return id_; }

  void turn_timeout(Tick ticks);
  void seat(Seat seat, std::string token_hash, std::string player);
  void command(const GameType& game, const Command& command);
  /// Writes nothing if this tick has been checked.
  void check(const Simulation& simulation);
  /// The same, but no message waits for it.
  void check_in_passing(const Simulation& simulation);
  void allow(Seat seat, Tick tick);
  void start(Tick tick, std::string run, Tick run_tick);
  void pause(Tick tick);
  void end(const Simulation& simulation);

  void depend_on(Ticket ticket);
  Ticket ticket() const { return ticket_; }

 private:
  void append(Entry entry);

  Journal& journal_;
  std::string id_;
  Ticket ticket_ = 0;
  Ticket last_check_ticket_ = 0;
  Tick last_check_ = -1;
};

}  // namespace gridstep::server
