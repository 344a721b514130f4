#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/wire/refusal.hpp"
#include "proto/wire/requests.hpp"

// What the server sends, other than frames.
namespace gridstep::proto {

inline constexpr int protocol_version = 1;

struct Presence {
  /// By seat: `connected`, `away` or `free`.
  std::vector<std::string_view> seats;
  /// By seat; empty for no known player.
  std::vector<std::string> players;
  /// The seats that no longer play, and those of them that have given up.
  std::vector<Seat> out;
  std::vector<Seat> resigned;
  /// By seat, to be shown in place of `players`; empty for none.
  std::vector<std::string> names;
};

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
  std::vector<Seat> bots;
  /// Empty if it is no attempt at one.
  std::string contest;
  /// The wall clock's tick, if turns are sent ahead.
  std::optional<Tick> ahead_of;
  bool secrets = false;
  Tick deadline = never;
  /// On the correspondence clock: in seconds, and in milliseconds since 1970.
  std::int64_t move_time = 0;
  std::int64_t deadline_at = 0;

  Viewer viewer() const { return player ? Viewer(player->seat) : public_view; }
};

std::string joined_text(const Joined& joined, const Snapshot& snapshot);
std::string snapshot_reply_text(const Snapshot& snapshot);
std::string stepped_text(Tick tick);
std::string pong_text(Tick tick);
std::string left_text();
std::string presence_text(const Presence& presence);
std::string queued_text();
std::string deadline_text(Tick deadline);
std::string deadline_at_text(std::int64_t unix_millis);
/// `result` is JSON. With no seed while that is still secret.
std::string ended_text(Tick tick, Hash hash, std::string_view result,
                       std::optional<std::string_view> seed,
                       const std::optional<std::string>& signed_result,
                       std::string_view fault = "");
std::string error_text(const Refusal& refusal);
/// The other way. Throws `Invalid`.
Refusal read_error(std::string_view text);

}  // namespace gridstep::proto
