#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gridstep/simulation.hpp"
#include "server/ports/writes.hpp"

namespace gridstep::server {

/// How many commands a line of so many bytes counts as, wherever commands are limited.
inline std::size_t command_weight(std::size_t line_bytes) {
  return 1 + line_bytes / 1024;
}

/// One of the backend's inputs.
struct BackendRequest {
  /// A key also tells what was asked for, so that its use for something else is noticed.
  static std::string key_of(const std::string& name, const std::string& content) {
    return name + ':' + content;
  }

  std::string key;
  Seq seq = 0;
};

/// What the server knows of a seat, beyond the simulation.
struct SeatRecord {
  /// What gives the seat to whoever shows it: the hashes of its tokens, and `Grant::proofs`.
  std::vector<std::string> proofs;
  /// From the access token, if there was one.
  std::string player;
  /// What their token has called them since the session came into memory. No log has it.
  std::string shown_name;
  Seq last_seq = 0;
  Seq last_backend_seq = 0;
  /// On the lockstep clock.
  Tick allowed = 0;
  /// By their weight.
  std::size_t commands = 0;
  /// The latest tick that it has a command for.
  Tick last_tick = 0;
  std::size_t inputs_in_last_tick = 0;
  bool taken = false;
  /// For its player, or for whoever has a proof.
  bool reserved = false;
  bool is_bot = false;
  bool resigned = false;
  /// Its last command was `disconnect`.
  bool away = false;
  /// Its matched player has shown a sign of life.
  bool has_arrived = false;

  /// One that nobody took is no longer free once it has been given up.
  bool is_free() const { return !taken && !is_bot && !resigned; }
  bool accepts(std::string_view proof) const;
};

/// A session's seats. They follow from its log, in a live session and in a stored one alike.
class Seats {
 public:
  /// It ignores an entry that is not about who has a seat, or how far that allows.
  void note(const Entry& entry);
  void note(const Command& command, std::size_t line_bytes);
  /// A log has no entry for a seat that nobody took.
  void add_up_to(int count);
  void forget(const std::string& player);
  void show_as(const std::string& player, const std::string& name);

  const SeatRecord& operator[](Seat seat) const {
    return records_.at(static_cast<std::size_t>(seat));
  }
  auto begin() const { return records_.begin(); }
  auto end() const { return records_.end(); }
  int size() const { return static_cast<int>(records_.size()); }

  /// Throws a `Refusal` if there is no such seat.
  void require(Seat seat) const;
  /// The one whose key has the same name, or null.
  const BackendRequest* find_request(std::string_view key) const;
  /// No seat is free.
  bool full() const;
  std::vector<Seat> bots() const;
  /// By seat; empty for no known player.
  std::vector<std::string> players() const;

 private:
  SeatRecord& record_of(Seat seat);

  std::vector<SeatRecord> records_;
  std::vector<BackendRequest> requests_;
};

}  // namespace gridstep::server
