#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/wire/refusal.hpp"
#include "proto/wire/requests.hpp"

// What the server sends, other than frames.
namespace gridstep::proto {

inline constexpr int protocol_version = 1;

/// For each seat: `connected`, `away` or `free`.
using Presence = std::vector<std::string_view>;

struct Joined {
  struct Player {
    Seat seat = 0;
    int board = 0;
    std::string token;
    Seq last_seq = 0;
    /// On the lockstep clock.
    std::optional<Tick> allowed;
  };

  std::string session;
  Header header;
  bool secret_seed = false;
  Clock clock = Clock::realtime;
  /// None for a spectator.
  std::optional<Player> player;
  Presence presence;
  Tick turn_timeout = 0;
};

std::string joined_text(const Joined& joined, const Snapshot& snapshot);
std::string snapshot_reply_text(const Snapshot& snapshot);
std::string stepped_text(Tick tick);
std::string pong_text(Tick tick);
std::string left_text();
std::string presence_text(const Presence& presence);
std::string ended_text(const Simulation& simulation, std::string_view seed,
                       const std::optional<std::string>& signed_result);
std::string error_text(const Refusal& refusal);

}  // namespace gridstep::proto
